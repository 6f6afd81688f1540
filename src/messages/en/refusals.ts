// Why the engine does not take a command.
import type { Message, Say } from '../message.js';
import { quote } from './grammar.js';
import { TIMES } from './history.js';

type Step = { step: string };
type Audience = { person?: string | undefined; groups?: readonly string[] | undefined };

const VALUES = {
  start: 'The start context',
  answer: 'The answer',
  change: 'The change',
  event: 'The event',
  input: 'Its input',
  output: 'Its output',
  value: 'The value',
  instance: 'A value of the instance',
} as const;

/** Which values a refusal is about. */
export type Values = { of: keyof typeof VALUES; step?: string };

const values = ({ of, step }: Values) => (step === undefined ? VALUES[of] : `${VALUES[of]} to ${quote(step)}`);

const SUBJECTS = {
  step: 'step',
  join: 'join',
  incident: 'incident',
  retry: 'retry',
  press: 'late press',
  attempt: 'attempt of the action',
  ...TIMES,
} as const;

export type Subject = keyof typeof SUBJECTS;

const audience = ({ person, groups = [] }: Audience) =>
  [person ?? [], groups.map((group) => `the group ${group}`)].flat().join(' or ') || 'nobody so far';

const WAY_OUT = 'Have it reassigned, or record the answer as given on someone’s behalf.';

export const refusals = {
  'refused.badTime': (p: { time: string }) => `The time ${p.time} is not in epoch milliseconds. Check the clock.`,
  'refused.homeOnly': () =>
    'This device holds a copy, which only takes answers. Do this on the instance’s home device, or take over.',
  'refused.finished': (p: { status: string }) =>
    `The instance is ${p.status}, and takes nothing more. Its history says why.`,
  'refused.alreadyStarted': () => 'The instance has already started.',
  'refused.notStarted': () => 'The instance has not started.',
  'refused.otherVersion': (p: { workflowId: string }) =>
    `The instance was started on another version of ${quote(p.workflowId)}. Pass that version, unchanged.`,
  'refused.notOpen': (p: { subject: Subject }) =>
    `That ${SUBJECTS[p.subject]} is not open any more, or never was. The history says what became of it.`,
  'refused.noTask': (p: Step) => `${quote(p.step)} does not wait for a person’s answer.`,
  'refused.taskChanged': (p: Step) =>
    `${quote(p.step)} does not show what it showed when this answer was given. Read it and answer again.`,
  'refused.deadlinePassed': (p: Step & { deadline: string }) =>
    `The deadline for ${quote(p.step)} passed at ${p.deadline}. Only answers given before it count.`,
  'refused.notInAudience': (p: Step & Audience) => `${quote(p.step)} is for ${audience(p)}. ${WAY_OUT}`,
  'refused.withOther': (p: Step & { holder: string }) => `${quote(p.step)} is with ${p.holder}. ${WAY_OUT}`,
  'refused.claimOfOthers': (p: Step & Audience) =>
    `${quote(p.step)} is for ${audience(p)}. It can be reassigned to you.`,
  'refused.claimTaken': (p: Step & { holder: string }) =>
    `${p.holder} has ${quote(p.step)}. It must be released first.`,
  'refused.sameAsStarter': (p: Step & { name: string }) =>
    `${p.name} started this instance, so someone else must answer ${quote(p.step)}.`,
  'refused.sameAsAuthor': (p: Step & { name: string; answered: string }) =>
    `${p.name} answered ${quote(p.answered)}, so someone else must answer ${quote(p.step)}.`,
  'refused.needsAuthor': (p: Step) =>
    `${quote(p.step)} must be answered by a different person than other steps. Say who answers.`,
  'refused.fields': (
    p: { values: Values; problems: readonly { field: string; label?: string | undefined; message: Message }[] },
    say: Say,
  ) => {
    const listed = p.problems.map(
      ({ field, label = field, message }) => `${label === field ? field : `${label} (${field})`}: ${say(message)}`,
    );
    return `${values(p.values)} was not taken. ${listed.join(' ')}`;
  },
  'refused.noObject': (p: { values: Values }) => `${values(p.values)} must be an object of keys and values.`,
  'refused.tooDeep': (p: { values: Values; limit: number }) =>
    `${values(p.values)} nests lists and objects more than ${p.limit} deep, or contains itself. Flatten it.`,
  'refused.awaitsRetry': (p: Step) => `${quote(p.step)} waits for its next attempt. Retry it instead.`,
  'refused.awaitsOperator': (p: Step) => `${quote(p.step)} waits for an operator. Resolve its incident instead.`,
  'refused.tooManyEvents': (p: { limit: number }) =>
    `This instance already keeps ${p.limit} events. Deliver this one when a step waits for it.`,
  'refused.unwantedEvent': (p: { type: string }) =>
    `No step waits for this event of type ${p.type}, and none looks back for one. Check its type and values.`,
  'refused.resolution': (p: Step & { resolution: string; offered: readonly string[] }) =>
    `The incident at ${quote(p.step)} cannot be resolved with "${p.resolution}". Use one of: ${p.offered.join(', ')}.`,
  'refused.noTimeout': (p: Step) => `${quote(p.step)} has no timeout running.`,
  'refused.nothingToMove': (p: Step & { kind: keyof typeof TIMES }) =>
    `${quote(p.step)} has no ${TIMES[p.kind]} to move.`,
  'refused.dueAfterDeadline': () => 'The task’s deadline comes before that. Move the deadline first.',
  'refused.unknownPart': (p: { id: string }) =>
    `The instance does not fit its workflow, which has no place for ${quote(p.id)}. Use the instance as the engine returned it, with the version of the workflow that it ran on.`,
  'refused.otherWorkflow': (p: { workflowId: string }) =>
    `The instance does not fit its workflow: it belongs to ${quote(p.workflowId)}. Use the workflow that it ran on.`,
  'refused.noActiveBranch': () =>
    'The instance does not fit its workflow: it is waiting, but no branch is active. Use the saved document, unedited.',
  'refused.branchesMissing': (p: Step) =>
    `The instance does not fit its workflow: its branches and history do not agree at ${quote(p.step)}. Use the version of the workflow that it ran on.`,
  'refused.beyondApitomy': (p: Step) =>
    `The instance does not fit its workflow: ${quote(p.step)} has timer edges, items, a subflow or a written join, which Apitomy Flow lacks. Use the version of the workflow that it ran on.`,
  'refused.noInstance': (p: { place: string; fault: string }) =>
    `That is no instance as an engine saved it. At ${p.place || 'its top'}: ${p.fault}. Use the saved document, unedited.`,
};
