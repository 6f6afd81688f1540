import { quoted } from '../../workflow/graph/graph.js';
import { raise } from '../flow/errors.js';
import { force } from '../joins/fire.js';
import { isStopped } from '../joins/missing-paths.js';
import { headingFor } from '../joins/when-fired.js';
import type { Gate } from '../run/live.js';
import type { Run } from '../run/run.js';
import type { OpenJoin } from '../state.js';
import { joinDeadline, remindersLeft } from './agenda.js';
import { holdJoin } from './deadlines.js';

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

function awaitedInWords(run: Run, gate: Gate): string {
  const names = [...new Set(headingFor(run.live, gate).tokens.map((token) => quoted(run.live.nodeOf(token))))];
  if (names.length === 0) return 'an operator';
  return names.length > 5 ? `${names.slice(0, 4).join(', ')} and ${names.length - 4} more` : names.join(', ');
}

export function remind(run: Run, gate: Gate): void {
  setJoinClock(run, gate, { reminders: (gate.record.reminders ?? 0) + 1 });
  const { node } = gate.join;
  run.note('reminder', node, `Reminder: ${quoted(node)} still waits for ${awaitedInWords(run, gate)}.`);
  for (const token of headingFor(run.live, gate).tokens) {
    if (token.task) run.revise(token, { task: { ...token.task, reminded: run.clock } });
  }
}

export function reachDeadline(run: Run, gate: Gate): void {
  if (!holdJoin(run, gate)) timeOutJoin(run, gate);
}

export function timeOutJoin(run: Run, gate: Gate): void {
  const { node, settings } = gate.join;
  setJoinClock(run, gate, { overdue: 'spent' });
  if (isStopped(run.live, gate)) return;
  if (settings.timeout?.action !== 'incident') return force(run, gate, 'timeout');
  const message = `The deadline of ${quoted(node)} has passed, and it still waits for ${awaitedInWords(run, gate)}.`;
  raise(run, gate.record.id, node, 'JOIN_TIMED_OUT', message);
}
