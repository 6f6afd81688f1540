// A fork that is not written down gets a wait_all join, provided that its region is structured.
import type { Problem } from '../format.js';
import { findPostDominators } from '../graph/dominance.js';
import type { GraphNode } from '../graph/graph.js';
import { placeJoin } from '../graph/joins.js';
import type { AnalysisBudget } from '../graph/analysis-budget.js';
import { declaredJoin, declaredSplit, isUnconditional } from '../reading.js';
import { findRegionFaults, type RegionFaults } from './region-faults.js';
import { endsOf, errorAt, named } from './report.js';

export function hasDeclaredJoin(node: GraphNode): boolean {
  return declaredJoin(node.def, node.incoming.length) !== undefined;
}

/**
 * Places the inferred joins and reports the six parallel errors. Returns the forks that were judged
 * here; any other inferred fork stands under a written join, and counts as a written split.
 */
export function inferJoins(nodes: readonly GraphNode[], problems: Problem[], budget: AnalysisBudget): Set<GraphNode> {
  const undeclared = nodes.filter((node) => node.flows.length > 1 && !declaredSplit(node.def));
  for (const node of undeclared) {
    if (node.takesAll || !node.flows.some((edge) => isUnconditional(edge.def))) continue;
    problems.push(errorAt(node, 'MIXED_FORK_EDGES', 'fork.mixed'));
  }

  // Inner forks go first, so that the walk of an outer one can step over their regions.
  const forks = undeclared.filter((node) => node.takesAll).toSorted((a, b) => b.first - a.first);
  const judged = new Set<GraphNode>();
  if (forks.length === 0) return judged;
  const postDominators = findPostDominators(nodes, false);
  const closed = new Map<GraphNode, GraphNode>();

  for (const fork of forks) {
    let join = postDominators.get(fork);
    if (join && hasDeclaredJoin(join)) continue;
    let faults = join && join !== fork ? findRegionFaults(fork, join, closed, budget) : undefined;
    if (!faults || faults.misses) {
      const met = nearestShared(fork, budget);
      join = met.node;
      if (join && hasDeclaredJoin(join)) continue;
      faults = join && findRegionFaults(fork, join, closed, budget);
      if (!faults) problems.push(noJoin(fork, met.end));
    }
    judged.add(fork);
    if (!join || !faults) continue;
    const found = problemsOf(fork, join, faults);
    problems.push(...found);
    if (found.length > 0) continue;
    closed.set(fork, join);
    if (join.dominator === fork) placeJoin(join, { kind: 'wait_all' }, true);
  }
  return judged;
}

/** Searches from all branches in step, so that the first node they have all seen is the nearest. */
function nearestShared(fork: GraphNode, budget: AnalysisBudget): { node?: GraphNode; end?: GraphNode | undefined } {
  const reachedBy = new Map<GraphNode, number>();
  let end: GraphNode | undefined;
  const queue = fork.flows.map(({ target }) => ({ node: target, seen: new Set([target]) }));
  for (const { node, seen } of queue) {
    if (node === fork) continue;
    const count = (reachedBy.get(node) ?? 0) + 1;
    if (count === fork.flows.length) return { node };
    reachedBy.set(node, count);
    if (node.def.type === 'end') end ??= node;
    budget.spend(4 * node.outgoing.length);
    for (const { isSide, target } of node.outgoing) {
      if (isSide || seen.has(target)) continue;
      seen.add(target);
      queue.push({ node: target, seen });
    }
  }
  return { end };
}

function noJoin(fork: GraphNode, end: GraphNode | undefined): Problem {
  return end
    ? errorAt(fork, 'PARALLEL_BRANCH_REACHES_END', 'fork.endsApart', { end: named(end) })
    : errorAt(fork, 'FORK_WITHOUT_JOIN', 'fork.neverMeets');
}

function problemsOf(fork: GraphNode, joinNode: GraphNode, faults: RegionFaults): Problem[] {
  const { end, cycle, unbalanced, shared, intruder } = faults;
  const join = named(joinNode);
  const crossing = 'CROSSING_PARALLEL_REGIONS';
  return [
    end && errorAt(fork, 'PARALLEL_BRANCH_REACHES_END', 'fork.branchEnds', { join, end: named(end) }),
    cycle && errorAt(fork, 'PARALLEL_REGION_CYCLE', 'fork.cycle', { join, path: endsOf(cycle) }),
    unbalanced && errorAt(fork, 'UNBALANCED_PARALLEL', 'fork.unbalanced', { join, branch: named(unbalanced.target) }),
    shared
      ? errorAt(fork, crossing, 'fork.sharedStep', { join, shared: named(shared) })
      : intruder && errorAt(fork, crossing, 'fork.enteredFromOutside', { join, path: endsOf(intruder) }),
  ].filter((problem) => problem !== undefined);
}
