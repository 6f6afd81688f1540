// The settings of each type of step.
import { quote } from '../grammar.js';
import { type About, DURATION_HINT, HALVES, subject } from './parts.js';

type Field = { field: string };

export const steps = {
  'step.blankInput': (p: About & { name: string }) =>
    `${subject(p)} has no value for its input ${quote(p.name)}. Give it one, or remove it.`,
  'step.sameKey': (p: About & { key: string }) =>
    `${subject(p)} saves two values as ${quote(p.key)}, so one replaces the other. Rename one.`,

  'start.noFields': (p: About) =>
    `${subject(p)} does not say what to ask at the start. Add the fields of its form, if it needs any.`,
  'start.unnamedField': (p: About & { number: number }) =>
    `${subject(p)} has no name for its field ${p.number}. Name it.`,
  'start.sameName': (p: About & { name: string }) =>
    `${subject(p)} has two fields named ${quote(p.name)}, which share one answer. Rename one.`,

  'action.noType': (p: About) => `${subject(p)} does not say what it does. Choose an action type.`,
  'action.noSignalType': (p: About) =>
    `${subject(p)} sends a signal that has no name, so nothing can wait for it. Give it the input “type”.`,
  'action.noInputs': (p: About) => `${subject(p)} does not say what it works with. Add its inputs, if it needs any.`,
  'action.noOutputs': (p: About) =>
    `${subject(p)} does not say what it gives back. Add fields under “What it gives back”, if there are any.`,

  'task.noInstructions': (p: About) => `${subject(p)} has no instructions. Add some that tell people what to do.`,
  'task.noFields': (p: About) => `${subject(p)} does not say what to ask. Add the fields of its form, if it needs any.`,
  'task.idleWidget': (p: About & Field & { widget: string; type: string }) =>
    `${subject(p)} has the widget ${quote(p.widget)} on its ${quote(p.type)} field ${quote(p.field)}, where it does nothing. Remove it.`,
  'task.noOptions': (p: About & Field) =>
    `${subject(p)} has nothing to choose from in its field ${quote(p.field)}. Add options.`,
  'task.blankOption': (p: About & Field & { number: number }) =>
    `${subject(p)} has no value for option ${p.number} of its field ${quote(p.field)}. Give it one.`,
  'task.defaultOfOtherType': (p: About & Field) =>
    `${subject(p)} starts its field ${quote(p.field)} with a value of another kind. Change or remove it under “Starts as”.`,
  'task.priority': (p: About & { priority: string }) =>
    `${subject(p)} cannot have the priority ${quote(p.priority)}. Give a number from 0 to 100.`,
  'task.dueAtOnce': (p: About) => `${subject(p)} is due in no time at all. Under “Due”, give a length above zero.`,
  'task.dueOnNoDate': (p: About & { due: string }) =>
    `${subject(p)} is due on ${quote(p.due)}, which is no date. Under “Due”, choose a date.`,
  'task.dueUnreadable': (p: About & { due: string }) =>
    `${subject(p)} cannot be due ${quote(p.due)}. Give a date such as 2027-01-31 or 2027-01-31T14:30, or a length of time. ${DURATION_HINT}`,
  'task.excludesUnanswered': (p: About & { other: string }) =>
    `${subject(p)} excludes whoever answered ${quote(p.other)}, which nobody answers. Choose the start or a task.`,
  'task.assigneeFromNothing': (p: About) =>
    `${subject(p)} is for whoever answered a step that is gone, or that nobody answers. Choose its person again.`,
  'task.excludesMissing': (p: About & { other: string }) =>
    `${subject(p)} excludes whoever answered ${quote(p.other)}, which does not exist. Choose the start or a task.`,
  'task.unfinishedHole': (p: About) =>
    `${subject(p)} has an unfinished \${ under “Formatted instructions”. Give it an answer and a closing }.`,

  'receiver.noType': (p: About) =>
    `${subject(p)} does not say which event it waits for, so none will match. Give it an event type.`,
  'receiver.unnamedValue': (p: About & { number: number }) =>
    `${subject(p)} has no name for value ${p.number} that it saves from the event. Name it.`,
  'receiver.noExpression': (p: About & { number: number }) =>
    `${subject(p)} has no expression for value ${p.number} that it saves from the event. Write one, such as event.amount.`,
  'receiver.noLookback': (p: About) =>
    `${subject(p)} looks back no time at all for events. Under “No older than”, give a length above zero.`,
  'receiver.lookbackUnreadable': (p: About & { lookback: string }) =>
    `${subject(p)} cannot look back ${quote(p.lookback)} for events. Use "run-start", "none" or a length of time such as PT1H.`,
  'receiver.halfKey': (p: About & { half: keyof typeof HALVES }) =>
    `${subject(p)} matches events by key, but lacks ${HALVES[p.half]}. Give both, or neither.`,
  'receiver.twin': (p: About & { other: string }) =>
    `${subject(p)} waits for the same events as ${quote(p.other)}. Tell them apart by event type or condition.`,

  'wait.noDuration': (p: About) =>
    `${subject(p)} does not say how long to wait. Give a length of time under “Wait for”.`,
  'wait.unreadable': (p: About & { text: string }) =>
    `${subject(p)} waits for ${quote(p.text)}, which is not a time in days, hours, minutes or seconds. ${DURATION_HINT}`,
};
