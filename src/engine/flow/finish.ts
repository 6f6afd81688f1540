// Closing work early, and ending the instance.
import { fact } from '../../messages/fact.js';
import type { Message } from '../../messages/message.js';
import type { GraphEdge, GraphNode } from '../../workflow/graph/graph.js';
import { sideNodes } from '../../workflow/graph/rounds.js';
import type { Outcome } from '../history.js';
import type { NodeError } from '../run/host.js';
import type { Run } from '../run/run.js';
import type { MovingToken } from '../run/moving-token.js';
import type { Token } from '../state.js';

/** Ends a visit that did not finish by itself. */
export function closeVisit(run: Run, token: MovingToken, outcome: Outcome, reason: Message): void {
  run.journal.update(token.seq, { completedOn: run.now, outcome, reason });
  if (token.attempt !== undefined && token.attempt > 1) run.journal.update(token.seq, { retryAt: null });
  if (token.dispatched && outcome !== 'failed') {
    const node = run.live.nodeOf(token);
    run.note('request-gone', node, fact('note.requestGone', { step: node.name }), { visit: token.seq });
  }
}

/** Removes a parked token with its task, timers and incident. */
export function withdraw(run: Run, token: Token, reason: Message): void {
  // A token that is stuck choosing an edge has finished its step, and that answer stands.
  if (run.live.incidents.get(token.id)?.stage === 'route') run.note('cancelled', run.live.nodeOf(token), reason);
  else closeVisit(run, token, 'cancelled', reason);
  run.unpark(token);
}

export function closeAllWork(run: Run, reason: Message): void {
  for (const token of run.live.tokens.values()) withdraw(run, token, reason);
  for (const joinState of run.live.joinStates.values()) run.closeJoinState(joinState);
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

export function failInstance(run: Run, reason: Message, error?: NodeError): void {
  closeAllWork(run, fact('closed.failed', { cause: reason }));
  run.failureReason = reason;
  end(run, 'failed');
  run.host.observe?.({ type: 'failed', reason, error });
}

export function cancelInstance(run: Run, reason: Message, by?: string): void {
  closeAllWork(run, reason);
  run.note('cancelled', undefined, reason, { by });
  end(run, 'cancelled');
  run.host.observe?.({ type: 'cancelled' });
}

export function completeInstance(run: Run): void {
  end(run, 'completed');
  run.host.observe?.({ type: 'completed' });
}

/** The end that the instance has reached so far. Version 0.1 also stored the ends of side work. */
function endReached({ graph, endNodeId }: Run): GraphNode | undefined {
  const node = graph.nodes.get(endNodeId ?? '');
  return node && !sideNodes(graph).has(node) ? node : undefined;
}

/**
 * Notes how the instance ends. A timer's branch has no say in that, unless it has rejoined the ordinary
 * path or terminates. Of several ends a bad one stands, so that a refusal is not hidden by other work.
 */
export function reachEnd(run: Run, node: GraphNode, by: GraphEdge | undefined): void {
  const configOf = (reached: GraphNode | undefined) => (reached?.def.type === 'end' ? reached.def.config : undefined);
  const isSideWork = by && (by.def.timer || sideNodes(run.graph).has(by.source));
  const endedBadly = configOf(endReached(run))?.good === false;
  if (configOf(node)?.terminate || !(isSideWork || endedBadly)) run.endNodeId = node.id;
}

/** To be called when nothing can move: an instance with no token and no open join is over. */
export function endIfIdle(run: Run): void {
  if (run.finished || run.live.tokens.size > 0 || run.live.joinStates.size > 0) return;
  if (endReached(run)) return completeInstance(run);
  run.endNodeId = undefined;
  cancelInstance(run, fact('closed.nothingLeft'));
}
