// The settings of each type of step.
import { t } from '../../t.js';
import { type About, durationHint, HALVES, subject } from './parts.js';

type Field = { field: string };

export const steps = {
  'step.blankInput': (p: About & { name: string }) =>
    t('{subject} has no value for its input “{name}”. Give it one, or remove it.', {
      subject: subject(p),
      name: p.name,
    }),
  'step.sameKey': (p: About & { key: string }) =>
    t('{subject} saves two values as “{key}”, so one replaces the other. Rename one.', {
      subject: subject(p),
      key: p.key,
    }),

  'start.noFields': (p: About) =>
    t('{subject} does not say what to ask at the start. Add the fields of its form, if it needs any.', {
      subject: subject(p),
    }),
  'start.unnamedField': (p: About & { number: number }) =>
    t('{subject} has no name for its field {number}. Name it.', { subject: subject(p), number: p.number }),
  'start.sameName': (p: About & { name: string }) =>
    t('{subject} has two fields named “{name}”, which share one answer. Rename one.', {
      subject: subject(p),
      name: p.name,
    }),

  'action.noType': (p: About) =>
    t('{subject} does not say what it does. Choose an action type.', { subject: subject(p) }),
  'action.noSignalType': (p: About) =>
    t('{subject} sends a signal that has no name, so nothing can wait for it. Give it the input “type”.', {
      subject: subject(p),
    }),
  'action.noInputs': (p: About) =>
    t('{subject} does not say what it works with. Add its inputs, if it needs any.', { subject: subject(p) }),
  'action.noOutputs': (p: About) =>
    t('{subject} does not say what it gives back. Add fields under “What it gives back”, if there are any.', {
      subject: subject(p),
    }),

  'task.noInstructions': (p: About) =>
    t('{subject} has no instructions. Add some that tell people what to do.', { subject: subject(p) }),
  'task.noFields': (p: About) =>
    t('{subject} does not say what to ask. Add the fields of its form, if it needs any.', { subject: subject(p) }),
  'task.idleWidget': (p: About & Field & { widget: string; type: string }) =>
    t('{subject} has the widget “{widget}” on its “{type}” field “{field}”, where it does nothing. Remove it.', {
      subject: subject(p),
      widget: p.widget,
      type: p.type,
      field: p.field,
    }),
  'task.noOptions': (p: About & Field) =>
    t('{subject} has nothing to choose from in its field “{field}”. Add options.', {
      subject: subject(p),
      field: p.field,
    }),
  'task.blankOption': (p: About & Field & { number: number }) =>
    t('{subject} has no value for option {number} of its field “{field}”. Give it one.', {
      subject: subject(p),
      number: p.number,
      field: p.field,
    }),
  'task.defaultOfOtherType': (p: About & Field) =>
    t('{subject} starts its field “{field}” with a value of another kind. Change or remove it under “Starts as”.', {
      subject: subject(p),
      field: p.field,
    }),
  'task.priority': (p: About & { priority: string }) =>
    t('{subject} cannot have the priority “{priority}”. Give a number from 0 to 100.', {
      subject: subject(p),
      priority: p.priority,
    }),
  'task.dueAtOnce': (p: About) =>
    t('{subject} is due in no time at all. Under “Due”, give a length above zero.', { subject: subject(p) }),
  'task.dueOnNoDate': (p: About & { due: string }) =>
    t('{subject} is due on “{due}”, which is no date. Under “Due”, choose a date.', {
      subject: subject(p),
      due: p.due,
    }),
  'task.dueUnreadable': (p: About & { due: string }) =>
    t(
      '{subject} cannot be due “{due}”. Give a date such as 2027-01-31 or 2027-01-31T14:30, or a length of time. {durationHint}',
      { subject: subject(p), due: p.due, durationHint: durationHint() },
    ),
  'task.excludesUnanswered': (p: About & { other: string }) =>
    t('{subject} excludes whoever answered “{other}”, which nobody answers. Choose the start or a task.', {
      subject: subject(p),
      other: p.other,
    }),
  'task.assigneeFromNothing': (p: About) =>
    t('{subject} is for whoever answered a step that is gone, or that nobody answers. Choose its person again.', {
      subject: subject(p),
    }),
  'task.excludesMissing': (p: About & { other: string }) =>
    t('{subject} excludes whoever answered “{other}”, which does not exist. Choose the start or a task.', {
      subject: subject(p),
      other: p.other,
    }),
  'task.unfinishedHole': (p: About) =>
    t('{subject} has an unfinished ${ under “Formatted instructions”. Give it an answer and a closing }.', {
      subject: subject(p),
    }),

  'receiver.noType': (p: About) =>
    t('{subject} does not say which event it waits for, so none will match. Give it an event type.', {
      subject: subject(p),
    }),
  'receiver.unnamedValue': (p: About & { number: number }) =>
    t('{subject} has no name for value {number} that it saves from the event. Name it.', {
      subject: subject(p),
      number: p.number,
    }),
  'receiver.noExpression': (p: About & { number: number }) =>
    t('{subject} has no expression for value {number} that it saves from the event. Write one, such as event.amount.', {
      subject: subject(p),
      number: p.number,
    }),
  'receiver.noLookback': (p: About) =>
    t('{subject} looks back no time at all for events. Under “No older than”, give a length above zero.', {
      subject: subject(p),
    }),
  'receiver.lookbackUnreadable': (p: About & { lookback: string }) =>
    t('{subject} cannot look back “{lookback}” for events. Use "run-start", "none" or a length of time such as PT1H.', {
      subject: subject(p),
      lookback: p.lookback,
    }),
  'receiver.halfKey': (p: About & { half: keyof typeof HALVES }) =>
    t('{subject} matches events by key, but lacks {half}. Give both, or neither.', {
      subject: subject(p),
      half: HALVES[p.half],
    }),
  'receiver.twin': (p: About & { other: string }) =>
    t('{subject} waits for the same events as “{other}”. Tell them apart by event type or condition.', {
      subject: subject(p),
      other: p.other,
    }),

  'wait.noDuration': (p: About) =>
    t('{subject} does not say how long to wait. Give a length of time under “Wait for”.', { subject: subject(p) }),
  'wait.unreadable': (p: About & { text: string }) =>
    t('{subject} waits for “{text}”, which is not a time in days, hours, minutes or seconds. {durationHint}', {
      subject: subject(p),
      text: p.text,
      durationHint: durationHint(),
    }),
};
