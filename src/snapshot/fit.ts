// Whether a state and history of the right shape are ones that the step can go on from.
import { type HistoryEntry, isVisit } from '../engine/history.js';
import type { Awaited, State, Timer, Token } from '../engine/state.js';
import { NODE_BEHAVIOURS } from '../engine/steps/node-types.js';
import { type Graph, type GraphNode, quoted } from '../workflow/graph/graph.js';

type Faults = Generator<string, undefined, undefined>;

/** Says what is wrong, as a clause, or nothing. */
export function findMisfit(graph: Graph, state: State, history: readonly HistoryEntry[]): string | undefined {
  const [first] = misfits(graph, state, history);
  return first;
}

function* misfits(graph: Graph, state: State, history: readonly HistoryEntry[]): Faults {
  const { activeBranches, joins, passes, arrivals, incidents } = state;
  if (state.workflowId !== graph.workflow.id) yield 'it names another workflow';
  if (state.workflowHash !== graph.hash) yield 'it runs on another version';
  if (state.entries !== history.length) yield 'its history is incomplete';
  const live = activeBranches.length + joins.length;
  if (state.status === 'waiting' && live === 0) yield 'it is unfinished but waits for nothing';
  if (state.status !== 'waiting' && live + incidents.length > 0) yield 'it is finished but has open work';
  if (state.endNodeId !== undefined && !graph.nodes.has(state.endNodeId)) yield 'it ended at an unknown step';
  if (state.writes?.some(({ nodeId }) => !graph.nodes.has(nodeId))) yield 'an answer is from an unknown step';
  if (joins.some(({ lost }) => lost?.some((id) => !graph.edges.has(id)))) yield 'a join misses an unknown path';
  for (const list of [[...activeBranches, ...joins], passes, arrivals, incidents]) {
    if (new Set(list.map(({ id }) => id)).size < list.length) yield 'an id is used twice';
  }
  yield* inHistory(graph, history);
  yield* inPasses(graph, state);
  for (const token of activeBranches) yield* inToken(graph, token, history);
  yield* inJoins(graph, state);
  yield* inIncidents(state);
}

function* inHistory({ nodes, edges }: Graph, history: readonly HistoryEntry[]): Faults {
  for (const [seq, entry] of history.entries()) {
    const name = `history entry ${seq + 1}`;
    if (entry.seq !== seq) yield `${name} is out of order`;
    if (!isVisit(entry)) continue;
    if (!nodes.has(entry.nodeId)) yield `${name} is for a step that the workflow lacks`;
    if (entry.edgeId !== undefined && !edges.has(entry.edgeId)) yield `${name} came by a path that the workflow lacks`;
    if (entry.from?.some((from) => from >= seq)) yield `${name} comes from a later one`;
  }
}

function* inPasses({ nodes, edges }: Graph, state: State): Faults {
  const passes = new Map(state.passes.map((pass) => [pass.id, pass]));
  for (const { pass, via } of [...state.activeBranches, ...state.passes]) {
    if (pass === undefined) continue;
    const split = passes.get(pass)?.nodeId;
    if (split === undefined || (via !== undefined && edges.get(via)?.source.id !== split))
      yield 'a branch belongs to no split';
  }
  const rooted = new Set<string>();
  for (const pass of passes.values()) {
    if (!nodes.get(pass.nodeId)?.opensPass) yield 'a pass began at a step that is no split';
    const chain = new Set<string>();
    for (let id: string | undefined = pass.id; id !== undefined && !rooted.has(id); id = passes.get(id)?.pass) {
      if (chain.has(id)) return yield 'a pass lies inside itself';
      chain.add(id);
    }
    for (const id of chain) rooted.add(id);
  }
}

function* inToken({ nodes }: Graph, token: Token, history: readonly HistoryEntry[]): Faults {
  const node = nodes.get(token.nodeId);
  if (!node) return yield 'a branch stands at a step that the workflow lacks';
  const { awaits, timers = [] } = token;
  const visit = history[token.seq];
  if (!visit || !isVisit(visit) || visit.id !== token.id || visit.nodeId !== node.id) {
    yield `the branch at ${quoted(node)} is not in the history`;
  }
  if (awaits !== 'operator' && !NODE_BEHAVIOURS[node.def.type].awaits.includes(awaits))
    yield `${quoted(node)} waits for the wrong thing`;
  if (awaits === 'person' && !token.task) yield `${quoted(node)} has no task`;
  if (!timers.every((timer) => isTimerOf(timer, node, awaits))) yield `${quoted(node)} has a timer that it should not`;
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
    if (!join || splits.get(pass) !== join.split.id) yield 'an open join is none of the workflow’s';
  }
  for (const { join, edgeId, branch, from } of state.arrivals) {
    const cameRightly = edgeId === undefined || edges.get(edgeId)?.target.id === open.get(join);
    if (!open.has(join) || !cameRightly || from >= state.entries || !branch.every((id) => edges.has(id))) {
      yield 'a branch has arrived at no open join';
    }
  }
}

function* inIncidents({ activeBranches, joins, incidents }: State): Faults {
  const places = new Map([...activeBranches, ...joins].map(({ id, nodeId }) => [id, nodeId]));
  const stopped = new Set(incidents.map(({ subject }) => subject));
  if (incidents.some(({ subject, nodeId }) => places.get(subject) !== nodeId)) yield 'an incident stops nothing';
  if (activeBranches.some(({ id, awaits }) => awaits === 'operator' && !stopped.has(id))) {
    yield 'a branch is stopped with no incident';
  }
}
