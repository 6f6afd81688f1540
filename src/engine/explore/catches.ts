// The interruptions that can happen in a state.
import { syntaxOf } from '../../expression/index.js';
import type { Json } from '../../expression/json.js';
import { reach } from '../../workflow/collections.js';
import type { Graph, GraphEdge, GraphNode } from '../../workflow/graph/graph.js';
import { oncePer } from '../../workflow/once.js';
import { readLiteral } from '../../workflow/source.js';
import type { State, Token } from '../state.js';

export interface OpenCatch {
  /** The visit of the step that has the edge. For a for-each step, that of the whole. */
  readonly token: Token;
  readonly edge: GraphEdge;
}

export function openCatches(graph: Graph, state: State): OpenCatch[] {
  return [...(state.containers ?? []), ...state.activeBranches].flatMap((token) => {
    const node = graph.nodes.get(token.nodeId);
    const isItem = node?.forEach && token.awaits !== 'items';
    return node && !isItem ? node.catches.map((edge) => ({ token, edge })) : [];
  });
}

/** The step and the subflows around it, innermost first. */
export function stepsAround(node: GraphNode): GraphNode[] {
  return [...reach([node], ({ parent }) => (parent ? [parent] : []))];
}

/** Whether a path would take the failure of this step. */
export function catchesAnyError(node: GraphNode): boolean {
  return stepsAround(node).some(({ catches }) => catches.some(({ def }) => def.on?.error === '*'));
}

/** The types of the events that the workflow sends to itself. */
export const signalledIn = oncePer((graph: Graph): ReadonlySet<Json | undefined> => {
  const types = [...graph.nodes.values()].flatMap(
    ({ def }) => (def.type === 'action' && def.config?.actionType === 'signal' && def.config.inputs?.['type']) || [],
  );
  const terms = types.flatMap((type) => (typeof type === 'string' && syntaxOf(type)) || []);
  return new Set(terms.map(readLiteral));
});
