// When a join's next reminder or its deadline is due.
import { JoinState } from '../run/live.js';
import { Run } from '../run/run.js';
import type { OpenJoin } from '../state.js';
import { joinDeadline, remindersLeft } from './agenda.js';

/** Changes the join's clock, and with it when the join is next due. */
export function setJoinClock(run: Run, joinState: JoinState, members: Partial<OpenJoin>): void {
  const { timeout } = joinState.join.settings;
  if (!timeout) return;
  const record = { ...joinState.record, ...members };
  const due = Math.min(remindersLeft(record, timeout)[0] ?? Infinity, joinDeadline(record, timeout) ?? Infinity);
  run.reviseJoinState(joinState, { ...members, due: record.overdue || due === Infinity ? undefined : due });
}

export function startJoinClock(run: Run, joinState: JoinState): void {
  setJoinClock(run, joinState, { since: run.clock });
}

export function resumeJoinClock(run: Run, joinState: JoinState): void {
  if (joinState.record.overdue === 'spent') setJoinClock(run, joinState, { overdue: undefined });
}
