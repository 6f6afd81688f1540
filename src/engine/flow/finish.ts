// Closing work early, and ending a subflow or the instance.
import { fact } from '../../messages/fact.js';
import type { Message } from '../../messages/message.js';
import type { GraphEdge, GraphNode } from '../../workflow/graph/graph.js';
import { sideNodes } from '../../workflow/graph/rounds.js';
import type { Outcome } from '../history.js';
import type { NodeError } from '../run/host.js';
import { compact } from '../run/records.js';
import type { Job, Run } from '../run/run.js';
import type { MovingToken } from '../run/moving-token.js';
import { overlay, scopesAround, valuesSince } from '../scopes/around.js';
import type { Ended, Pass, Place, Token } from '../state.js';

/** Ends a visit that did not finish by itself. */
export function closeVisit(run: Run, token: MovingToken, outcome: Outcome, reason: Message): void {
  run.journal.update(token.seq, { completedOn: run.now, outcome, reason });
  if (token.attempt !== undefined && token.attempt > 1) run.journal.update(token.seq, { retryAt: null });
  if (token.dispatched && outcome !== 'failed') {
    const node = run.live.nodeOf(token);
    run.note('request-gone', node, fact('note.requestGone', { step: node.name }), { visit: token.seq });
  }
}

/** Removes a parked token with its task, timers and incident, and with all that is inside it. */
export function withdraw(run: Run, token: Token, reason: Message): void {
  if (!run.live.token(token.id)) return;
  const inside = run.live.insideOf(token);
  if (inside) closeScope(run, inside, reason);
  withdrawAlone(run, token, reason);
}

function withdrawAlone(run: Run, token: Token, reason: Message): void {
  // A token that is stuck choosing an edge has finished its step, and that answer stands.
  if (run.live.incidents.get(token.id)?.stage === 'route') run.note('cancelled', run.live.nodeOf(token), reason);
  else closeVisit(run, token, 'cancelled', reason);
  run.unpark(token);
}

/** Withdraws all that lies in a list or a subflow. Gives the history entries that the work there had come to. */
function closeScope(run: Run, scope: Pass, reason: Message): number[] {
  const { passes, tokens, joinStates } = run.live.workIn(scope);
  const reached = [
    ...tokens.map(({ seq }) => seq),
    ...joinStates.flatMap(({ arrivals }) => arrivals.flatMap(({ from, through = [] }) => [from, ...through])),
    ...passes.flatMap((pass) => (pass.scope && 'ended' in pass.scope && pass.scope.ended?.through) || []),
  ];
  for (const joinState of joinStates) run.closeJoinState(joinState);
  for (const token of tokens) withdrawAlone(run, token, reason);
  run.closed.set(scope.id, reason);
  return reached.sort((a, b) => a - b);
}

/** Closes a step before it is done, so that its token can leave by a timeout or catch edge. */
export function closeEarly(run: Run, token: Token, outcome: Outcome, reason: Message, alsoReached?: number): void {
  const inside = run.live.insideOf(token);
  const reached = inside && closeScope(run, inside, reason).concat(alsoReached ?? []);
  if (reached) run.journal.update(token.seq, { reached });
  run.unpark(token);
  closeVisit(run, token, outcome, reason);
  if (outcome !== 'failed') run.host.observe?.({ type: 'finished', node: run.live.nodeOf(token), output: {} });
}

/** Closes the visit of a queued token that will not go on, unless its step is done. */
export function abandon(run: Run, { next, token }: Job, reason: Message): void {
  if (next === 'begin' || next === 'act' || next === 'signal') closeVisit(run, token, 'cancelled', reason);
}

/** Closes all work of the subflow that the place is in or, if it is in none, of the instance. */
export function closeWorkAround(run: Run, place: Place, reason: Message): void {
  const [subflow] = scopesAround(run.live, place);
  if (subflow) closeScope(run, subflow, reason);
  else closeAllWork(run, reason);
}

function closeAllWork(run: Run, reason: Message): void {
  for (const token of run.live.tokens.values()) withdrawAlone(run, token, reason);
  for (const token of run.live.containers.values()) withdrawAlone(run, token, reason);
  for (const joinState of run.live.joinStates.values()) run.closeJoinState(joinState);
  for (let job = run.jobs.shift(); job; job = run.jobs.shift()) abandon(run, job, reason);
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
 * Notes how the subflow or the instance ends. The branch of a timer or `keepOpen` edge has no say in that, unless it has rejoined the ordinary
 * path or terminates. Of several ends a bad one stands, so that a refusal is not hidden by other work.
 */
export function reachEnd(run: Run, token: MovingToken, by: GraphEdge | undefined): void {
  const node = run.live.nodeOf(token);
  const configOf = (reached: GraphNode | undefined) => (reached?.def.type === 'end' ? reached.def.config : undefined);
  const isSideWork = by && (by.isSide || sideNodes(run.graph).has(by.source));
  if (node.parent) return configOf(node)?.terminate || !isSideWork ? reachEndOfSubflow(run, token) : undefined;
  const endedBadly = configOf(endReached(run))?.good === false;
  if (configOf(node)?.terminate || !(isSideWork || endedBadly)) run.endNodeId = node.id;
}

function reachEndOfSubflow({ live }: Run, token: MovingToken): void {
  const [subflow] = scopesAround(live, token);
  const scope = subflow?.scope;
  if (!subflow || (scope?.kind !== 'drawn' && scope?.kind !== 'called')) return;
  const ended = compact<Ended>({
    through: [...(scope.ended?.through ?? []), token.seq],
    values: scope.kind === 'drawn' ? overlay(scope.ended?.values, valuesSince(live, token, subflow)) : undefined,
    out: token.out,
  });
  live.replacePass({ ...subflow, scope: { ...scope, ended } });
}

/** To be called when nothing can move: an instance with no token and no open join is over. */
export function endIfIdle(run: Run): void {
  if (run.finished || run.live.tokens.size > 0 || run.live.joinStates.size > 0) return;
  if (endReached(run)) return completeInstance(run);
  run.endNodeId = undefined;
  cancelInstance(run, fact('closed.nothingLeft'));
}
