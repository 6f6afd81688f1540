// A join's condition or `collect` threw. The remedies are those of a step.
import { openVisit } from '../flow/enter.js';
import { consult, remedyFor } from '../flow/errors.js';
import { closeVisit, failInstance } from '../flow/finish.js';
import type { Decision, NodeError } from '../run/host.js';
import type { Gate } from '../run/live.js';
import type { Run } from '../run/run.js';
import { resumeJoinClock } from '../time/join-clock.js';
import { recount } from './arrive.js';
import { closeFired } from './close-fired.js';
import { stop } from './missing-paths.js';

export function joinStumbles(run: Run, gate: Gate, error: NodeError): void {
  recoverJoin(run, gate, error, consult(run, error, gate.record.id));
}

export function recoverJoin(run: Run, gate: Gate, error: NodeError, decision: Decision): void {
  const remedy = remedyFor(run, error, gate.record.id, decision);
  if (remedy.action === 'fail') {
    failInstance(run, remedy.reason, error);
  } else if (remedy.action === 'jump') {
    const token = openVisit(run, gate.join.node, closeFired(run, gate, undefined, {}));
    closeVisit(run, token, 'failed', error.message);
    run.jobs.push({ next: 'jump', token, target: remedy.target });
  } else if (remedy.action === 'retry') {
    retryJoin(run, gate);
  } else {
    stop(run, gate, error.phase, error.message, { edgeId: error.edgeId, arrival: error.arrival });
  }
}

/** Tests the failed expressions again, and lets a timeout that the error kept back take effect. */
export function retryJoin(run: Run, gate: Gate): void {
  run.live.incidents.delete(gate.record.id);
  recount(run, gate);
  resumeJoinClock(run, gate);
  run.undecided.push(gate);
}
