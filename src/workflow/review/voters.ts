import { ExpressionError, keysRead, testCondition } from '../../expression/index.js';
import { answersOf, keysReadBy } from '../answers.js';
import type { Checker } from '../checks/checker.js';
import { readRule, writeRule } from '../clauses.js';
import { reach } from '../collections.js';
import type { GraphNode, Join } from '../graph/graph.js';
import { type AnalysisBudget, within } from '../graph/analysis-budget.js';
import { JOIN_KINDS } from '../join-kinds.js';
import { SEARCH_STEPS } from './budget.js';
import { withInner } from './neighbours.js';

/** Warns of a way into a vote on which nobody is asked what the vote tests, since it could only count as a no. */
export function checkVoters(checker: Checker, nodes: readonly GraphNode[]): void {
  within(SEARCH_STEPS, (budget) => {
    for (const node of nodes) {
      const { join, def } = node;
      if (hasSilentItems(node)) checker.node(def).warning('VOTE_NOT_ASKED', 'forEach.voteNotAsked');
      if (!join || !JOIN_KINDS[join.kind].takesVotes) continue;
      const tests = neededTests(join.settings.condition ?? '');
      for (const last of new Set(tests.flatMap((test) => silentWays(join, test, budget)))) {
        checker.node(def).warning('VOTE_NOT_ASKED', 'parallel.voteNotAsked', { step: checker.named(last.id) });
      }
    }
  });
}

function hasSilentItems(node: GraphNode): boolean {
  const { forEach } = node;
  if (!forEach || !JOIN_KINDS[forEach.kind].takesVotes) return false;
  const condition = forEach.settings.condition ?? '';
  const read = keysRead(condition, 'branch');
  const saved = withInner(node).flatMap(({ def }) => answersOf(def));
  return read.length > 0 && !saved.some(({ key }) => read.includes(key)) && !countsSilence(condition);
}

/** The condition and, if it is a run of "and", each of its tests of the branch's own answers. A yes must pass all. */
function neededTests(condition: string): string[] {
  const clauses = readRule(condition)?.clauses ?? [];
  if (clauses.length < 2 || clauses.slice(1).some(({ joiner }) => joiner !== '&&')) return [condition];
  const tests = clauses.map((clause) => writeRule({ clauses: [clause], outer: '&&' }));
  return [condition, ...tests.filter((test) => keysRead(test, 'branch').length > 0)];
}

/** The last step of each way into the join on which nothing that the test reads is asked. */
function silentWays(join: Join, test: string, budget: AnalysisBudget): GraphNode[] {
  const keys = new Set(keysReadBy({ text: test }));
  if (keys.size === 0 || countsSilence(test)) return [];
  const asks = (node: GraphNode) => withInner(node).some(({ def }) => answersOf(def).some(({ key }) => keys.has(key)));
  const before = (node: GraphNode) => node.incoming.map(({ source }) => source).filter((at) => at !== join.split);
  const lasts = [...new Set(before(join.node))];
  const silent = lasts.filter((last) => {
    const way = reach([last], before);
    budget.spend(way.size);
    return ![...way].some(asks);
  });
  // Where nobody at all is asked, the answer is missing or comes from before the vote.
  return silent.length === join.node.incoming.length ? [] : silent;
}

/** Under a condition such as "nobody objects", a way that saves nothing is a yes. */
function countsSilence(condition: string): boolean {
  try {
    return testCondition(condition, { context: {}, branch: {} });
  } catch (error) {
    if (error instanceof ExpressionError) return false;
    throw error;
  }
}
