import { findDominators } from './dominators.js';
import { type GraphEdge, type GraphNode, isReachable } from './graph.js';
import type { AnalysisBudget } from './analysis-budget.js';

/** Gives each reachable node its dominator and its range in the dominator tree, counting from `offset`. */
export function markDominators(start: GraphNode, offset: number): void {
  const found = findDominators(start, (node) => node.outgoing.map((edge) => edge.target));
  const sizes = new Map<GraphNode, number>();
  for (const { item, dominator } of found.toReversed()) {
    if (dominator) sizes.set(dominator, (sizes.get(dominator) ?? 1) + (sizes.get(item) ?? 1));
  }
  // While its children are placed, a node's `last` is the end of the range handed out so far.
  for (const { item, dominator, finished } of found) {
    item.dominator = dominator;
    item.finished = offset + finished;
    item.first = dominator ? dominator.last + 1 : offset;
    item.last = item.first;
    if (dominator) dominator.last += sizes.get(item) ?? 1;
  }
}

/** Stands for the moment when a step has finished in time, and so for its ordinary edges alone. */
interface Finished {
  readonly step: GraphNode;
}

/**
 * For each node, the nearest node that every path from its edges to an end goes through. The
 * node's own exits do not count, unless it has sides and they do.
 */
export function findPostDominators(nodes: readonly GraphNode[], sides: boolean): Map<GraphNode, GraphNode> {
  const finished = new Map<GraphNode, Finished>();
  for (const step of nodes)
    if (step.exits.length > 0 && !(sides && step.sides.length > 0)) finished.set(step, { step });
  const tail = (edge: GraphEdge) => (edge.isExit ? undefined : finished.get(edge.source)) ?? edge.source;

  const found = findDominators<GraphNode | Finished | 'exit'>('exit', (vertex) => {
    if (vertex === 'exit') return nodes.filter((node) => node.def.type === 'end');
    if ('step' in vertex) return [vertex.step];
    return vertex.incoming.filter((edge) => sides || !edge.isSide).map(tail);
  });

  const result = new Map<GraphNode, GraphNode>();
  for (const { item, dominator } of found) {
    if (item === 'exit' || !dominator || dominator === 'exit' || 'step' in dominator) continue;
    if ('step' in item) result.set(item.step, dominator);
    else if (!finished.has(item)) result.set(item, dominator);
  }
  return result;
}

/** For each node, where paths from it first leave the part that it dominates. End nodes are left out. */
export function findFrontiers(nodes: readonly GraphNode[], budget: AnalysisBudget): Map<GraphNode, GraphNode[]> {
  const frontiers = new Map<GraphNode, GraphNode[]>();
  for (const node of nodes) {
    if (node.incoming.length < 2 || node.def.type === 'end') continue;
    for (const { source } of node.incoming) {
      let runner = isReachable(source) ? source : undefined;
      for (; runner && runner !== node.dominator; runner = runner.dominator) {
        const frontier = frontiers.get(runner) ?? [];
        if (frontier.at(-1) === node) break;
        budget.spend();
        frontier.push(node);
        frontiers.set(runner, frontier);
      }
    }
  }
  return frontiers;
}
