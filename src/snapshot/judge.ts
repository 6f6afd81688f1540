// What becomes of pending commands. Home's verdicts and a copy's forecast of them follow these same rules.
import type { Command, Press } from '../engine/command.js';
import type { Visit } from '../engine/history.js';
import type { Refusal } from '../engine/refusal.js';
import { findOpen, listButtons } from '../engine/scope-queries.js';
import type { State } from '../engine/state.js';
import { fact } from '../messages/fact.js';
import { isGivenBy, visitAimedAt } from './commands.js';
import { aimOf, isFromOtherVersion } from './counterparts.js';
import { aimedAt, setAsideOf } from './receipt.js';
import type { Aim, InstanceRecord, Pending, SetAside, Way } from './record.js';
import type { Scratch } from './scratch.js';

/**
 * The Lamport order puts a command after those that it rests on, so two rounds are nearly always
 * enough. The bound keeps a file in a perverse order from taking quadratic time; its rest stays pending.
 */
export const MOST_ROUNDS = 32;

export interface Judge {
  /** Fires the timers that are due before the command is looked at. */
  catchUp(pending: Pending): void;
  /** The command with the time at which it would run here. */
  timed(pending: Pending): Command;
  applied?(pending: Pending, aim: Aim): void;
  setAside(pending: Pending, reason: SetAside, aim: Aim): void;
}

export function listSetAside(log: InstanceRecord['log']): Set<string> {
  return new Set(log.filter(setAsideOf).map((entry) => entry.command.id));
}

type Undecided = ReadonlyMap<string, Pending>;

/** Applies or sets aside what can be decided now, adds the latter to `setAsideIds`, and returns the rest. */
export function judgePending(
  scratch: Scratch,
  pending: readonly Pending[],
  setAsideIds: Set<string>,
  judge: Judge,
): Pending[] {
  const undecided = new Map(pending.map((item) => [item.command.id, item]));
  const presses = pending.filter(({ command }) => command.type === 'press');
  // A command can be held up by one that sorts after it, so go round until nothing moves.
  for (let round = 0, before = Infinity; round < MOST_ROUNDS && undecided.size < before; round++) {
    before = undecided.size;
    for (const [id, item] of undecided) {
      judge.catchUp(item);
      const aim = aimOf(scratch, item);
      const command = aimedAt(judge.timed(item), aim);
      const obstacle = obstacleTo(command, item.way, scratch, setAsideIds, undecided);
      if (obstacle === 'wait' || (!obstacle && givesWayToPress(command, presses, scratch, undecided))) continue;
      undecided.delete(id);
      const reason = obstacle ?? explain(scratch.apply(command));
      if (reason) {
        setAsideIds.add(id);
        judge.setAside(item, reason, aim);
      } else {
        judge.applied?.(item, aim);
      }
    }
  }
  return [...undecided.values()];
}

/** Whether the command would close the step of a press that has yet to have its turn, and that does not rest on it. */
function givesWayToPress(command: Command, presses: readonly Pending[], scratch: Scratch, undecided: Undecided) {
  if (command.type === 'press') return false;
  const isOffered = (state: State, { visit, edgeId }: Press) =>
    listButtons(scratch.graph, state, { around: visit }).some((each) => each.visit === visit && each.edgeId === edgeId);
  const inTime = presses
    .filter((press) => undecided.has(press.command.id) && !restsOn(press, command.id, undecided))
    .map((press) => aimedAt(press.command, aimOf(scratch, press)))
    .filter((press) => press.type === 'press')
    .filter((press) => isOffered(scratch.state, press));
  // A step that is finished may keep its token, with an incident on its way out. So it is the button that tells.
  const after = inTime.length > 0 ? scratch.foresee(command) : undefined;
  return after !== undefined && inTime.some((press) => !isOffered(after, press));
}

function restsOn({ way }: Pending, commandId: string, undecided: Undecided): boolean {
  const earlier = new Set(way?.after);
  for (const id of earlier) for (const next of undecided.get(id)?.way?.after ?? []) earlier.add(next);
  return earlier.has(commandId);
}

function obstacleTo(
  command: Command,
  way: Way | undefined,
  scratch: Scratch,
  setAsideIds: ReadonlySet<string>,
  undecided: Undecided,
): SetAside | 'wait' | undefined {
  if (command.type === 'migrate') return { code: 'NOT_ACCEPTED', message: fact('setAside.movedElsewhere') };
  const visitId = visitAimedAt(command);
  if (visitId === undefined) return undefined;
  const after = way?.after ?? [];
  const { state } = scratch;
  const { status } = state;
  const token = findOpen(state, visitId);
  const visit = scratch.visit(visitId);
  if (command.type === 'press') {
    // It stops an open step whatever became of the answers before it. Where none will open, the engine keeps it as late.
    if (visit) return undefined;
    const mayOpen = status === 'waiting' && (after.some((id) => undecided.has(id)) || isHeldUp(state, way));
    return mayOpen ? 'wait' : undefined;
  }
  if (visit && !token) return whyClosed(visit);
  if (after.some((id) => setAsideIds.has(id))) {
    return { code: 'EARLIER_SET_ASIDE', message: fact('setAside.followsSetAside') };
  }
  if (status !== 'waiting') return { code: 'FINISHED', message: fact('setAside.finished', { status }) };
  if (after.some((id) => undecided.has(id))) return 'wait';
  if (!token) return isHeldUp(state, way) ? 'wait' : { code: 'NOT_REACHED', message: fact('setAside.neverOpened') };
  if (!isGivenBy(command, 'answerer') || token.awaits === 'person') return undefined;
  if (token.awaits === 'confirmation' || token.awaits === 'operator') return 'wait';
  return { code: 'HOME_ONLY', message: fact('setAside.noTask') };
}

/** Whether a step or a join on the way is still open. */
function isHeldUp(state: State, way: Way | undefined): boolean {
  if (!way || way.behind.length === 0) return false;
  const { activeBranches, containers = [], joins } = state;
  const behind = new Set(way.behind);
  if ([activeBranches, containers, joins].some((open) => open.some(({ id }) => behind.has(id)))) return true;
  // After a move they may go by other ids, so any wait or join could be one of them.
  const waits = () => joins.length + containers.length > 0 || activeBranches.some(({ awaits }) => awaits === 'time');
  return isFromOtherVersion(state, way) && waits();
}

function whyClosed({ outcome, reason, by }: Visit): SetAside {
  if (outcome === 'timed-out') return { code: 'TIMED_OUT', message: fact('setAside.timedOut', { why: reason }) };
  if (outcome) return { code: 'WITHDRAWN', message: fact('setAside.withdrawn', { why: reason }) };
  return { code: 'ANSWERED_ELSEWHERE', message: fact('setAside.answered', { by }) };
}

function explain(refusal: Refusal | undefined): SetAside | undefined {
  return refusal && { code: refusal.code, message: refusal.message };
}
