// Remembers which step last wrote each key, in workflows where a step can run again in a later round.
import { getOwn, type JsonObject } from '../../expression/json.js';
import { append } from '../../workflow/collections.js';
import { keyOf } from '../../workflow/fields/field.js';
import { keysWritten } from '../../workflow/flow-checks/context-keys.js';
import type { Graph, GraphNode } from '../../workflow/graph/graph.js';
import { repeatableNodes } from '../../workflow/graph/rounds.js';
import { oncePer } from '../../workflow/once.js';
import type { State, Write } from '../state.js';

/** By key. */
export type Writes = Map<string, Write>;

/** The steps that declare each key. */
export const declaredWriters = oncePer((graph: Graph): ReadonlyMap<string, readonly GraphNode[]> => {
  const writers = new Map<string, GraphNode[]>();
  for (const node of graph.nodes.values()) {
    const keys = node === graph.start ? node.fields.map(keyOf) : keysWritten(node);
    for (const key of new Set(keys)) append(writers, key, node);
  }
  return writers;
});

/** Gives nothing for a workflow in which no step can run twice. */
export function readWrites(graph: Graph, { writes, context }: State): Writes | undefined {
  const repeatable = repeatableNodes(graph);
  if (repeatable.size === 0) return undefined;
  if (writes) return new Map(writes.map((write) => [write.key, write]));
  // A state from version 0.1 or from Apitomy Flow has no such list. A key that one step declares is that step's.
  const known: Writes = new Map();
  for (const key of Object.keys(context)) {
    const [node, another] = declaredWriters(graph).get(key) ?? [];
    if (node && !another && repeatable.has(node)) known.set(key, { key, nodeId: node.id, seq: 0 });
  }
  return known;
}

interface Writing {
  readonly graph: Graph;
  readonly context: JsonObject;
  readonly writes: Writes | undefined;
}

/** Call it before the output is merged into the context. `seq` is the history entry of the step's visit. */
export function recordWrites(
  { graph, context, writes }: Writing,
  node: GraphNode,
  seq: number,
  output: JsonObject,
): void {
  if (!writes) return;
  const repeats = repeatableNodes(graph).has(node);
  for (const key of Object.keys(output)) {
    const before = writes.get(key);
    const corrects = before ? before.corrects : (getOwn(context, key) ?? null) !== null;
    if (repeats) writes.set(key, { key, nodeId: node.id, seq, ...(corrects && { corrects: true }) });
    else writes.delete(key);
  }
}
