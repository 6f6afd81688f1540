// Finds what lies on the way to each waiting join.
import type { JoinSettings } from '../format.js';
import { isWaitingKind } from '../join-kinds.js';
import { type GraphEdge, type GraphNode, isReachable, type Join } from './graph.js';
import type { AnalysisBudget } from './analysis-budget.js';

/** Makes the node a waiting join, unless its kind does not wait or no token can get there. */
export function placeJoin(node: GraphNode, settings: JoinSettings, inferred: boolean): void {
  const { kind } = settings;
  const split = node.dominator;
  if (!isWaitingKind(kind) || !split) return;
  node.join = {
    node,
    split,
    kind,
    settings,
    inferred,
    region: [],
    inner: [],
    entries: [],
    feeders: [],
    forks: new Set(),
    timer: undefined,
    rank: -1,
  };
  split.serves.push(node.join);
  split.opensPass = true;
}

/**
 * Walks back from the join to its split. It steps over inner regions, from their join to their
 * split, which keeps nested regions linear and gives "an inner join stands in for its branches".
 * Returns whether the join lies on its own way.
 */
export function traceRegion(join: Join, budget: AnalysisBudget): boolean {
  let loops = false;
  const reach = (node: GraphNode) => {
    if (node === join.node) loops = true;
    else if (node !== join.split && node.joinsAhead.at(-1) !== join) {
      node.joinsAhead.push(join);
      join.region.push(node);
    }
  };
  const walkBack = (node: GraphNode) => {
    budget.spend(node.incoming.length);
    for (const edge of node.incoming) {
      if (!isReachable(edge.source)) continue;
      edge.joinsAhead.push(join);
      if (edge.isSide) join.timer ??= edge;
      if (edge.source === join.split) join.entries.push(edge);
      reach(edge.source);
    }
  };

  walkBack(join.node);
  for (const node of join.region) {
    if (node.join) {
      join.inner.push(node.join);
      reach(node.join.split);
    } else {
      walkBack(node);
    }
  }

  for (const node of join.region) {
    // A split that an inner join closes sends one branch, however many of its edges loop back to it.
    if (!node.isSplit || node.serves.some((inner) => inner.node.joinsAhead.at(-1) === join)) continue;
    budget.spend(node.outgoing.length);
    if (tokensSent(node, (edge) => edge.joinsAhead.at(-1) === join) < 2) continue;
    join.forks.add(node);
    node.opensPass = true;
  }
  return loops;
}

function tokensSent(split: GraphNode, leads: (edge: GraphEdge) => boolean): number {
  const flows = split.flows.filter(leads).length;
  const exit = split.exits.some(leads) ? 1 : 0;
  return split.sides.filter(leads).length + Math.max(split.takesAll ? flows : Math.min(flows, 1), exit);
}

/** Ranks joins, inner ones first, and finds their feeders. Joins that wait for each other stay unranked. */
export function rankJoins(joins: readonly Join[], budget: AnalysisBudget): void {
  const unranked = new Map(joins.map((join) => [join, join.inner.length]));
  const ready = joins.filter((join) => join.inner.length === 0);
  for (const [rank, join] of ready.entries()) {
    join.rank = rank;
    const feeders = new Set([...join.entries, ...sharedInner(join).flatMap((inner) => inner.feeders)]);
    budget.spend(feeders.size);
    join.feeders = [...feeders].toSorted((a, b) => a.order - b.order);
    for (const outer of join.node.joinsAhead) {
      const left = (unranked.get(outer) ?? 0) - 1;
      unranked.set(outer, left);
      if (left === 0) ready.push(outer);
    }
  }
}

/** The inner joins that close part of the join's own split. */
export function sharedInner(join: Join): Join[] {
  return join.inner.filter((inner) => inner.split === join.split);
}
