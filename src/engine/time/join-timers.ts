import { fact } from '../../messages/fact.js';
import { raiseIncident } from '../flow/errors.js';
import { force } from '../joins/fire.js';
import { isStopped } from '../joins/missing-paths.js';
import { headingFor } from '../joins/when-fired.js';
import type { JoinState } from '../run/live.js';
import type { Run } from '../run/run.js';
import { setJoinClock } from './join-clock.js';

/** The join, and the first few steps that it waits for. */
function awaitedBy(run: Run, joinState: JoinState) {
  const names = [...new Set(headingFor(run.live, joinState).tokens.map((token) => run.live.nodeOf(token).name))];
  const steps = names.length > 5 ? names.slice(0, 4) : names;
  return { join: joinState.join.node.name, steps, more: names.length - steps.length };
}

export function remind(run: Run, joinState: JoinState): void {
  setJoinClock(run, joinState, { reminders: (joinState.record.reminders ?? 0) + 1 });
  const { node } = joinState.join;
  run.note('reminder', node, fact('note.reminder', awaitedBy(run, joinState)));
  for (const token of run.live.leavesOf(headingFor(run.live, joinState).tokens)) {
    if (token.task) run.revise(token, { task: { ...token.task, reminded: run.clock } });
  }
}

export function reachDeadline(run: Run, joinState: JoinState): void {
  if (!run.policy.holdJoin(run, joinState)) timeOutJoin(run, joinState);
}

export function timeOutJoin(run: Run, joinState: JoinState): void {
  const { node, settings } = joinState.join;
  setJoinClock(run, joinState, { overdue: 'spent' });
  if (isStopped(run.live, joinState)) return;
  if (settings.timeout?.action !== 'incident') return force(run, joinState, 'timeout');
  raiseIncident(run, joinState.record.id, node, 'JOIN_TIMED_OUT', fact('join.timedOut', awaitedBy(run, joinState)));
}
