// Whether a state and history of the right shape are ones that the step can go on from.
import { type HistoryEntry, isVisit } from '../engine/history.js';
import { versionOf } from '../engine/move/versions.js';
import { isContainer, scopeIdOf } from '../engine/run/live.js';
import { indexPasses, isScope, type ScopePass, scopesAround } from '../engine/scopes/around.js';
import type { Awaited, State, Timer, Token } from '../engine/state.js';
import { NODE_BEHAVIOURS } from '../engine/steps/node-types.js';
import type { Misfit } from '../messages/en/files.js';
import { fact } from '../messages/fact.js';
import type { Message } from '../messages/message.js';
import type { Graph, GraphNode } from '../workflow/graph/graph.js';

type Faults = Generator<Message, undefined, undefined>;

export const misfit = (fault: Misfit): Message => fact('misfit.instance', { fault });

/** Says what is wrong, or nothing. */
export function findMisfit(graph: Graph, state: State, history: readonly HistoryEntry[]): Message | undefined {
  const [first] = misfits(graph, state, history);
  return first;
}

function* misfits(graph: Graph, state: State, history: readonly HistoryEntry[]): Faults {
  const { joins, passes, arrivals, incidents, containers = [] } = state;
  const tokens = [...state.activeBranches, ...containers];
  if (state.workflowId !== graph.workflow.id) yield misfit('otherWorkflow');
  if (state.workflowHash !== graph.hash) yield misfit('otherVersion');
  if (state.entries !== history.length) yield misfit('incompleteHistory');
  const live = tokens.length + joins.length;
  if (state.status === 'waiting' && live === 0) yield misfit('waitsForNothing');
  if (state.status !== 'waiting' && live + incidents.length > 0) yield misfit('finishedWithOpenWork');
  if (state.endNodeId !== undefined && !graph.nodes.has(state.endNodeId)) yield misfit('unknownEnd');
  if (state.writes?.some(({ nodeId }) => !graph.nodes.has(nodeId))) yield misfit('unknownWriter');
  if (joins.some(({ lost }) => lost?.some((id) => !graph.edges.has(id)))) yield misfit('unknownLostEdge');
  for (const list of [[...tokens, ...joins], passes, arrivals, incidents]) {
    if (new Set(list.map(({ id }) => id)).size < list.length) yield misfit('repeatedId');
  }
  yield* inHistory(graph, state, history);
  yield* inPasses(graph, state);
  yield* inScopes(graph, state);
  for (const token of tokens) yield* inToken(graph, token, history);
  yield* inJoins(graph, state);
  yield* inIncidents(state);
}

function* inHistory({ nodes, edges, hash }: Graph, state: State, history: readonly HistoryEntry[]): Faults {
  for (const [seq, entry] of history.entries()) {
    if (entry.seq !== seq) yield fact('misfit.entry', { entry: seq + 1, fault: 'order' });
    if (!isVisit(entry)) continue;
    if (entry.from?.some((from) => from >= seq) || (entry.within ?? -1) >= seq)
      yield fact('misfit.entry', { entry: seq + 1, fault: 'from' });
    if (versionOf(state, entry) !== hash) continue;
    if (!nodes.has(entry.nodeId)) yield fact('misfit.entry', { entry: seq + 1, fault: 'step' });
    // A visit that was open at a move came by an edge of the earlier version.
    const isOwnEdge = entry.version === undefined && seq >= (state.versions?.at(-1)?.until ?? 0);
    if (isOwnEdge && entry.edgeId !== undefined && !edges.has(entry.edgeId))
      yield fact('misfit.entry', { entry: seq + 1, fault: 'edge' });
  }
}

function* inPasses({ nodes, edges }: Graph, state: State): Faults {
  const passes = new Map(state.passes.map((pass) => [pass.id, pass]));
  for (const { pass, via } of [...state.activeBranches, ...(state.containers ?? []), ...state.passes]) {
    if (pass === undefined) continue;
    const split = passes.get(pass)?.nodeId;
    if (split === undefined || (via !== undefined && edges.get(via)?.source.id !== split))
      yield misfit('branchWithoutSplit');
  }
  const rooted = new Set<string>();
  for (const pass of passes.values()) {
    if (!pass.scope && !nodes.get(pass.nodeId)?.opensPass) yield misfit('passWithoutSplit');
    const chain = new Set<string>();
    for (let id: string | undefined = pass.id; id !== undefined && !rooted.has(id); id = passes.get(id)?.pass) {
      if (chain.has(id)) return yield misfit('passInsideItself');
      chain.add(id);
    }
    for (const id of chain) rooted.add(id);
  }
}

/** Call it once the passes are known to form no circle. */
function* inScopes({ nodes }: Graph, state: State): Faults {
  const { activeBranches, containers = [], queued = [], stops = [] } = state;
  const passes = indexPasses(state.passes);
  const kindOf = (pass: string | undefined) => passes.passOf({ pass })?.scope?.kind;
  const isScopeOf = (node: GraphNode | undefined, { scope, pass }: ScopePass) => {
    if (scope.kind === 'list' || scope.kind === 'item')
      return node?.forEach && (scope.kind === 'list' || kindOf(pass) === 'list');
    return node?.body && (scope.kind === 'called') === (node.body.called !== undefined);
  };
  const isInItsSubflow = (token: Token) =>
    scopesAround(passes, token).find(({ scope }) => scope.kind === 'drawn' || scope.kind === 'called')?.nodeId ===
    nodes.get(token.nodeId)?.parent?.id;
  const fits =
    state.passes.filter(isScope).every((pass) => isScopeOf(nodes.get(pass.nodeId), pass)) &&
    containers.every(
      (token) => isContainer(token) && kindOf(scopeIdOf(token.id)) !== undefined && isInItsSubflow(token),
    ) &&
    activeBranches.every((token) => !isContainer(token) && isInItsSubflow(token)) &&
    queued.every(({ list }) => kindOf(list) === 'list') &&
    stops.every(({ nodeId }) => nodes.has(nodeId));
  if (!fits) yield misfit('strayScope');
}

function* inToken({ nodes }: Graph, token: Token, history: readonly HistoryEntry[]): Faults {
  const node = nodes.get(token.nodeId);
  if (!node) return yield misfit('unknownStep');
  const { awaits, timers = [] } = token;
  const step = node.name;
  const visit = history[token.seq];
  if (!visit || !isVisit(visit) || visit.id !== token.id || visit.nodeId !== node.id) {
    yield fact('misfit.step', { step, fault: 'history' });
  }
  if (
    awaits !== 'operator' &&
    !(awaits === 'items' && node.forEach) &&
    !NODE_BEHAVIOURS[node.def.type].awaits.includes(awaits)
  )
    yield fact('misfit.step', { step, fault: 'awaits' });
  if (awaits === 'person' && !token.task) yield fact('misfit.step', { step, fault: 'task' });
  if (!timers.every((timer) => isTimerOf(timer, node, awaits))) yield fact('misfit.step', { step, fault: 'timer' });
}

function isTimerOf(timer: Timer, node: GraphNode, awaits: Awaited): boolean {
  if (timer.kind === 'edge') return node.timers.some(({ id }) => id === timer.edgeId);
  if (timer.kind === 'timeout') return node.timeout !== undefined;
  return awaits === (timer.kind === 'wait' ? 'time' : 'retry');
}

function* inJoins({ nodes, edges }: Graph, state: State): Faults {
  const passes = indexPasses(state.passes);
  const open = new Map(state.joins.map(({ id, nodeId }) => [id, nodeId]));
  for (const record of state.joins) {
    const pass = passes.passOf(record);
    const splitId = pass?.scope?.kind === 'list' ? record.nodeId : nodes.get(record.nodeId)?.join?.split.id;
    if (!pass || pass.nodeId !== splitId) yield misfit('unknownJoin');
  }
  for (const { join, edgeId, branch, from } of state.arrivals) {
    const cameRightly = edgeId === undefined || edges.get(edgeId)?.target.id === open.get(join);
    if (!open.has(join) || !cameRightly || from >= state.entries || !branch.every((id) => edges.has(id))) {
      yield misfit('strayArrival');
    }
  }
}

function* inIncidents({ activeBranches, joins, incidents }: State): Faults {
  const places = new Map([...activeBranches, ...joins].map(({ id, nodeId }) => [id, nodeId]));
  const stopped = new Set(incidents.map(({ subject }) => subject));
  if (incidents.some(({ subject, nodeId }) => places.get(subject) !== nodeId)) yield misfit('strayIncident');
  if (activeBranches.some(({ id, awaits }) => awaits === 'operator' && !stopped.has(id))) {
    yield misfit('stoppedWithoutIncident');
  }
}
