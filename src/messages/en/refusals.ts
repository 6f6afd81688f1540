// Why the engine does not take a command.
import { formatList } from '../language.js';
import type { Message, Say } from '../message.js';
import { t, texts } from '../t.js';
import type { TimeKind } from './history.js';

type Step = { step: string };
type Audience = { person?: string | undefined; groups?: readonly string[] | undefined };

const VALUES = texts({
  start: 'The start context',
  answer: 'The answer',
  change: 'The change',
  event: 'The event',
  input: 'Its input',
  output: 'Its output',
  value: 'The value',
  instance: 'A value of the instance',
});

/** Which values a refusal is about. */
export type Values = { of: keyof typeof VALUES; step?: string };

const values = ({ of, step }: Values) =>
  step === undefined
    ? VALUES[of]
    : t('{values} to “{step}” ## such as: The answer to “Vote”', { values: VALUES[of], step });

export type Subject = 'step' | 'join' | 'incident' | 'retry' | 'press' | 'attempt' | TimeKind;

export function audience({ person, groups = [] }: Audience): string {
  const all = [person ?? [], groups.map((group) => t('the group {group} ## follows “is for”', { group }))].flat();
  return all.length > 0 ? formatList(all, 'or') : t('nobody so far ## follows “is for”');
}

export const refusals = {
  'refused.badTime': (p: { time: string }) =>
    t('The time {time} is not in epoch milliseconds. Check the clock.', { time: p.time }),
  'refused.homeOnly': () =>
    t('This device holds a copy, which only takes answers. Do this on the device in charge, or take over as home.'),
  'refused.finished': (p: { status: string }) =>
    t(
      'The instance is {status, select, completed {completed} failed {failed} cancelled {cancelled} other {{status}}}, and takes nothing more. Its history says why.',
      p,
    ),
  'refused.alreadyStarted': () => t('The instance has already started.'),
  'refused.notStarted': () => t('The instance has not started.'),
  'refused.otherVersion': (p: { workflowId: string }) =>
    t('The instance was started on another version of “{workflowId}”. Pass that version, unchanged.', {
      workflowId: p.workflowId,
    }),
  'refused.notOpen': (p: { subject: Subject }) =>
    t(
      'That {subject, select, join {join} incident {incident} retry {retry} press {late press} attempt {attempt of the action} timeout {deadline} wait {wait} due {due date} other {step}} is not open any more, or never was. The history says what became of it.',
      p,
    ),
  'refused.noTask': (p: Step) => t('“{step}” does not wait for a person’s answer.', { step: p.step }),
  'refused.taskChanged': (p: Step) =>
    t('“{step}” does not show what it showed when this answer was given. Read it and answer again.', { step: p.step }),
  'refused.deadlinePassed': (p: Step & { deadline: string }) =>
    t('The deadline for “{step}” passed at {deadline}. Only answers given before it count.', {
      step: p.step,
      deadline: p.deadline,
    }),
  'refused.notInAudience': (p: Step & Audience) =>
    t('“{step}” is for {audience}. Have it reassigned, or record the answer as given on someone’s behalf.', {
      step: p.step,
      audience: audience(p),
    }),
  'refused.withOther': (p: Step & { holder: string }) =>
    t('“{step}” is with {holder}. Have it reassigned, or record the answer as given on someone’s behalf.', {
      step: p.step,
      holder: p.holder,
    }),
  'refused.claimOfOthers': (p: Step & Audience) =>
    t('“{step}” is for {audience}. It can be reassigned to you.', { step: p.step, audience: audience(p) }),
  'refused.claimTaken': (p: Step & { holder: string }) =>
    t('{holder} has “{step}”. It must be released first.', { holder: p.holder, step: p.step }),
  'refused.sameAsStarter': (p: Step & { name: string }) =>
    t('{name} started this instance, so someone else must answer “{step}”.', { name: p.name, step: p.step }),
  'refused.sameAsAuthor': (p: Step & { name: string; answered: string }) =>
    t('{name} answered “{answered}”, so someone else must answer “{step}”.', {
      name: p.name,
      answered: p.answered,
      step: p.step,
    }),
  'refused.needsAuthor': (p: Step) =>
    t('“{step}” must be answered by a different person than other steps. Say who answers.', { step: p.step }),
  'refused.fields': (
    p: { values: Values; problems: readonly { field: string; label?: string | undefined; message: Message }[] },
    say: Say,
  ) => {
    const listed = p.problems.map(
      ({ field, label = field, message }) => `${label === field ? field : `${label} (${field})`}: ${say(message)}`,
    );
    return t('{values} was not taken. {problems}', { values: values(p.values), problems: listed.join(' ') });
  },
  'refused.noObject': (p: { values: Values }) =>
    t('{values} must be an object of keys and values.', { values: values(p.values) }),
  'refused.tooDeep': (p: { values: Values; limit: number }) =>
    t('{values} nests lists and objects more than {limit} deep, or contains itself. Flatten it.', {
      values: values(p.values),
      limit: p.limit,
    }),
  'refused.awaitsRetry': (p: Step) => t('“{step}” waits for its next attempt. Retry it instead.', { step: p.step }),
  'refused.awaitsOperator': (p: Step) =>
    t('“{step}” waits for an operator. Resolve its incident instead.', { step: p.step }),
  'refused.tooManyEvents': (p: { limit: number }) =>
    t('This instance already keeps {limit} events. Deliver this one when a step waits for it.', { limit: p.limit }),
  'refused.unwantedEvent': (p: { type: string }) =>
    t('No step waits for this event of type {type}, and none looks back for one. Check its type and values.', {
      type: p.type,
    }),
  'refused.resolution': (p: Step & { resolution: string; offered: readonly string[] }) =>
    t('The incident at “{step}” cannot be resolved with "{resolution}". Use one of: {list}.', {
      step: p.step,
      resolution: p.resolution,
      list: p.offered.join(', '),
    }),
  'refused.noTimeout': (p: Step) => t('“{step}” has no timeout running.', { step: p.step }),
  'refused.nothingToMove': (p: Step & { kind: TimeKind }) =>
    t('“{step}” has no {kind, select, timeout {deadline} wait {wait} other {due date}} to move.', {
      step: p.step,
      kind: p.kind,
    }),
  'refused.dueAfterDeadline': () => t('The task’s deadline comes before that. Move the deadline first.'),
  'refused.unknownPart': (p: { id: string }) =>
    t(
      'The instance does not fit its workflow, which has no place for “{id}”. Use the instance as the engine returned it, with the version of the workflow that it ran on.',
      { id: p.id },
    ),
  'refused.otherWorkflow': (p: { workflowId: string }) =>
    t('The instance does not fit its workflow: it belongs to “{workflowId}”. Use the workflow that it ran on.', {
      workflowId: p.workflowId,
    }),
  'refused.noActiveBranch': () =>
    t(
      'The instance does not fit its workflow: it is waiting, but no branch is active. Use the saved document, unedited.',
    ),
  'refused.branchesMissing': (p: Step) =>
    t(
      'The instance does not fit its workflow: its branches and history do not agree at “{step}”. Use the version of the workflow that it ran on.',
      { step: p.step },
    ),
  'refused.beyondApitomy': (p: Step) =>
    t(
      'The instance does not fit its workflow: “{step}” has timer edges, items, a subflow or a written join, which Apitomy Flow lacks. Use the version of the workflow that it ran on.',
      { step: p.step },
    ),
  'refused.noInstance': (p: { place: string; fault: string }) =>
    t('That is no instance as an engine saved it. At {place}: {fault}. Use the saved document, unedited.', {
      place: p.place || t('its top'),
      fault: p.fault,
    }),
};
