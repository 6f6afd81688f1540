// A path that goes back from inside a parallel branch starts a new round while the other branches of the old one run on.
import { reach } from '../collections.js';
import { endsOf, named, warningAt } from '../flow-checks/report.js';
import type { Problem } from '../format.js';
import { dominates, type GraphEdge, type GraphNode, type Join } from '../graph/graph.js';
import { reaches } from '../graph/joins-ahead.js';
import { type AnalysisBudget, within } from '../graph/analysis-budget.js';
import { findingAbout } from '../report.js';
import { SEARCH_STEPS } from './budget.js';

const STALL = 'WAIT_ALL_MAY_STALL';

/** Adds a warning for each such path, and takes back the advice to stop waiting for its branch. */
export function withWaysBack(problems: readonly Problem[], nodes: readonly GraphNode[]): Problem[] {
  const found = new Map<GraphEdge, Problem>();
  const stalls = new Map<string | undefined, Problem>();
  within(SEARCH_STEPS, (budget) => {
    for (const { join } of nodes) {
      if (!join?.split.takesAll || join.inferred) continue;
      const names = { join: named(join.node), split: named(join.split) };
      for (const edge of waysBack(join, budget)) {
        const path = endsOf(edge);
        const message = findingAbout(path, 'parallel.goesBack', names);
        found.set(edge, { severity: 'warning', code: 'BRANCH_LEADS_BACK', message, edgeId: edge.id });
        stalls.set(join.node.id, warningAt(join.node, STALL, 'stall.pathGoesBack', { join: names.join, path }));
      }
    }
  });
  const reworded = problems.map((problem) => (problem.code === STALL && stalls.get(problem.nodeId)) || problem);
  return [...reworded, ...found.values()];
}

function waysBack(join: Join, budget: AnalysisBudget): GraphEdge[] {
  const { split } = join;
  const isBefore = (node: GraphNode) => dominates(node, split);
  const closesRound = (node: GraphNode) => node.join !== undefined && isBefore(node.join.split);
  const onward = (node: GraphNode) =>
    isBefore(node) || closesRound(node) ? [] : node.outgoing.map(({ target }) => target);
  const leaving = join.region.flatMap(({ outgoing }) => outgoing).filter((edge) => !reaches(edge.joinsAhead, join));
  return leaving.filter(({ isSide, target }) => {
    const reached = reach(isSide ? [] : [target], onward);
    budget.spend(reached.size);
    return [...reached].some(isBefore);
  });
}
