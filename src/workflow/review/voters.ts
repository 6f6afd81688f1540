import { ExpressionError, testCondition } from '../../expression/index.js';
import { answersOf, keysReadBy } from '../answers.js';
import type { Survey } from '../checks/survey.js';
import { reach } from '../collections.js';
import type { GraphNode } from '../graph/graph.js';
import { within } from '../graph/analysis-budget.js';
import { JOIN_KINDS } from '../join-kinds.js';
import type { Optional } from '../optional.js';
import { SEARCH_STEPS } from './budget.js';

/** Warns of a way into a vote on which nobody is asked what the vote tests, since it could only count as a no. */
export function checkVoters(survey: Survey, nodes: readonly GraphNode[]): void {
  within(SEARCH_STEPS, (budget) => {
    for (const { join, def, incoming } of nodes) {
      if (!join || !JOIN_KINDS[join.kind].takesVotes) continue;
      const keys = new Set(keysReadBy({ text: join.settings.condition ?? '' }));
      if (keys.size === 0 || countsSilence(join.settings.condition)) continue;
      const asks = (node: GraphNode) => answersOf(node.def).some(({ key }) => keys.has(key));
      const before = (node: GraphNode) => node.incoming.map(({ source }) => source).filter((at) => at !== join.split);
      const lasts = [...new Set(before(join.node))];
      const silent = lasts.filter((last) => {
        const way = reach([last], before);
        budget.spend(way.size);
        return ![...way].some(asks);
      });
      // Where nobody at all is asked, the answer is missing or comes from before the vote.
      if (silent.length === incoming.length) continue;
      for (const last of silent) {
        survey.node(def).warning('VOTE_NOT_ASKED', 'parallel.voteNotAsked', { step: survey.named(last.id) });
      }
    }
  });
}

/** Under a condition such as "nobody objects", a way that saves nothing is a yes. */
function countsSilence(condition: Optional<string>): boolean {
  try {
    return testCondition(condition, { context: {}, branch: {} });
  } catch (error) {
    if (error instanceof ExpressionError) return false;
    throw error;
  }
}
