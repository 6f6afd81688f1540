import { getOwn, setOwn } from '../expression/json.js';
import type { HistoryEntry } from './history.js';
import type { State } from './state.js';

/** One JSON document: the state and its history, with the members that Apitomy Flow derives. */
export interface Instance extends State {
  /** The node of the only token, or the end that a completed instance reached. */
  readonly currentNodeId: string | null;
  /** For each open join, the edges by which tokens have arrived. */
  readonly joinArrivals: Readonly<Record<string, readonly string[]>>;
  readonly history: readonly HistoryEntry[];
}

export function toInstance(state: State, history: readonly HistoryEntry[]): Instance {
  const joinArrivals: Record<string, string[]> = {};
  const nodeIds = new Map<string, string>();
  for (const join of state.joins) nodeIds.set(join.id, join.nodeId);
  for (const { join, edgeId } of state.arrivals) {
    const nodeId = nodeIds.get(join);
    if (nodeId === undefined || edgeId === undefined) continue;
    const edgeIds = getOwn(joinArrivals, nodeId) ?? [];
    edgeIds.push(edgeId);
    setOwn(joinArrivals, nodeId, edgeIds);
  }
  const tokens = state.activeBranches;
  const current = state.status === 'completed' ? state.endNodeId : tokens.length === 1 ? tokens[0]?.nodeId : undefined;
  return Object.assign({}, state, { currentNodeId: current ?? null, joinArrivals, history });
}
