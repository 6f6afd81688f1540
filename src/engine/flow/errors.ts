// What happens after an error at a step that no catch edge takes: the error handler decides or, without one, `onError` does.
import { fact } from '../../messages/fact.js';
import type { Message } from '../../messages/message.js';
import type { OnError } from '../../workflow/format.js';
import type { GraphNode } from '../../workflow/graph/graph.js';
import { catchStepError } from '../catches/errors.js';
import type { Decision, NodeError } from '../run/host.js';
import { deriveId, Slot } from '../run/ids.js';
import { compact } from '../run/records.js';
import type { Run } from '../run/run.js';
import { amend, type MovingToken } from '../run/moving-token.js';
import type { Incident, Stage } from '../state.js';
import { spendTransition } from './budget.js';
import { closeVisit, failInstance } from './finish.js';

/** How often in one call an error handler may ask for the same thing again. */
const HANDLER_RETRIES = 10;

/** A decision that can be carried out. */
export type Remedy =
  | { readonly action: 'retry' | 'incident' }
  | { readonly action: 'fail'; readonly reason: Message }
  | { readonly action: 'jump'; readonly target: GraphNode };

/** A node with no `onError` has that of its called workflow or, failing that, of the subflow step around it. */
function onErrorAt(node: GraphNode): OnError {
  const { def, parent, defaults } = node;
  if (!parent) return def.onError ?? defaults.onError ?? 'fail';
  return def.onError ?? parent.body?.called?.defaults?.onError ?? onErrorAt(parent);
}

export function askWhatToDo(run: Run, error: NodeError, subject: string, attempt = 1): Decision {
  const onError = onErrorAt(run.live.nodeOf(error));
  return run.host.decide?.(error, subject, attempt) ?? { action: onError };
}

export function remedyFor(run: Run, error: NodeError, subject: string, decision: Decision): Remedy {
  const fail = (reason: Message): Remedy => ({ action: 'fail', reason });
  if (decision.action === 'fail') return fail(decision.reason ?? error.message);
  if (decision.action === 'transition') {
    const target = run.graph.nodes.get(decision.targetNodeId);
    if (target && target.def.type !== 'start') return { action: 'jump', target };
    return fail(fact('error.noJumpTarget', { cause: error.message, nodeId: decision.targetNodeId }));
  }
  if (decision.action === 'retry') {
    const retries = (run.retries.get(subject) ?? 0) + 1;
    run.retries.set(subject, retries);
    if (retries > HANDLER_RETRIES)
      return fail(fact('error.retriesSpent', { cause: error.message, retries: HANDLER_RETRIES }));
  }
  return decision;
}

export function raiseError(run: Run, token: MovingToken, stage: Stage, error: NodeError): void {
  if (catchStepError(run, token, stage, error)) return;
  recoverStep(run, token, stage, error, askWhatToDo(run, error, token.id, token.attempt));
}

export function recoverStep(run: Run, token: MovingToken, stage: Stage, error: NodeError, decision: Decision): void {
  const remedy = remedyFor(run, error, token.id, decision);
  if (remedy.action === 'incident') return parkWithIncident(run, token, stage, error);
  if (remedy.action === 'retry') {
    const rerun = stage === 'run' && token.attempt !== undefined;
    if (rerun) run.jobs.push({ next: 'act', token: amend(token, { attempt: token.attempt + 1 }) });
    else run.jobs.push({ next: stage === 'route' ? 'route' : 'begin', token });
    if (!rerun) spendTransition(run);
    return;
  }
  if (stage !== 'route') closeVisit(run, token, 'failed', error.message);
  if (remedy.action === 'jump') run.jobs.push({ next: 'jump', token, target: remedy.target });
  else if (remedy.action === 'fail') failInstance(run, remedy.reason, error);
}

/** Parks the token, still on its way, for an operator. Its step's timeout and timer edges keep running. */
export function parkWithIncident(run: Run, token: MovingToken, stage: Stage, error: NodeError): void {
  const timers = token.timers?.filter((timer) => timer.kind === 'timeout' || timer.kind === 'edge');
  run.park(amend(token, { task: undefined, timers: timers?.length ? timers : undefined }), 'operator');
  const code = error.code ?? (error.phase === 'EDGE_SELECTION' ? 'NO_FLOW_TAKEN' : error.phase);
  raiseIncident(run, token.id, run.live.nodeOf(token), code, error.message, { stage });
}

/** What an incident knows of its cause, besides its code. */
export type Cause = Pick<Incident, 'stage' | 'edgeId' | 'arrival'>;

export function raiseIncident(
  run: Run,
  subject: string,
  node: GraphNode,
  code: string,
  message: Message,
  cause?: Cause,
): void {
  // The journal's length tells a repeat apart, so a stale "retry" cannot land on the next incident.
  const id = deriveId(subject, `${code}:${run.journal.length}`, Slot.incident);
  run.live.incidents.set(subject, compact<Incident>({ id, nodeId: node.id, code, message, subject, ...cause }));
  run.note('incident', node, message);
}

export function failure(
  node: GraphNode,
  phase: NodeError['phase'],
  message: Message,
  more?: Partial<NodeError>,
): NodeError {
  return { ...more, phase, nodeId: node.id, message };
}
