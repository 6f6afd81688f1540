// An instance's history: its notes, and why a step or the instance ended early.
import type { Message, Say } from '../message.js';
import { list, quote } from './grammar.js';

type Step = { step: string };
type Join = { join: string };
type By = { by?: string | undefined };

export const byWhom = ({ by }: By) => `by ${by ?? 'an operator'}`;

export const TIMES = { timeout: 'deadline', wait: 'wait', due: 'due date' } as const;
const DONE = { retry: 'retried', skip: 'skipped', correct: 'corrected' } as const;

/** The first few steps that a join waits for, and how many more there are. */
export type Awaited = { steps: readonly string[]; more: number };

export function awaited({ steps, more }: Awaited): string {
  if (steps.length === 0) return 'an operator';
  return `${steps.map(quote).join(', ')}${more > 0 ? ` and ${more} more` : ''}`;
}

export const history = {
  'note.claimed': (p: Step & By) => `${quote(p.step)} was claimed ${byWhom(p)}.`,
  'note.released': (p: Step & By) => `${quote(p.step)} was released ${byWhom(p)}.`,
  'note.assigned': (p: Step & By & { to: string }) => `${quote(p.step)} was assigned to ${p.to} ${byWhom(p)}.`,
  'note.resolved': (p: Step & By & { did: keyof typeof DONE; keys: readonly string[] }) =>
    `${quote(p.step)} was ${DONE[p.did]} ${byWhom(p)}${p.keys.length > 0 ? `, who set ${p.keys.join(', ')}` : ''}.`,
  'note.fired': (p: Join & By) => `${quote(p.join)} was fired ${byWhom(p)} with what had arrived.`,
  'note.deadlineClosed': (p: Step & By) => `The deadline of ${quote(p.step)} was closed ${byWhom(p)}.`,
  'note.deadlineHeld': (p: Step) =>
    `The deadline of ${quote(p.step)} passed, and is held for answers from other devices.`,
  'note.rescheduled': (p: Step & By & { kind: keyof typeof TIMES; from: string; to: string }) =>
    `The ${TIMES[p.kind]} of ${quote(p.step)} was moved ${byWhom(p)} from ${p.from} to ${p.to}.`,
  'note.retriedEarly': (p: Step & By) => `${quote(p.step)} was tried again ahead of its time ${byWhom(p)}.`,
  'note.attemptFailed': (p: { attempt: number; cause: Message }, say: Say) => `Attempt ${p.attempt}: ${say(p.cause)}`,
  'note.requestGone': (p: Step) =>
    `The request of ${quote(p.step)} had already been sent, and the server may have acted on it.`,
  'note.eventKept': (p: By & { type: string }) =>
    `An event of type ${JSON.stringify(p.type)} was delivered ${byWhom(p)}. No step was waiting for it, so it is kept.`,
  'note.cleared': (p: { steps: readonly string[] }) =>
    `What was answered in an earlier round no longer counts: ${list(p.steps.map(quote))}.`,
  'note.reminder': (p: Join & Awaited) => `Reminder: ${quote(p.join)} still waits for ${awaited(p)}.`,
  'note.dropped': (p: Join & { from?: string | undefined; isLate: boolean }) =>
    `A branch${p.from === undefined ? '' : ` from ${quote(p.from)}`} came to ${quote(p.join)} after ${p.isLate ? 'its deadline' : 'it had gone on'}.`,
  'note.joinClosed': (p: Join) => `No branch came to ${quote(p.join)}, so it closed without going on.`,
  'note.handlerAnswered': (p: { action: string }) => `The error handler answered "${p.action}".`,

  'closed.timedOut': (p: Step) => `${quote(p.step)} timed out.`,
  'closed.skipped': (p: Step & By) => `${quote(p.step)} was skipped ${byWhom(p)}.`,
  'closed.branchCancelled': (p: Step & By) => `The branch at ${quote(p.step)} was cancelled ${byWhom(p)}.`,
  'closed.neededBranchCancelled': (p: Step & Join & By) =>
    `The branch at ${quote(p.step)} was cancelled ${byWhom(p)}. ${quote(p.join)} cannot go on without it, so the instance was cancelled.`,
  'closed.joinLeft': (p: Join) => `${quote(p.join)} was left after an error.`,
  'closed.joinTimedOut': (p: Join) => `The deadline of ${quote(p.join)} passed.`,
  'closed.joinForced': (p: Join) => `An operator went on from ${quote(p.join)} without it.`,
  'closed.voteDecided': (p: Join) => `The vote at ${quote(p.join)} was decided without it.`,
  'closed.joinWentOn': (p: Join) => `${quote(p.join)} went on without it.`,
  'closed.cancelled': (p: By) => `The instance was cancelled ${byWhom(p)}.`,
  'closed.failed': (p: { cause: Message }, say: Say) => `The instance failed. ${say(p.cause)}`,
  'closed.terminated': (p: Step) => `The instance ended at ${quote(p.step)}.`,
  'closed.jumpedToEnd': (p: Step & { end: string }) =>
    `After an error at ${quote(p.step)}, the instance went to ${quote(p.end)}.`,
  'closed.nothingLeft': () => 'All of its work was cancelled or dropped before it came to an end.',
  'closed.beforeAdoption': (p: { status: string }) => `The instance was ${p.status} before it came here.`,
};
