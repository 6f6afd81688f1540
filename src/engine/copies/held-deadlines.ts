// A deadline that would close a task which is out on a copy is held, so that a timely answer can still come in.
import { fact } from '../../messages/fact.js';
import type { CommandOf } from '../command.js';
import { settle } from '../flow/settle.js';
import { leftovers } from '../joins/when-fired.js';
import { JoinState } from '../run/live.js';
import { compact } from '../run/records.js';
import { Run } from '../run/run.js';
import type { MovingToken } from '../run/moving-token.js';
import type { Task, Timer, Token } from '../state.js';
import { isHeld } from '../time/agenda.js';
import { deadlineAt, firingDeadline } from '../time/deadlines.js';
import { setJoinClock } from '../time/join-clock.js';
import { timeOutJoin } from '../time/join-timers.js';
import { replaceTimer } from '../time/step-clock.js';
import { timeOut } from '../time/step-timers.js';

/** For a task that opens, or is looked at again, while deadlines are held: the one that it is under. */
export function heldDeadline(run: Run, token: MovingToken): number | undefined {
  const deadline = run.agenda.held.size > 0 ? deadlineAt(run.live, token) : undefined;
  return deadline !== undefined && deadline <= run.clock ? deadline : undefined;
}

function markHeld(run: Run, token: Token, held: number | undefined): void {
  if (token.task && token.task.held !== held) run.revise(token, { task: compact<Task>({ ...token.task, held }) });
}

/** Whether a copy can take the token on by itself: by an answer, or by waiting. */
export function movesOnCopy({ awaits }: Token): boolean {
  return awaits === 'person' || awaits === 'time';
}

/** Whether an answer to the token's task, or to one behind its wait, may yet come from a copy or by link. */
function isOut(token: Token): boolean {
  return (token.out === true || token.task?.links !== undefined) && movesOnCopy(token);
}

function mustHoldStep(run: Run, token: Token): boolean {
  if (run.live.nodeOf(token).defaults.strictDeadlines || token.awaits === 'time') return false;
  return run.live.leavesOf([token]).some(isOut);
}

function mustHoldJoin(run: Run, joinState: JoinState): boolean {
  if (joinState.join.node.defaults.strictDeadlines || firingDeadline(run.live, joinState) === undefined) return false;
  return run.live.leavesOf(leftovers(run.live, joinState).tokens).some(isOut);
}

export function holdStep(run: Run, token: Token, timer: Timer): boolean {
  if (!mustHoldStep(run, token)) return false;
  const held = run.revise(token, {
    timers: replaceTimer(token, timer, { kind: 'timeout', due: timer.due, held: true }),
  });
  for (const leaf of run.live.leavesOf([held])) markHeld(run, leaf, leaf.task?.held ?? timer.due);
  noteHeld(run, token);
  return true;
}

export function holdJoin(run: Run, joinState: JoinState): boolean {
  if (!mustHoldJoin(run, joinState)) return false;
  setJoinClock(run, joinState, { overdue: 'held' });
  const deadline = joinState.join.settings.whenFired === 'ignore' ? undefined : firingDeadline(run.live, joinState);
  for (const token of run.live.leavesOf(leftovers(run.live, joinState).tokens))
    markHeld(run, token, token.task?.held ?? deadline);
  noteHeld(run, joinState.record);
  return true;
}

function noteHeld(run: Run, subject: { readonly nodeId: string }): void {
  const node = run.live.nodeOf(subject);
  run.note('deadline-held', node, fact('note.deadlineHeld', { step: node.name }));
}

/** Fires the held deadlines that no copy is out for any more, and frees the tasks that outlive theirs. */
export function releaseDeadlines(run: Run): void {
  const { live, agenda } = run;
  if (agenda.held.size === 0) return;
  for (let released = true; released; ) {
    released = false;
    for (const id of agenda.held.values()) {
      const token = live.token(id);
      const joinState = live.joinStates.get(id);
      const isOpen = token ? token.timers?.some(isHeld) : joinState?.record.overdue === 'held';
      if (isOpen && (token ? mustHoldStep(run, token) : joinState && mustHoldJoin(run, joinState))) continue;
      agenda.held.delete(id);
      if (!isOpen) continue;
      if (token) timeOut(run, token);
      else if (joinState) timeOutJoin(run, joinState);
      settle(run);
      released = true;
    }
  }
  for (const token of live.tokens.values()) if (token.task?.held) markHeld(run, token, heldDeadline(run, token));
}

/** Notes that a copy is out with these visits, or with all open ones. */
export function markOut(run: Run, { visits }: CommandOf<'send'>): void {
  for (const id of visits ?? run.live.tokens.values().map((token) => token.id)) {
    const token = run.live.tokens.get(id);
    if (token && !token.out && movesOnCopy(token)) run.revise(token, { out: true });
  }
}
