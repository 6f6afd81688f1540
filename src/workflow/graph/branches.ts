// How branches are named, and how many of them can still come to a join.
import { dominates, type GraphEdge, type GraphNode, isTimed, type Join } from './graph.js';
import { oncePer } from '../once.js';
import { within } from './analysis-budget.js';

/** The split edges that a token took since the join's split. */
export type Branch = readonly GraphEdge[];

/** A token at a node, or an inner join about to send one from its node. */
export interface Prospect {
  readonly node: GraphNode;
  readonly branch: Branch;
  /** For a token inside a timed step: those of its `sides` that can still send a branch. */
  readonly timers?: readonly GraphEdge[] | undefined;
}

/** What an inner join of the same split is called: its first edge twice, which no path can be. */
export function joinedBranch(firstFeeder: GraphEdge | undefined): Branch {
  return firstFeeder ? [firstFeeder, firstFeeder] : [];
}

/** Equal for tokens of one branch. A timed step's choice is one branch, whichever way it goes. */
export function branchKey(branch: Branch): string {
  let key = '';
  for (const edge of branch) {
    const isChoice = !edge.isSide && !edge.source.takesAll && !(edge === branch[0] && edge === branch[1]);
    const part = isChoice ? `at ${edge.source.index}` : `${edge.order}`;
    key = key === '' ? part : `${key},${part}`;
  }
  return key;
}

/** The order in which the split edges are drawn: by priority, then declaration. */
export function compareBranches(a: Branch, b: Branch): number {
  for (const [i, edge] of a.entries()) {
    const difference = edge.order - (b[i]?.order ?? -1);
    if (difference !== 0) return difference;
  }
  return a.length - b.length;
}

/**
 * Whether the branches in `counted` (by key) and those that the prospects can bring make `needed`.
 * Two bounds must both allow it. Counting tokens knows that a choice goes one way, but not that two
 * tokens can be one branch; listing names knows the reverse. Neither is ever too low.
 */
export function canBring(join: Join, prospects: readonly Prospect[], counted: readonly string[], needed: number) {
  const most = mostTokens(join);
  const tokens = prospects.reduce((sum, { node, timers }) => sum + tokensFrom(join, node, most, timers), 0);
  return counted.length + tokens >= needed && canName(join, prospects, new Set(counted), needed);
}

function innerServedBy(join: Join, node: GraphNode): Join[] {
  return node.serves.filter((inner) => inner.node.joinsAhead.includes(join));
}

type Counts = ReadonlyMap<GraphNode, number>;

function tokensFrom(join: Join, node: GraphNode, most: Counts, timers?: readonly GraphEdge[]): number {
  const along = (edge: GraphEdge | undefined) => (edge?.joinsAhead.includes(join) ? (most.get(edge.target) ?? 0) : 0);
  let together = 0;
  let instead = node.exits.reduce((highest, exit) => Math.max(highest, along(exit)), 0);
  for (const flow of node.flows) {
    if (node.takesAll && !flow.def.isDefault) together += along(flow);
    else instead = Math.max(instead, along(flow));
  }
  // Inside a timed step its inner joins are open, and are prospects themselves.
  const joined = (timers ? [] : innerServedBy(join, node)).reduce((sum, inner) => sum + (most.get(inner.node) ?? 0), 0);
  // A timer can feed an inner join whichever way the step itself goes.
  let sent = isTimed(node) ? joined + Math.max(together, instead) : Math.max(joined + together, instead);
  for (const edge of timers ?? node.sides) {
    if (along(edge) > 0) sent += edge.repeats ? Infinity : along(edge);
  }
  return sent;
}

/** Counts settle in one sweep plus one per nested loop, unless a loop multiplies tokens. */
const SWEEPS = 8;

/** For each node on the way, the most tokens that one token there can turn into. */
const mostTokens = oncePer((join: Join): Counts => {
  const most = new Map([[join.node, 1]]);
  const nodes = join.region.toSorted((a, b) => a.finished - b.finished);
  for (let sweep = 0, changed = true; changed; sweep++) {
    changed = false;
    for (const node of nodes) {
      const tokens = sweep < 2 * SWEEPS ? tokensFrom(join, node, most) : Infinity;
      if (tokens <= (most.get(node) ?? 0)) continue;
      most.set(node, sweep < SWEEPS ? tokens : Infinity);
      changed = true;
    }
  }
  return most;
});

function canName(join: Join, prospects: readonly Prospect[], names: Set<string>, needed: number): boolean {
  const stack = [...prospects];
  const seen = new Set<string>();
  const enter = (node: GraphNode, path: Branch) => {
    // A token that returns to a split has left that pass, and the passes inside it.
    const left = node.opensPass && node !== join.node ? path.findIndex((edge) => dominates(node, edge.source)) : -1;
    const branch = left < 0 ? path : path.slice(0, left);
    const key = branchKey(branch);
    if (node === join.node) names.add(key);
    else if (!seen.has(`${node.index}:${key}`)) {
      seen.add(`${node.index}:${key}`);
      stack.push({ node, branch });
    }
  };

  const found = within(20_000 + 50 * join.region.length, (budget) => {
    for (let next = stack.pop(); next && names.size < needed; next = stack.pop()) {
      const { node, branch, timers } = next;
      budget.spend(1 + branch.length);
      const naming = node === join.split || join.forks.has(node);
      for (const edge of node.outgoing) {
        if (!edge.joinsAhead.includes(join) || (timers && edge.isSide && !timers.includes(edge))) continue;
        enter(edge.target, naming ? [...branch, edge] : branch);
      }
      for (const inner of timers ? [] : innerServedBy(join, node)) {
        enter(inner.node, node === join.split ? joinedBranch(inner.feeders[0]) : branch);
      }
    }
    return names.size >= needed;
  });
  return found ?? true;
}
