// The checks for whoever writes a workflow. They never stop one from loading or running, so that a stored workflow
// and its instances outlive every check that is added here.
import { Survey } from '../checks/survey.js';
import { checkOptions } from '../fields/check-options.js';
import type { Problem, Workflow } from '../format.js';
import type { GraphNode } from '../graph/graph.js';
import { declaredFields } from '../reading.js';
import { checkAnswerOrder } from './answer-order.js';
import { checkDeadPaths } from './dead-paths.js';
import { checkExpressions } from './expressions.js';
import { checkVoters } from './voters.js';
import { withWaysBack } from './ways-back.js';

/** Apitomy only warns of these, though a half-written expression is never what its author meant. */
const UNREADABLE = new Set(['INVALID_CONDITION', 'INVALID_TASK_TITLE_EXPRESSION']);

/**
 * Adds to the `problems` of a well-shaped workflow. A strict review takes the workflow to get its values through its
 * own fields alone, as it does in the app; otherwise a program may pass keys that nothing declares.
 */
export function review(
  workflow: Workflow,
  nodes: readonly GraphNode[],
  problems: readonly Problem[],
  isStrict: boolean,
): Problem[] {
  const survey = new Survey(workflow);
  checkExpressions(survey, isStrict);
  for (const node of survey.nodes.values()) survey.node(node).include(declaredFields(node).flatMap(checkOptions));
  checkDeadPaths(survey);
  if (isStrict) {
    checkAnswerOrder(survey, nodes);
    checkVoters(survey, nodes);
  }
  const raised = problems.map(
    (problem): Problem => (isStrict && UNREADABLE.has(problem.code) ? { ...problem, severity: 'error' } : problem),
  );
  return [...withWaysBack(raised, nodes), ...survey.problems];
}
