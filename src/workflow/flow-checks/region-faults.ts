import type { GraphEdge, GraphNode } from '../graph/graph.js';
import type { AnalysisBudget } from '../graph/analysis-budget.js';

/** The first example of each way in which the region between a fork and a join is not structured. */
export interface RegionFaults {
  /** A branch does not get to the join at all. */
  misses?: true;
  end?: GraphNode;
  cycle?: GraphEdge;
  /** The first edge of a branch that lacks exactly one edge of its own into the join. */
  unbalanced?: GraphEdge;
  shared?: GraphNode;
  intruder?: GraphEdge | undefined;
}

/** Walks each branch once. `closed` maps inner forks known to be structured to their joins. */
export function findRegionFaults(
  fork: GraphNode,
  join: GraphNode,
  closed: ReadonlyMap<GraphNode, GraphNode>,
  budget: AnalysisBudget,
): RegionFaults {
  const faults: RegionFaults = {};
  /** Each node's branch, named by its first edge. */
  const owners = new Map<GraphNode, GraphEdge>();
  const walked = new Set<GraphEdge>();
  const innerJoins = new Set<GraphNode>();
  const arriving = new Set<GraphEdge>();

  for (const branch of fork.flows) {
    let exits = 0;
    let sharesExit = false;
    const edges = [branch];
    const visit = (node: GraphNode) => {
      const owner = owners.get(node);
      if (owner && owner !== branch) {
        faults.shared ??= node;
        sharesExit ||= arriving.has(owner);
      }
      if (owner) return;
      for (let at: GraphNode | undefined = node; at && !owners.has(at); ) {
        owners.set(at, branch);
        if (at.def.type === 'end') faults.end ??= at;
        const innerJoin = closed.get(at);
        const skips: boolean = innerJoin !== undefined && innerJoin !== join;
        if (innerJoin && skips) innerJoins.add(innerJoin);
        else for (const flow of at.flows) edges.push(flow);
        for (const exit of at.exits) edges.push(exit);
        at = skips ? innerJoin : undefined;
      }
    };
    for (const edge of edges) {
      budget.spend();
      walked.add(edge);
      if (edge.target === join) exits++;
      else if (edge.target === fork) faults.cycle ??= edge;
      else visit(edge.target);
    }
    if (exits > 0 || sharesExit) arriving.add(branch);
    else faults.misses = true;
    if (exits !== 1 || sharesExit) faults.unbalanced ??= branch;
  }

  /** A timer's branch is no part of the structure, and may rejoin the branch that it came from. */
  const comesFromTimer = (edge: GraphEdge) => {
    let above: GraphNode | undefined = edge.source;
    for (; above && above !== fork && !owners.has(above); above = above.dominator) budget.spend();
    return above !== undefined && edge.target !== join && owners.get(above) === owners.get(edge.target);
  };
  for (const node of [...owners.keys(), join]) {
    if (innerJoins.has(node) || (node !== join && node.def.type === 'end')) continue;
    faults.intruder ??= node.incoming.find((edge) => !walked.has(edge) && !comesFromTimer(edge));
  }
  return faults;
}
