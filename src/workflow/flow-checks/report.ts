import type { Ends } from '../../messages/en/problems/parts.js';
import type { Problem } from '../format.js';
import type { GraphEdge, GraphNode } from '../graph/graph.js';
import { clip, type Finding, findingAbout } from '../report.js';

/** The step's name, as a message quotes it. */
export function named(node: GraphNode): string {
  return clip(node.name);
}

export function endsOf({ source, target }: GraphEdge): Ends {
  return { from: named(source), to: named(target) };
}

export function errorAt(node: GraphNode, code: string, ...finding: Finding): Problem {
  return { severity: 'error', code, message: findingAbout({ step: named(node) }, ...finding), nodeId: node.id };
}

export function warningAt(node: GraphNode, code: string, ...finding: Finding): Problem {
  return { ...errorAt(node, code, ...finding), severity: 'warning' };
}
