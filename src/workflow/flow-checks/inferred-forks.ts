// A fork that is not written down gets a wait_all join, provided that its region is structured.
import type { Problem } from '../format.js';
import { findPostDominators } from '../graph/dominance.js';
import { type GraphNode, quoted } from '../graph/graph.js';
import { placeJoin } from '../graph/joins.js';
import type { AnalysisBudget } from '../graph/analysis-budget.js';
import { takeTo } from '../names.js';
import { declaredJoin, declaredSplit, isUnconditional } from '../reading.js';
import { type Survey, surveyRegion } from './region-survey.js';
import { edgeInWords, errorAt } from './report.js';

const WAY_OUT = `make it a split with a join of its own: set its ${takeTo('all')}, and choose how to “Continue” where its paths meet`;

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
    const message = `${quoted(node)} has a path that always applies beside one that does not, and does not say whether to take one or several. Give every path a test or mark it “Only if no other path applies”, or set ${takeTo('first')}, or ${WAY_OUT}.`;
    problems.push(errorAt(node, 'MIXED_FORK_EDGES', message));
  }

  // Inner forks go first, so that a survey can step over their regions.
  const forks = undeclared.filter((node) => node.takesAll).toSorted((a, b) => b.first - a.first);
  const judged = new Set<GraphNode>();
  if (forks.length === 0) return judged;
  const postDominators = findPostDominators(nodes, false);
  const closed = new Map<GraphNode, GraphNode>();

  for (const fork of forks) {
    let join = postDominators.get(fork);
    if (join && hasDeclaredJoin(join)) continue;
    let survey = join && join !== fork ? surveyRegion(fork, join, closed, budget) : undefined;
    if (!survey || survey.misses) {
      const met = nearestShared(fork, budget);
      join = met.node;
      if (join && hasDeclaredJoin(join)) continue;
      survey = join && surveyRegion(fork, join, closed, budget);
      if (!survey) problems.push(noJoin(fork, met.end));
    }
    judged.add(fork);
    if (!join || !survey) continue;
    const found = judge(fork, join, survey);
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
    for (const { def, target } of node.outgoing) {
      if (def.timer || seen.has(target)) continue;
      seen.add(target);
      queue.push({ node: target, seen });
    }
  }
  return { end };
}

function noJoin(fork: GraphNode, end: GraphNode | undefined): Problem {
  const never = `The parallel branches of ${quoted(fork)} never all meet`;
  const fix = `Lead them to one step, or ${WAY_OUT}.`;
  return end
    ? errorAt(fork, 'PARALLEL_BRANCH_REACHES_END', `${never}, and one ends at ${quoted(end)}. ${fix}`)
    : errorAt(fork, 'FORK_WITHOUT_JOIN', `${never}, and none reaches an end. ${fix}`);
}

function judge(fork: GraphNode, join: GraphNode, survey: Survey): Problem[] {
  const problems: Problem[] = [];
  const report = (code: string, fault: string, fix: string) => {
    const message = `${quoted(fork)} forks and ${quoted(join)} joins, but ${fault}. ${fix}, or ${WAY_OUT}.`;
    problems.push(errorAt(fork, code, message));
  };
  const { end, cycle, unbalanced, shared, intruder } = survey;
  if (end) {
    const fault = `a branch can end at ${quoted(end)} without passing the join`;
    report('PARALLEL_BRANCH_REACHES_END', fault, 'Lead that path to the join');
  }
  if (cycle) {
    const fault = `${edgeInWords(cycle)} returns to the fork before the join`;
    report('PARALLEL_REGION_CYCLE', fault, 'Loop back from behind the join');
  }
  if (unbalanced) {
    const fault = `the branch to ${quoted(unbalanced.target)} does not have exactly one path of its own into the join`;
    report('UNBALANCED_PARALLEL', fault, 'Merge each branch’s paths before the join');
  }
  if (shared) {
    report('CROSSING_PARALLEL_REGIONS', `two branches share ${quoted(shared)}`, 'Keep the branches apart');
  } else if (intruder) {
    const fault = `${edgeInWords(intruder)} comes in from outside`;
    report('CROSSING_PARALLEL_REGIONS', fault, 'Lead that path to the fork or to a step behind the join');
  }
  return problems;
}
