import { explore as search } from '../../src/engine/explore/explore.js';
import { wordProblem } from '../../src/messages/word-problem.js';

/** Explores a graph, and puts the facts of the outcome into English. */
export function explore(graph, options) {
  const { finding, untried, limits, states } = search(graph, options);
  const worded = (holder) => ({ ...holder, message: wordProblem(holder.message) });
  return {
    states,
    finding: finding && { ...worded(finding), steps: finding.steps.map(wordProblem) },
    untried: untried.map(worded),
    limits: limits.map(wordProblem),
  };
}
