// Indexing a state costs as much as the state is large. So a large state's index is kept beside it, and the
// next step takes it over. A state without one is simply indexed again, to the same effect.
import type { Graph } from '../../workflow/graph/graph.js';
import { indexPasses, type Passes } from '../scopes/around.js';
import type { State } from '../state.js';
import type { Agenda } from '../time/agenda.js';
import { Live } from './live.js';

export interface Index {
  readonly live: Live;
  readonly agenda?: Agenda | undefined;
}

/** Below this many records an index is quickly made, and not worth its memory. */
const LARGE = 64;

const kept = new WeakMap<State, Index>();

export function keepIndex(state: State, index: Index): void {
  const { activeBranches, arrivals, queued = [] } = state;
  if (activeBranches.length + arrivals.length + queued.length >= LARGE) kept.set(state, index);
}

/** The taker changes the index, so the state has it no longer. */
export function takeIndex(graph: Graph, state: State): Index | undefined {
  const index = kept.get(state);
  if (index) kept.delete(state);
  return index?.live.graph === graph ? index : undefined;
}

/** Finds the state's passes, through its kept index if it has one. To be read before the next step. */
export function passesOf(state: State): Passes {
  return kept.get(state)?.live ?? indexPasses(state.passes);
}

/** The state's index, to be read before the next step and not changed. */
export function readIndex(graph: Graph, state: State): Live {
  const known = kept.get(state)?.live;
  if (known?.graph === graph) return known;
  const live = new Live(graph, state);
  keepIndex(state, { live });
  return live;
}
