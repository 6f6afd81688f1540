import type { Problem } from '../format.js';
import { type GraphEdge, type GraphNode, quoted } from '../graph/graph.js';

export function errorAt(node: GraphNode, code: string, message: string): Problem {
  return { severity: 'error', code, message, nodeId: node.id };
}

export function warningAt(node: GraphNode, code: string, message: string): Problem {
  return { severity: 'warning', code, message, nodeId: node.id };
}

export function edgeInWords(edge: GraphEdge): string {
  return `the path from ${quoted(edge.source)} to ${quoted(edge.target)}`;
}
