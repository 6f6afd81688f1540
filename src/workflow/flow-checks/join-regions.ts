// A waiting join needs one split, one way per path, and a count that can be met.
import type { Problem } from '../format.js';
import { canBring } from '../graph/branches.js';
import { dominates, type GraphEdge, type GraphNode, isTimed, type Join } from '../graph/graph.js';
import { sharedInner } from '../graph/joins.js';
import type { AnalysisBudget } from '../graph/analysis-budget.js';
import { JOIN_KINDS } from '../join-kinds.js';
import { endsOf, errorAt, named } from './report.js';

/** The join's first fault, if any; the later checks mean little past it. */
export function checkJoin(join: Join, loops: boolean, budget: AnalysisBudget): Problem | undefined {
  return checkSplit(join, loops) ?? checkSharedSplit(join) ?? checkInnerRegions(join, budget) ?? checkCount(join);
}

function checkSplit(join: Join, loops: boolean): Problem | undefined {
  const { node, split } = join;
  const avoids = 'JOIN_PATH_AVOIDS_SPLIT';
  if (split.isSplit)
    return loops ? errorAt(node, avoids, 'region.loopAvoidsSplit', { split: named(split) }) : undefined;

  const unclosed = [...join.forks, ...join.region].find(
    (at) => at.isSplit && !dominates(node, at) && at.outgoing.some((edge) => edge.joinsAhead.includes(join)),
  );
  if (unclosed) return errorAt(node, avoids, 'region.pathAvoidsSplit', { split: named(unclosed), from: named(split) });
  return errorAt(node, 'JOIN_WITHOUT_SPLIT', 'region.noSplit', { split: named(split) });
}

/** One `branch`, or else the inner join's split, leads to the join both through the inner join and around it. */
function bypass({ node }: Join, inner: Join, branch?: GraphEdge): Problem {
  const code = 'JOIN_BYPASSES_INNER_JOIN';
  const names = { inner: named(inner.node), split: named(inner.split) };
  if (branch) return errorAt(node, code, 'region.branchBypasses', { ...names, branch: named(branch.target) });
  return errorAt(node, code, 'region.splitBypasses', names);
}

function checkSharedSplit(join: Join): Problem | undefined {
  const taken = new Set(join.entries);
  for (const inner of sharedInner(join)) {
    for (const edge of inner.feeders) {
      if (taken.has(edge)) return bypass(join, inner, edge);
      taken.add(edge);
    }
  }
  return undefined;
}

function checkInnerRegions(join: Join, budget: AnalysisBudget): Problem | undefined {
  const closing = new Map<GraphNode, Join>();
  for (const inner of join.inner) {
    if (inner.split === join.split || !inner.split.isSplit) continue;
    if (closing.has(inner.split)) return bypass(join, inner);
    closing.set(inner.split, inner);
  }
  for (const [split, inner] of closing) {
    // The timeout of an inferred fork leaves before its pass begins.
    const exits = inner.inferred && !isTimed(split) ? split.flows : split.outgoing;
    const around = new Set<GraphNode>();
    const follow = (edges: readonly GraphEdge[]) => {
      budget.spend(edges.length);
      for (const edge of edges) if (edge.target !== split && edge.joinsAhead.includes(join)) around.add(edge.target);
    };
    follow(exits);
    for (const node of around) {
      if (node === join.node) return bypass(join, inner);
      follow(node.outgoing);
      const next = closing.get(node);
      if (next) around.add(next.node);
    }
  }
  return undefined;
}

function checkCount(join: Join): Problem | undefined {
  const { node, split, kind, settings } = join;
  const reads = JOIN_KINDS[kind].settings;
  const { count } = settings;
  if (reads.includes('count') && typeof count === 'number') {
    if (canBring(join, [{ node: split, branch: [] }], [], count)) return undefined;
    return errorAt(node, 'JOIN_COUNT_UNREACHABLE', 'region.countUnreachable', { split: named(split), count });
  }
  if (!reads.includes('share')) return undefined;
  if (join.timer) return errorAt(node, 'QUORUM_SHARE_UNKNOWN', 'region.shareOfTimer', { path: endsOf(join.timer) });
  const [fork] = join.forks;
  return fork && errorAt(node, 'QUORUM_SHARE_UNKNOWN', 'region.shareOfSplit', { split: named(fork) });
}
