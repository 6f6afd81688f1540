// Where two branches meet, the workflow must say whether the node waits or runs twice.
import type { Problem } from '../format.js';
import { findFrontiers } from '../graph/dominance.js';
import { findDominators } from '../graph/dominators.js';
import { dominates, type GraphEdge, type GraphNode, isTimed } from '../graph/graph.js';
import type { AnalysisBudget } from '../graph/analysis-budget.js';
import { hasDeclaredJoin } from './inferred-forks.js';
import { errorAt, named } from './report.js';

/** The edges by which one token may leave the split. */
type Exits = readonly GraphEdge[];

export function checkMeetings(
  nodes: readonly GraphNode[],
  splits: readonly GraphNode[],
  inferred: ReadonlySet<GraphNode>,
  postDominators: ReadonlyMap<GraphNode, GraphNode>,
  budget: AnalysisBudget,
): Problem[] {
  const frontiers = findFrontiers(nodes, budget);
  const found = new Map<GraphNode, Problem>();

  // A node is a first meeting if two branches get there by paths with no node in common: then, seen
  // from the split, nothing dominates it. Only frontiers can be such nodes, so the search hops along them.
  const findMeetings = (split: GraphNode, branches: readonly Exits[]) => {
    const isDeadEnd = ({ target }: GraphEdge) =>
      target.def.type === 'end' || (target.incoming.length === 1 && !frontiers.has(target));
    const live = branches.filter((exits) => !exits.every(isDeadEnd));
    if (live.length < 2) return;
    const targets = (edges: Exits) => edges.map((edge) => edge.target);
    const onward = (vertex: GraphNode | Exits) => {
      if (!('def' in vertex)) return targets(vertex);
      if (vertex === postDominators.get(split)) return [];
      return dominates(vertex, split) ? targets(vertex.outgoing) : (frontiers.get(vertex) ?? []);
    };
    const reached = findDominators<GraphNode | Exits>(split, (vertex) => {
      if (vertex === split) return live;
      const next = onward(vertex).filter((node) => node !== split && node.def.type !== 'end');
      budget.spend(4 * next.length);
      return next;
    });
    for (const { item, dominator } of reached) {
      if (dominator !== split || !('def' in item) || hasDeclaredJoin(item) || found.has(item)) continue;
      found.set(item, errorAt(item, 'JOIN_NOT_DECLARED', 'region.undeclaredJoin', { split: named(split) }));
    }
  };

  const each = (edges: Exits) => edges.map((edge) => [edge]);
  for (const split of splits) {
    if (split.takesAll && !inferred.has(split)) findMeetings(split, each(split.flows));
    if (isTimed(split)) findMeetings(split, [...each(split.sides), split.outgoing.filter((edge) => !edge.isSide)]);
  }
  return [...found.values()];
}
