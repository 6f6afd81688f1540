import type { State } from '../../engine/state.js';
import type { Custody } from '../../snapshot/record.js';
import type { Graph } from '../../workflow/graph/graph.js';
import { updateListing, type Naming, summariseInstance } from './listings.js';
import { noteOccurrence } from './occurrences.js';
import { noteOwed } from './owed.js';
import { chunkNumbers, type PackedState, type Packing, packState, unpackState } from './packed-state.js';
import type { LoadedInstance } from './cache.js';
import type { CopyMarks, Head } from './schema.js';
import { dueIn, takeCensus } from './token-census.js';
import type { Transaction } from './transaction.js';
import { loadGraph } from './workflows.js';

export type { LoadedInstance };

export async function loadInstance(tx: Transaction, head: Head): Promise<LoadedInstance> {
  const cached = tx.cache.instances.get(head.id);
  if (cached?.head.revision === head.revision) return cached;
  const [graph, packing] = await Promise.all([loadGraph(tx, head.summary.workflowHash), loadPacking(tx, head)]);
  return tx.cache.instances.set(head.id, { ...packing, head, graph });
}

export async function findInstance(tx: Transaction, id: string): Promise<LoadedInstance | undefined> {
  const head = await tx.tables.heads.get(id);
  return head && loadInstance(tx, head);
}

/** The state alone, which needs no definition. */
export async function loadState(tx: Transaction, head: Head): Promise<State> {
  return (await loadPacking(tx, head)).state;
}

export function packedIn({ packed }: Head): PackedState {
  return JSON.parse(packed) as PackedState;
}

async function loadPacking(tx: Transaction, head: Head): Promise<Packing & { readonly state: State }> {
  const packed = packedIn(head);
  const numbers = chunkNumbers(packed);
  const parts = numbers.length > 0 ? await tx.tables.parts.getMany(numbers.map((n) => [head.id, n])) : [];
  return unpackState(packed, new Map(numbers.map((n, at) => [n, parts[at]])));
}

export interface Revision {
  readonly graph: Graph;
  readonly state: State;
  readonly custody: Custody;
  readonly number: number;
  readonly naming: Naming;
  readonly setAside?: number;
  readonly copy?: CopyMarks | undefined;
}

/** Writes the head, the chunks that differ from those of `before`, the listing and the counts. */
export function saveInstance(
  tx: Transaction,
  before: (Packing & { readonly head: Head }) | undefined,
  { graph, state, custody, number, naming, setAside = before?.head.setAside ?? 0, copy }: Revision,
): LoadedInstance {
  const { id } = state;
  const { heads, parts } = tx.tables;
  const { packed, chunks, written, dropped } = packState(state, before);
  const census = takeCensus(state, { packed, chunks });
  const head: Head = {
    id,
    number,
    revision: tx.newId(),
    summary: summariseInstance(graph, state, census, custody, naming, copy),
    keywords: naming.keywords,
    custody,
    setAside,
    ...(copy && { copy }),
    packed: JSON.stringify(packed),
    due: dueIn(state, census, custody.role === 'copy'),
  };
  tx.send(heads.put(head));
  for (const [n, chunk] of written) tx.send(parts.put(chunk, [id, n]));
  for (const n of dropped) tx.send(parts.delete([id, n]));
  updateListing(tx, before?.head, head);
  noteOccurrence(tx, state);
  tx.news.due = Math.min(tx.news.due, head.due ?? Infinity);
  tx.touch('instances');
  if (custody.team !== undefined) noteOwed(tx, head, state);
  // The counts that the list of workflows shows have moved.
  if (before?.head.summary.status !== state.status) tx.touch('workflows', 'storage');
  return tx.cache.instances.set(id, { packed, chunks, head, graph, state });
}
