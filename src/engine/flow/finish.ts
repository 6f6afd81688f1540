// Closing work early, and ending the instance.
import type { Outcome } from '../history.js';
import type { NodeError } from '../run/host.js';
import type { Run } from '../run/run.js';
import type { Walker } from '../run/walker.js';
import type { Token } from '../state.js';

/** Ends a visit that did not finish by itself. */
export function closeVisit(run: Run, token: Walker, outcome: Outcome, reason: string): void {
  run.journal.update(token.seq, { completedOn: run.now, outcome, reason });
  if (token.attempt !== undefined && token.attempt > 1) run.journal.update(token.seq, { retryAt: null });
}

/** Removes a parked token with its task, timers and incident. */
export function withdraw(run: Run, token: Token, reason: string): void {
  // A token that is stuck choosing an edge has finished its step, and that answer stands.
  if (run.live.incidents.get(token.id)?.stage === 'route') run.note('cancelled', run.live.nodeOf(token), reason);
  else closeVisit(run, token, 'cancelled', reason);
  run.unpark(token);
}

export function closeAllWork(run: Run, reason: string): void {
  for (const token of run.live.tokens.values()) withdraw(run, token, reason);
  for (const gate of run.live.gates.values()) run.closeGate(gate);
  for (let job = run.jobs.shift(); job; job = run.jobs.shift()) {
    if (job.next === 'begin' || job.next === 'act') closeVisit(run, job.token, 'cancelled', reason);
  }
}

function end(run: Run, status: 'completed' | 'failed' | 'cancelled'): void {
  run.status = status;
  run.events = [];
  run.authors = undefined;
  run.authorIds = undefined;
}

export function failInstance(run: Run, reason: string, error?: NodeError): void {
  closeAllWork(run, `The instance failed. ${reason}`);
  run.failureReason = reason;
  end(run, 'failed');
  run.host.observe?.({ type: 'failed', reason, error });
}

export function cancelInstance(run: Run, reason: string, by?: string): void {
  closeAllWork(run, reason);
  run.note('cancelled', undefined, reason, { by });
  end(run, 'cancelled');
  run.host.observe?.({ type: 'cancelled' });
}

export function completeInstance(run: Run): void {
  end(run, 'completed');
  run.host.observe?.({ type: 'completed' });
}

/** To be called when nothing can move: an instance with no token and no open join is over. */
export function endIfIdle(run: Run): void {
  if (run.finished || run.live.tokens.size > 0 || run.live.gates.size > 0) return;
  if (run.endNodeId === undefined) cancelInstance(run, 'No branch is left, and none reached an end.');
  else completeInstance(run);
}
