// What becomes of pending commands. Home's verdicts and a copy's forecast of them follow these same rules.
import type { Visit } from '../engine/history.js';
import type { Refusal } from '../engine/refusal.js';
import { fact } from '../messages/fact.js';
import { isGivenBy, visitAimedAt } from './commands.js';
import { setAsideOf } from './receipt.js';
import type { InstanceRecord, Pending, SetAside } from './record.js';
import type { Scratch } from './scratch.js';

/**
 * The Lamport order puts a command after those that it rests on, so two rounds are nearly always
 * enough. The bound keeps a file in a perverse order from taking quadratic time; its rest stays pending.
 */
export const MOST_ROUNDS = 32;

export interface Judge {
  /** Fires the timers that are due before the command is looked at. */
  catchUp(pending: Pending): void;
  /** Runs a command that nothing stands in the way of. */
  apply(pending: Pending): Refusal | undefined;
  setAside(pending: Pending, reason: SetAside): void;
}

export function listSetAside(log: InstanceRecord['log']): Set<string> {
  return new Set(log.filter(setAsideOf).map((entry) => entry.command.id));
}

/** Applies or sets aside what can be decided now, adds the latter to `setAsideIds`, and returns the rest. */
export function judgePending(
  scratch: Scratch,
  pending: readonly Pending[],
  setAsideIds: Set<string>,
  judge: Judge,
): Pending[] {
  const undecided = new Map(pending.map((item) => [item.command.id, item]));
  // A command can be held up by one that sorts after it, so go round until nothing moves.
  for (let round = 0, before = Infinity; round < MOST_ROUNDS && undecided.size < before; round++) {
    before = undecided.size;
    for (const [id, item] of undecided) {
      judge.catchUp(item);
      const obstacle = obstacleTo(item, scratch, setAsideIds, undecided);
      if (obstacle === 'wait') continue;
      undecided.delete(id);
      const reason = obstacle ?? explain(judge.apply(item));
      if (!reason) continue;
      setAsideIds.add(id);
      judge.setAside(item, reason);
    }
  }
  return [...undecided.values()];
}

function obstacleTo(
  { command, way }: Pending,
  scratch: Scratch,
  setAsideIds: ReadonlySet<string>,
  undecided: ReadonlyMap<string, Pending>,
): SetAside | 'wait' | undefined {
  const visitId = visitAimedAt(command);
  if (visitId === undefined) return undefined;
  const after = way?.after ?? [];
  const { status, activeBranches, joins } = scratch.state;
  const token = activeBranches.find(({ id }) => id === visitId);
  const visit = scratch.visit(visitId);
  if (visit && !token) return whyClosed(visit);
  if (after.some((id) => setAsideIds.has(id))) {
    return { code: 'EARLIER_SET_ASIDE', message: fact('setAside.followsSetAside') };
  }
  if (status !== 'waiting') return { code: 'FINISHED', message: fact('setAside.finished', { status }) };
  if (after.some((id) => undecided.has(id))) return 'wait';
  if (!token) {
    const behind = new Set(way?.behind);
    if (activeBranches.some(({ id }) => behind.has(id)) || joins.some(({ id }) => behind.has(id))) return 'wait';
    return { code: 'NOT_REACHED', message: fact('setAside.neverOpened') };
  }
  if (!isGivenBy(command, 'answerer') || token.awaits === 'person') return undefined;
  if (token.awaits === 'confirmation' || token.awaits === 'operator') return 'wait';
  return { code: 'HOME_ONLY', message: fact('setAside.noTask') };
}

function whyClosed({ outcome, reason, by }: Visit): SetAside {
  if (outcome === 'timed-out') return { code: 'TIMED_OUT', message: fact('setAside.timedOut', { why: reason }) };
  if (outcome) return { code: 'WITHDRAWN', message: fact('setAside.withdrawn', { why: reason }) };
  return { code: 'ANSWERED_ELSEWHERE', message: fact('setAside.answered', { by }) };
}

function explain(refusal: Refusal | undefined): SetAside | undefined {
  return refusal && { code: refusal.code, message: refusal.message };
}
