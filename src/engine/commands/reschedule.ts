// An operator moves a deadline, a due date or the end of a wait.
import { fact } from '../../messages/fact.js';
import type { CommandOf } from '../command.js';
import { Refused } from '../refusal.js';
import type { JoinState } from '../run/live.js';
import { compact } from '../run/records.js';
import type { Run } from '../run/run.js';
import type { Task, Token } from '../state.js';
import { joinDeadline } from '../time/agenda.js';
import { timeoutOver } from '../time/deadlines.js';
import { toIso } from '../time/instants.js';
import { setJoinClock } from '../time/join-clock.js';
import { replaceTimer } from '../time/step-clock.js';
import { fireDueTimers } from '../time/sweep.js';
import { notOpen, stepAndAuthor } from './shared.js';

type Reschedule = CommandOf<'reschedule'>;

/** A timer that is moved to the present or the past fires at once. */
export function reschedule(run: Run, { subject, kind, to }: Reschedule): void {
  if (Number.isNaN(new Date(to).getTime())) {
    throw new Refused('INVALID_COMMAND', fact('refused.badTime', { time: String(to) }));
  }
  const token = run.live.token(subject);
  const joinState = run.live.joinStates.get(subject);
  const record = token ?? joinState?.record;
  if (!record) throw notOpen(kind);
  const node = run.live.nodeOf(record);
  const due = Math.max(to, run.clock);
  const was = token
    ? moveAtStep(run, token, kind, due)
    : joinState && kind === 'timeout' && moveAtJoin(run, joinState, due);
  if (typeof was !== 'number')
    throw new Refused('INVALID_COMMAND', fact('refused.nothingToMove', { step: node.name, kind }));

  const moved = { kind, from: toIso(was), to: toIso(due) };
  const message = fact('note.rescheduled', { ...stepAndAuthor(run, node), ...moved });
  run.note('rescheduled', node, message, { by: run.stamp.by?.name, visit: token?.seq, moved });
  fireDueTimers(run);
}

/** Gives the time that it had before, or nothing if the step has no such time. */
function moveAtStep(run: Run, token: Token, kind: Reschedule['kind'], due: number): number | undefined {
  const { task } = token;
  if (kind === 'due') {
    if (task && due > timeoutOver(run.live, token)) {
      throw new Refused('INVALID_COMMAND', fact('refused.dueAfterDeadline'));
    }
    if (task?.due !== undefined) run.revise(token, { task: { ...task, due } });
    return task?.due;
  }
  const timer = token.timers?.find((running) => running.kind === kind);
  if (!timer) return undefined;
  const moved = run.revise(token, { timers: replaceTimer(token, timer, { kind, due }) });
  for (const leaf of run.live.leavesOf([moved])) {
    if (!leaf.task) continue;
    // A task is wanted by its timeout at the latest. An earlier due date of its own stays.
    const own = leaf.task.due !== undefined && leaf.task.due < timer.due ? leaf.task.due : Infinity;
    run.revise(leaf, { task: compact<Task>({ ...leaf.task, due: Math.min(own, timeoutOver(run.live, leaf)) }) });
  }
  return timer.due;
}

function moveAtJoin(run: Run, joinState: JoinState, due: number): number | undefined {
  const { timeout } = joinState.join.settings;
  const was = timeout ? joinDeadline(joinState.record, timeout) : undefined;
  if (was === undefined) return undefined;
  if (run.live.incidents.get(joinState.record.id)?.code === 'JOIN_TIMED_OUT')
    run.live.incidents.delete(joinState.record.id);
  setJoinClock(run, joinState, { movedTo: due, overdue: undefined });
  return was;
}
