import type { Problem } from '../format.js';
import type { GraphEdge, GraphNode } from '../graph/graph.js';

export function errorAt(node: GraphNode, code: string, message: string): Problem {
  return { severity: 'error', code, message, nodeId: node.id };
}

export function warningAt(node: GraphNode, code: string, message: string): Problem {
  return { severity: 'warning', code, message, nodeId: node.id };
}

export function edgeInWords(edge: GraphEdge): string {
  return `the edge from “${edge.source.name}” to “${edge.target.name}”`;
}
