// When a join's next reminder or its deadline is due.
import { Gate } from '../run/live.js';
import { Run } from '../run/run.js';
import type { OpenJoin } from '../state.js';
import { joinDeadline, remindersLeft } from './agenda.js';

/** Changes the join's clock, and with it when the join is next due. */
export function setJoinClock(run: Run, gate: Gate, members: Partial<OpenJoin>): void {
  const { timeout } = gate.join.settings;
  if (!timeout) return;
  const record = { ...gate.record, ...members };
  const due = Math.min(remindersLeft(record, timeout)[0] ?? Infinity, joinDeadline(record, timeout) ?? Infinity);
  run.reviseGate(gate, { ...members, due: record.overdue || due === Infinity ? undefined : due });
}

export function startJoinClock(run: Run, gate: Gate): void {
  setJoinClock(run, gate, { since: run.clock });
}

export function resumeJoinClock(run: Run, gate: Gate): void {
  if (gate.record.overdue === 'spent') setJoinClock(run, gate, { overdue: undefined });
}
