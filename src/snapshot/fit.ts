// Whether a state and history of the right shape are ones that the step can go on from.
import { type HistoryEntry, isVisit } from '../engine/history.js';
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
  const { activeBranches, joins, passes, arrivals, incidents } = state;
  if (state.workflowId !== graph.workflow.id) yield misfit('otherWorkflow');
  if (state.workflowHash !== graph.hash) yield misfit('otherVersion');
  if (state.entries !== history.length) yield misfit('incompleteHistory');
  const live = activeBranches.length + joins.length;
  if (state.status === 'waiting' && live === 0) yield misfit('waitsForNothing');
  if (state.status !== 'waiting' && live + incidents.length > 0) yield misfit('finishedWithOpenWork');
  if (state.endNodeId !== undefined && !graph.nodes.has(state.endNodeId)) yield misfit('unknownEnd');
  if (state.writes?.some(({ nodeId }) => !graph.nodes.has(nodeId))) yield misfit('unknownWriter');
  if (joins.some(({ lost }) => lost?.some((id) => !graph.edges.has(id)))) yield misfit('unknownLostEdge');
  for (const list of [[...activeBranches, ...joins], passes, arrivals, incidents]) {
    if (new Set(list.map(({ id }) => id)).size < list.length) yield misfit('repeatedId');
  }
  yield* inHistory(graph, history);
  yield* inPasses(graph, state);
  for (const token of activeBranches) yield* inToken(graph, token, history);
  yield* inJoins(graph, state);
  yield* inIncidents(state);
}

function* inHistory({ nodes, edges }: Graph, history: readonly HistoryEntry[]): Faults {
  for (const [seq, entry] of history.entries()) {
    if (entry.seq !== seq) yield fact('misfit.entry', { entry: seq + 1, fault: 'order' });
    if (!isVisit(entry)) continue;
    if (!nodes.has(entry.nodeId)) yield fact('misfit.entry', { entry: seq + 1, fault: 'step' });
    if (entry.edgeId !== undefined && !edges.has(entry.edgeId))
      yield fact('misfit.entry', { entry: seq + 1, fault: 'edge' });
    if (entry.from?.some((from) => from >= seq)) yield fact('misfit.entry', { entry: seq + 1, fault: 'from' });
  }
}

function* inPasses({ nodes, edges }: Graph, state: State): Faults {
  const passes = new Map(state.passes.map((pass) => [pass.id, pass]));
  for (const { pass, via } of [...state.activeBranches, ...state.passes]) {
    if (pass === undefined) continue;
    const split = passes.get(pass)?.nodeId;
    if (split === undefined || (via !== undefined && edges.get(via)?.source.id !== split))
      yield misfit('branchWithoutSplit');
  }
  const rooted = new Set<string>();
  for (const pass of passes.values()) {
    if (!nodes.get(pass.nodeId)?.opensPass) yield misfit('passWithoutSplit');
    const chain = new Set<string>();
    for (let id: string | undefined = pass.id; id !== undefined && !rooted.has(id); id = passes.get(id)?.pass) {
      if (chain.has(id)) return yield misfit('passInsideItself');
      chain.add(id);
    }
    for (const id of chain) rooted.add(id);
  }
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
  if (awaits !== 'operator' && !NODE_BEHAVIOURS[node.def.type].awaits.includes(awaits))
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
  const splits = new Map(state.passes.map(({ id, nodeId }) => [id, nodeId]));
  const open = new Map(state.joins.map(({ id, nodeId }) => [id, nodeId]));
  for (const { nodeId, pass } of state.joins) {
    const join = nodes.get(nodeId)?.join;
    if (!join || splits.get(pass) !== join.split.id) yield misfit('unknownJoin');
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
