import { getOwn, setOwn } from '../expression/json.js';
import type { HistoryEntry } from './history.js';
import type { Mutable } from './run/records.js';
import { SmallMap } from './run/small-map.js';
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
  return intoInstance({ ...state }, history);
}

/** Adds the members to the state itself, which must be one that nothing else holds. */
export function intoInstance(state: State, history: readonly HistoryEntry[]): Instance {
  const instance = state as Mutable<Instance>;
  instance.currentNodeId = currentNodeOf(state) ?? null;
  instance.joinArrivals = arrivalsByJoin(state);
  instance.history = history;
  return instance;
}

function currentNodeOf({ status, endNodeId, activeBranches }: State): string | undefined {
  if (status === 'completed') return endNodeId;
  return activeBranches.length === 1 ? activeBranches[0]?.nodeId : undefined;
}

function arrivalsByJoin(state: State): Instance['joinArrivals'] {
  const joinArrivals: Record<string, string[]> = {};
  const nodeIds = new SmallMap<string>();
  for (const join of state.joins) nodeIds.set(join.id, join.nodeId);
  for (const { join, edgeId } of state.arrivals) {
    const nodeId = nodeIds.get(join);
    if (nodeId === undefined || edgeId === undefined) continue;
    const edgeIds = getOwn(joinArrivals, nodeId);
    if (edgeIds) edgeIds.push(edgeId);
    else setOwn(joinArrivals, nodeId, [edgeId]);
  }
  return joinArrivals;
}
