// How an instance runs at its home, and in the view that a copy shows of it.
import { JoinState } from '../run/live.js';
import { ALONE, type DevicePolicy } from '../run/policy.js';
import { Run } from '../run/run.js';
import { deadlineAt, firingDeadline } from '../time/deadlines.js';
import { heldDeadline, holdJoin, holdStep, releaseDeadlines } from './held-deadlines.js';

/**
 * A join that lets stragglers finish closes no task, so an answer after its deadline is taken. If the
 * join is still open then, as it is on a copy or while the deadline is held, that answer must not count.
 */
function isStraggler(run: Run, joinState: JoinState): boolean {
  if (joinState.join.settings.whenFired !== 'ignore') return false;
  return Math.min(run.clock, run.answeredAt ?? Infinity) >= (firingDeadline(run.live, joinState) ?? Infinity);
}

/** Home decides everything, but holds a deadline while a copy is out with a task that it would close. */
export const HOME: DevicePolicy<Run> = {
  ...ALONE,
  holdStep,
  holdJoin,
  heldDeadline,
  deadlineFor: (run, token) => (run.agenda.held.size > 0 ? deadlineAt(run.live, token) : undefined),
  comesTooLate: (run, joinState) => joinState.record.overdue === 'held' && isStraggler(run, joinState),
  afterCommand: releaseDeadlines,
};

/** A copy runs ahead through answers and plain waits, and decides nothing that is home's to decide. */
export const COPY: DevicePolicy<Run> = {
  ...ALONE,
  isCopy: true,
  firesTimers: false,
  stopsAt: ({ def }) => def.config?.confirmedOnly === true,
  heldDeadline,
  deadlineFor: (run, token) => deadlineAt(run.live, token),
  comesTooLate: isStraggler,
};
