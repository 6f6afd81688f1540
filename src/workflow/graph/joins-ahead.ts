// Questions about where a token is heading, answered from the marks that `traceRegion` left.
import { reach } from '../collections.js';
import { oncePer } from '../once.js';
import { type GraphNode, isTimed, type Join } from './graph.js';

/** Whether a token on its way to these joins can get to `join`, by itself or through an inner join. */
export function reaches(joinsAhead: readonly Join[], join: Join): boolean {
  if (joinsAhead.includes(join)) return true;
  const seen = new Set(joinsAhead);
  for (const inner of seen) {
    if (inner === join) return true;
    if (inner.rank < join.rank) for (const outer of inner.node.joinsAhead) seen.add(outer);
  }
  return false;
}

const innermost = oncePer((joinsAhead: readonly Join[]) => {
  const onward = (join: Join) => join.node.joinsAhead;
  const behind = reach(joinsAhead.flatMap(onward), onward);
  return joinsAhead.filter((join) => !behind.has(join));
});

/**
 * The joins that miss a token if it goes astray. A token that heads for an inner join may also be on
 * its way to the outer one, by a loop through the inner split; its fate is the inner join's business.
 */
export function nearestJoins(joinsAhead: readonly Join[]): readonly Join[] {
  return joinsAhead.length < 2 ? joinsAhead : innermost(joinsAhead);
}

const alongEdges = oncePer((step: GraphNode) => ({
  joinsAhead: [...new Set(step.outgoing.flatMap((edge) => edge.joinsAhead))],
  nearestJoins: [...new Set(step.outgoing.flatMap((edge) => nearestJoins(edge.joinsAhead)))],
}));

/** The joins that a token standing at the node is on its way to. At a timed step, its pass has begun. */
export function joinsAheadOf(node: GraphNode): readonly Join[] {
  return isTimed(node) ? alongEdges(node).joinsAhead : node.joinsAhead;
}

export function nearestJoinsFrom(node: GraphNode): readonly Join[] {
  return isTimed(node) ? alongEdges(node).nearestJoins : nearestJoins(node.joinsAhead);
}
