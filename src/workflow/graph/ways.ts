// Questions about where a token is heading, answered from the marks that `traceWay` left.
import { reach } from '../collections.js';
import { type GraphNode, isTimed, type Join } from './graph.js';
import { oncePer } from '../once.js';

/** Whether a token on its way to these joins can get to `join`, by itself or through an inner join. */
export function reaches(ways: readonly Join[], join: Join): boolean {
  if (ways.includes(join)) return true;
  const seen = new Set(ways);
  for (const inner of seen) {
    if (inner === join) return true;
    if (inner.rank < join.rank) for (const outer of inner.node.ways) seen.add(outer);
  }
  return false;
}

const innermost = oncePer((ways: readonly Join[]) => {
  const onward = (join: Join) => join.node.ways;
  const behind = reach(ways.flatMap(onward), onward);
  return ways.filter((join) => !behind.has(join));
});

/**
 * The joins that miss a token if it goes astray. A token that heads for an inner join may also be on
 * its way to the outer one, by a loop through the inner split; its fate is the inner join's business.
 */
export function owed(ways: readonly Join[]): readonly Join[] {
  return ways.length < 2 ? ways : innermost(ways);
}

const alongEdges = oncePer((step: GraphNode) => ({
  ways: [...new Set(step.outgoing.flatMap((edge) => edge.ways))],
  owed: [...new Set(step.outgoing.flatMap((edge) => owed(edge.ways)))],
}));

/** The joins that a token standing at the node is on its way to. At a timed step, its pass has begun. */
export function waysFrom(node: GraphNode): readonly Join[] {
  return isTimed(node) ? alongEdges(node).ways : node.ways;
}

export function owedFrom(node: GraphNode): readonly Join[] {
  return isTimed(node) ? alongEdges(node).owed : owed(node.ways);
}
