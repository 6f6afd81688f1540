// What comes before and after a node, across the borders of drawn subflows, which share their answers.
import type { Body, GraphEdge, GraphNode } from '../graph/graph.js';

export function drawnBody({ body }: GraphNode): Body | undefined {
  return body?.called ? undefined : body;
}

/** The subflow around a node counts as after it, since its edges are taken from there. */
export function nodesAfter(node: GraphNode, follows: (edge: GraphEdge) => boolean = () => true): GraphNode[] {
  const targets = node.outgoing.filter(follows).map(({ target }) => target);
  return [
    ...targets,
    ...targets.flatMap((target) => drawnBody(target)?.start ?? []),
    ...(node.parent ? [node.parent] : []),
  ];
}

export function nodesBefore(node: GraphNode): GraphNode[] {
  const { incoming } = node.def.type === 'start' && node.parent ? node.parent : node;
  return incoming.flatMap(({ source }) => withInner(source));
}

/** The node, and all that is drawn inside it. */
export function withInner(node: GraphNode): GraphNode[] {
  return [node, ...(drawnBody(node)?.nodes.flatMap(withInner) ?? [])];
}
