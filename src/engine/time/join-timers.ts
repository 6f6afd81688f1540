import { fact } from '../../messages/fact.js';
import { raise } from '../flow/errors.js';
import { force } from '../joins/fire.js';
import { isStopped } from '../joins/missing-paths.js';
import { headingFor } from '../joins/when-fired.js';
import type { Gate } from '../run/live.js';
import type { Run } from '../run/run.js';
import { setJoinClock } from './join-clock.js';

/** The join, and the first few steps that it waits for. */
function awaitedBy(run: Run, gate: Gate) {
  const names = [...new Set(headingFor(run.live, gate).tokens.map((token) => run.live.nodeOf(token).name))];
  const steps = names.length > 5 ? names.slice(0, 4) : names;
  return { join: gate.join.node.name, steps, more: names.length - steps.length };
}

export function remind(run: Run, gate: Gate): void {
  setJoinClock(run, gate, { reminders: (gate.record.reminders ?? 0) + 1 });
  const { node } = gate.join;
  run.note('reminder', node, fact('note.reminder', awaitedBy(run, gate)));
  for (const token of headingFor(run.live, gate).tokens) {
    if (token.task) run.revise(token, { task: { ...token.task, reminded: run.clock } });
  }
}

export function reachDeadline(run: Run, gate: Gate): void {
  if (!run.policy.holdJoin(run, gate)) timeOutJoin(run, gate);
}

export function timeOutJoin(run: Run, gate: Gate): void {
  const { node, settings } = gate.join;
  setJoinClock(run, gate, { overdue: 'spent' });
  if (isStopped(run.live, gate)) return;
  if (settings.timeout?.action !== 'incident') return force(run, gate, 'timeout');
  raise(run, gate.record.id, node, 'JOIN_TIMED_OUT', fact('join.timedOut', awaitedBy(run, gate)));
}
