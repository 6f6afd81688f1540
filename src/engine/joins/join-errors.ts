// A join's condition, `collect` or date threw. The remedies are those of a step.
import { catchJoinError } from '../catches/errors.js';
import { askWhatToDo, remedyFor } from '../flow/errors.js';
import { closeVisit, failInstance } from '../flow/finish.js';
import { scopeAt } from '../flow/passes.js';
import { openVisit } from '../flow/visit.js';
import type { Decision, NodeError } from '../run/host.js';
import type { JoinState } from '../run/live.js';
import type { Run } from '../run/run.js';
import { resumeJoinClock, startJoinClockAtDate } from '../time/join-clock.js';
import { recount } from './arrive.js';
import { closeFired, closeList } from './close-fired.js';
import { stop } from './missing-paths.js';

export function raiseJoinError(run: Run, joinState: JoinState, error: NodeError): void {
  if (catchJoinError(run, joinState.record, error)) return;
  recoverJoin(run, joinState, error, askWhatToDo(run, error, joinState.record.id));
}

export function recoverJoin(run: Run, joinState: JoinState, error: NodeError, decision: Decision): void {
  const remedy = remedyFor(run, error, joinState.record.id, decision);
  if (remedy.action === 'fail') {
    failInstance(run, remedy.reason, error);
  } else if (remedy.action === 'jump') {
    const token = joinState.list
      ? closeList(run, joinState, undefined)
      : openVisit(run, joinState.join.node, closeFired(run, joinState, undefined, {}));
    if (!token) return;
    closeVisit(run, token, 'failed', error.message);
    run.jobs.push({ next: 'jump', token, target: remedy.target });
  } else if (remedy.action === 'retry') {
    retryJoin(run, joinState);
  } else {
    stop(run, joinState, error.phase, error.message, { edgeId: error.edgeId, arrival: error.arrival });
  }
}

/** Tests the failed expressions again, and lets a timeout that the error kept back take effect. */
export function retryJoin(run: Run, joinState: JoinState): void {
  run.live.incidents.delete(joinState.record.id);
  recount(run, joinState);
  startJoinClockAtDate(run, joinState, () => scopeAt(run, joinState.pass));
  resumeJoinClock(run, joinState);
  run.undecided.push(joinState);
}
