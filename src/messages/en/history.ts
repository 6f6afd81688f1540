// An instance's history: its notes, and why a step or the instance ended early.
import { formatList } from '../language.js';
import type { Message, Say } from '../message.js';
import { t } from '../t.js';
import { quote } from './grammar.js';

type Step = { step: string };
type Join = { join: string };
type By = { by?: string | undefined };

export const operator = ({ by }: By) => by ?? t('an operator ## follows “by”');

export type TimeKind = 'timeout' | 'wait' | 'due';

/** The first few steps that a join waits for, and how many more there are. */
export type Awaited = { steps: readonly string[]; more: number };

export function awaited({ steps, more }: Awaited): string {
  if (steps.length === 0) return t('an operator');
  const names = formatList(steps.map(quote), 'none');
  return more > 0 ? t('{names} and {more} more', { names, more }) : names;
}

export const history = {
  'note.claimed': (p: Step & By) => t('“{step}” was claimed by {by}.', { step: p.step, by: operator(p) }),
  'note.released': (p: Step & By) => t('“{step}” was released by {by}.', { step: p.step, by: operator(p) }),
  'note.assigned': (p: Step & By & { to: string }) =>
    t('“{step}” was assigned to {to} by {by}.', { step: p.step, to: p.to, by: operator(p) }),
  'note.resolved': (p: Step & By & { did: 'retry' | 'skip' | 'correct'; keys: readonly string[] }) => {
    const values = { step: p.step, did: p.did, by: operator(p), keys: formatList(p.keys, 'none') };
    return p.keys.length > 0
      ? t(
          '“{step}” was {did, select, retry {retried} skip {skipped} other {corrected}} by {by}, who set {keys}.',
          values,
        )
      : t('“{step}” was {did, select, retry {retried} skip {skipped} other {corrected}} by {by}.', values);
  },
  'note.fired': (p: Join & By) =>
    t('“{join}” went on with what had arrived, as decided by {by}.', { join: p.join, by: operator(p) }),
  'note.deadlineClosed': (p: Step & By) =>
    t('The deadline of “{step}” was closed by {by}.', { step: p.step, by: operator(p) }),
  'note.deadlineHeld': (p: Step) =>
    t('The deadline of “{step}” passed, and is held for answers from other devices.', { step: p.step }),
  'note.rescheduled': (p: Step & By & { kind: TimeKind; from: string; to: string }) =>
    t(
      'The {kind, select, timeout {deadline} wait {wait} other {due date}} of “{step}” was moved by {by} from {from} to {to}.',
      { kind: p.kind, step: p.step, by: operator(p), from: p.from, to: p.to },
    ),
  'note.retriedEarly': (p: Step & By) =>
    t('“{step}” was tried again ahead of its time by {by}.', { step: p.step, by: operator(p) }),
  'note.attemptFailed': (p: { attempt: number; cause: Message }, say: Say) =>
    t('Attempt {attempt}: {cause}', { attempt: p.attempt, cause: say(p.cause) }),
  'note.requestGone': (p: Step) =>
    t('The request of “{step}” had already been sent, and the server may have acted on it.', { step: p.step }),
  'note.eventKept': (p: By & { type: string }) =>
    t('An event of type {type} was delivered by {by}. No step was waiting for it, so it is kept.', {
      type: JSON.stringify(p.type),
      by: operator(p),
    }),
  'note.cleared': (p: { steps: readonly string[] }) =>
    t('What was answered in an earlier round no longer counts: {list}.', { list: formatList(p.steps.map(quote)) }),
  'note.reminder': (p: Join & Awaited) =>
    t('Reminder: “{join}” still waits for {awaited}.', { join: p.join, awaited: awaited(p) }),
  'note.dropped': (p: Join & { from?: string | undefined; isLate: boolean }) =>
    p.from === undefined
      ? t('Work reached “{join}” after {isLate, select, true {its deadline} other {it had gone on}}.', {
          join: p.join,
          isLate: p.isLate,
        })
      : t('“{from}” reached “{join}” after {isLate, select, true {its deadline} other {it had gone on}}.', {
          from: p.from,
          join: p.join,
          isLate: p.isLate,
        }),
  'note.joinClosed': (p: Join) => t('Nothing came to “{join}”, so it closed without going on.', { join: p.join }),
  'note.handlerAnswered': (p: { action: string }) => t('The error handler answered "{action}".', { action: p.action }),

  'closed.timedOut': (p: Step) => t('“{step}” timed out.', { step: p.step }),
  'closed.skipped': (p: Step & By) => t('“{step}” was skipped by {by}.', { step: p.step, by: operator(p) }),
  'closed.branchCancelled': (p: Step & By) =>
    t('The work at “{step}” was cancelled by {by}.', { step: p.step, by: operator(p) }),
  'closed.neededBranchCancelled': (p: Step & Join & By) =>
    t('The work at “{step}” was cancelled by {by}. “{join}” cannot go on without it, so the instance was cancelled.', {
      step: p.step,
      by: operator(p),
      join: p.join,
    }),
  'closed.joinLeft': (p: Join) => t('“{join}” was left after an error.', { join: p.join }),
  'closed.joinTimedOut': (p: Join) => t('The deadline of “{join}” passed.', { join: p.join }),
  'closed.joinForced': (p: Join) => t('An operator went on from “{join}” without it.', { join: p.join }),
  'closed.voteDecided': (p: Join) => t('The vote at “{join}” was decided without it.', { join: p.join }),
  'closed.joinWentOn': (p: Join) => t('“{join}” went on without it.', { join: p.join }),
  'closed.cancelled': (p: By) => t('The instance was cancelled by {by}.', { by: operator(p) }),
  'closed.failed': (p: { cause: Message }, say: Say) => t('The instance failed. {cause}', { cause: say(p.cause) }),
  'closed.terminated': (p: Step) => t('The instance ended at “{step}”.', { step: p.step }),
  'closed.jumpedToEnd': (p: Step & { end: string }) =>
    t('After an error at “{step}”, the instance went to “{end}”.', { step: p.step, end: p.end }),
  'closed.nothingLeft': () => t('All of its work was cancelled or dropped before it came to an end.'),
  'closed.beforeAdoption': (p: { status: string }) =>
    t(
      'The instance was {status, select, completed {completed} failed {failed} cancelled {cancelled} other {{status}}} before it came here.',
      p,
    ),
};
