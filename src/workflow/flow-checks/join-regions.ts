// A waiting join needs one split, one way per path, and a count that can be met.
import type { Problem } from '../format.js';
import { canBring } from '../graph/branches.js';
import { dominates, type GraphEdge, type GraphNode, isTimed, type Join, quoted } from '../graph/graph.js';
import { sharedInner } from '../graph/joins.js';
import type { AnalysisBudget } from '../graph/analysis-budget.js';
import { continueTo, takeTo } from '../names.js';
import { edgeInWords, errorAt } from './report.js';

/** The join's first fault, if any; the later checks mean little past it. */
export function checkJoin(join: Join, loops: boolean, budget: AnalysisBudget): Problem | undefined {
  return checkSplit(join, loops) ?? checkSharedSplit(join) ?? checkInnerRegions(join, budget) ?? checkCount(join);
}

function checkSplit(join: Join, loops: boolean): Problem | undefined {
  const { node, split } = join;
  const avoids = (avoided: GraphNode, how: string) =>
    errorAt(
      node,
      'JOIN_PATH_AVOIDS_SPLIT',
      `${quoted(node)} waits for the branches of ${quoted(avoided)}, but ${how} without going through that split. Close the split with a join of its own, then let the other path meet it at a later step, and there set ${continueTo('immediate')}.`,
    );
  if (split.isSplit) return loops ? avoids(split, 'a loop from behind it comes back') : undefined;

  const unclosed = [...join.forks, ...join.region].find(
    (at) => at.isSplit && !dominates(node, at) && at.outgoing.some((edge) => edge.joinsAhead.includes(join)),
  );
  if (unclosed) return avoids(unclosed, `another path from ${quoted(split)} gets there`);
  return errorAt(
    node,
    'JOIN_WITHOUT_SPLIT',
    `${quoted(node)} waits for parallel branches, but the paths to it part at ${quoted(split)}, which takes only one of them. Set ${continueTo('immediate')}, or at ${quoted(split)} set ${takeTo('all')}.`,
  );
}

function bypass(join: Join, inner: Join, how: string): Problem {
  return errorAt(
    join.node,
    'JOIN_BYPASSES_INNER_JOIN',
    `${how} leads to ${quoted(join.node)} both through the join ${quoted(inner.node)} and around it. Give each path one way: lead it through ${quoted(inner.node)}, or branch off before ${quoted(inner.split)}.`,
  );
}

function checkSharedSplit(join: Join): Problem | undefined {
  const taken = new Set(join.entries);
  for (const inner of sharedInner(join)) {
    for (const edge of inner.feeders) {
      if (taken.has(edge)) return bypass(join, inner, `The branch to ${quoted(edge.target)}`);
      taken.add(edge);
    }
  }
  return undefined;
}

function checkInnerRegions(join: Join, budget: AnalysisBudget): Problem | undefined {
  const closing = new Map<GraphNode, Join>();
  for (const inner of join.inner) {
    if (inner.split === join.split || !inner.split.isSplit) continue;
    if (closing.has(inner.split)) return bypass(join, inner, quoted(inner.split));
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
      if (node === join.node) return bypass(join, inner, quoted(split));
      follow(node.outgoing);
      const next = closing.get(node);
      if (next) around.add(next.node);
    }
  }
  return undefined;
}

function checkCount(join: Join): Problem | undefined {
  const { node, split, kind, settings } = join;
  if (kind !== 'threshold' && kind !== 'quorum') return undefined;
  if (typeof settings.count === 'number') {
    if (canBring(join, [{ node: split, branch: [] }], new Set(), settings.count)) return undefined;
    return errorAt(
      node,
      'JOIN_COUNT_UNREACHABLE',
      `${quoted(node)} needs ${settings.count} branches, but ${quoted(split)} can never send it that many; an inner join’s branches count as one. Lower the count, or add branches.`,
    );
  }
  const [fork] = join.forks;
  const cause = join.timer ? `${edgeInWords(join.timer)} is a timer` : fork && `${quoted(fork)} splits again`;
  if (kind !== 'quorum' || !cause) return undefined;
  return errorAt(
    node,
    'QUORUM_SHARE_UNKNOWN',
    `${quoted(node)} needs a share of its branches, but their number is not known, because ${cause}. Join those branches first, or set “Enough is” to “A number of them”.`,
  );
}
