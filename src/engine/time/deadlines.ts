// Deadlines wait for the post: one that would close a task that is out on a copy is held, not fired.
import { quoted } from '../../workflow/graph/graph.js';
import { reaches, waysFrom } from '../../workflow/graph/ways.js';
import { isStopped } from '../joins/missing-paths.js';
import { leftovers } from '../joins/when-fired.js';
import type { Gate, Live } from '../run/live.js';
import { compact } from '../run/records.js';
import type { Run } from '../run/run.js';
import type { Walker } from '../run/walker.js';
import type { Task, Timer, Token } from '../state.js';
import { joinDeadline } from './agenda.js';
import { setJoinClock } from './join-timers.js';
import { replaceTimer } from './step-timers.js';

/** When the join's timeout will fire it, if it is going to. */
function firingDeadline(live: Live, gate: Gate): number | undefined {
  const { timeout } = gate.join.settings;
  if (!timeout || timeout.action === 'incident' || isStopped(live, gate)) return undefined;
  return joinDeadline(gate.record, timeout);
}

/** The first deadline that would cut the token off: its step's timeout, or that of a join. */
export function deadlineAt(live: Live, token: Walker): number | undefined {
  let first = token.timers?.find((timer) => timer.kind === 'timeout')?.due ?? Infinity;
  for (let pass = live.passOf(token); pass; pass = live.passOf(pass)) {
    for (const gate of live.gatesOf(pass)) {
      const deadline = firingDeadline(live, gate) ?? Infinity;
      const { join } = gate;
      if (deadline >= first || join.settings.whenFired === 'ignore') continue;
      if (join.settings.whenFired === 'cancel_split' || reaches(waysFrom(live.nodeOf(token)), join)) first = deadline;
    }
  }
  return first === Infinity ? undefined : first;
}

/**
 * A join that lets stragglers finish closes no task, so an answer after its deadline is taken. If the
 * join is still open then, as it is on a copy or while the deadline is held, that answer must not count.
 */
export function comesTooLate(run: Run, gate: Gate): boolean {
  if (gate.join.settings.whenFired !== 'ignore' || !(run.host.copy || gate.record.overdue === 'held')) return false;
  return Math.min(run.clock, run.answeredAt ?? Infinity) >= (firingDeadline(run.live, gate) ?? Infinity);
}

/** For a task that opens, or is looked at again, while deadlines are held: the one that it is under. */
export function heldDeadline(run: Run, token: Walker): number | undefined {
  const deadline = run.agenda.held.size > 0 ? deadlineAt(run.live, token) : undefined;
  return deadline !== undefined && deadline <= run.clock ? deadline : undefined;
}

export function markHeld(run: Run, token: Token, held: number | undefined): void {
  if (token.task && token.task.held !== held) run.revise(token, { task: compact<Task>({ ...token.task, held }) });
}

/** Whether a copy can take the token on by itself: by an answer, or by waiting. */
export function movesOnCopy({ awaits }: Token): boolean {
  return awaits === 'person' || awaits === 'time';
}

/** Whether an answer to the token's task, or to one behind its wait, may yet come from a copy. */
function isOut(token: Token): boolean {
  return token.out === true && movesOnCopy(token);
}

export function mustHoldStep(run: Run, token: Token): boolean {
  return !run.graph.workflow.defaults?.strictDeadlines && isOut(token) && token.awaits === 'person';
}

export function mustHoldJoin(run: Run, gate: Gate): boolean {
  if (run.graph.workflow.defaults?.strictDeadlines || firingDeadline(run.live, gate) === undefined) return false;
  return leftovers(run.live, gate).tokens.some(isOut);
}

export function holdStep(run: Run, token: Token, timer: Timer): boolean {
  if (!mustHoldStep(run, token)) return false;
  const held = run.revise(token, {
    timers: replaceTimer(token, timer, { kind: 'timeout', due: timer.due, held: true }),
  });
  markHeld(run, held, token.task?.held ?? timer.due);
  noteHeld(run, token);
  return true;
}

export function holdJoin(run: Run, gate: Gate): boolean {
  if (!mustHoldJoin(run, gate)) return false;
  setJoinClock(run, gate, { overdue: 'held' });
  const deadline = gate.join.settings.whenFired === 'ignore' ? undefined : firingDeadline(run.live, gate);
  for (const token of leftovers(run.live, gate).tokens) markHeld(run, token, token.task?.held ?? deadline);
  noteHeld(run, gate.record);
  return true;
}

function noteHeld(run: Run, subject: { readonly nodeId: string }): void {
  const node = run.live.nodeOf(subject);
  run.note(
    'deadline-held',
    node,
    `The deadline of ${quoted(node)} passed, and is held for answers from other devices.`,
  );
}
