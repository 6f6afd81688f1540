import type { State } from '../../engine/state.js';
import type { Graph } from '../../workflow/graph/graph.js';
import type { Packing } from './packed-state.js';
import { Recent } from './recent.js';
import type { Head } from './schema.js';

/** An instance without its history and log, as a transaction found or left it. */
export interface LoadedInstance extends Packing {
  readonly head: Head;
  readonly graph: Graph;
  readonly state: State;
}

/** What one runtime keeps in memory between transactions. */
export class Cache {
  /** By instance id. An entry may be out of date: it is right only while its revision is the stored one. */
  readonly instances = new Recent<LoadedInstance>(16);
  /** By content hash. */
  readonly graphs = new Recent<Graph>(32);
}
