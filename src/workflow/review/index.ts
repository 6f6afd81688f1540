// The checks for whoever writes a workflow. They never stop one from loading or running, so that a stored workflow
// and its instances outlive every check that is added here, and the engine's worker need not load them.
import { errorsInCalled } from '../called-problems.js';
import { Checker } from '../checks/checker.js';
import type { Inspection } from '../compile.js';
import { checkOptions } from '../fields/check-options.js';
import type { Problem, Workflow } from '../format.js';
import type { GraphNode } from '../graph/graph.js';
import { declaredFields } from '../reading.js';
import { checkAnswerOrder } from './answer-order.js';
import { checkAutomatedCycles } from './cycles.js';
import { checkDeadPaths } from './dead-paths.js';
import { checkExpressions } from './expressions.js';
import { checkRouting } from './routing.js';
import { checkCallInputs, checkErrorEdges } from './scopes.js';
import { checkStall } from './stalls.js';
import { checkTranslations } from './translations.js';
import { checkTwinReceivers } from './twin-receivers.js';
import { checkVoters } from './voters.js';
import { withWaysBack } from './ways-back.js';
import { checkWriteConflicts } from './write-conflicts.js';

/** Apitomy only warns of these, though a half-written expression is never what its author meant. */
const UNREADABLE = new Set(['INVALID_CONDITION', 'INVALID_TASK_TITLE_EXPRESSION']);

/** The warnings that Apitomy gives about how a workflow's steps lead to each other. */
export function reviewRoutes(workflow: Workflow): Problem[] {
  const checker = new Checker(workflow);
  checkRouting(checker);
  checkTwinReceivers(checker);
  checkAutomatedCycles(checker);
  return checker.problems;
}

/**
 * Adds to the problems that an inspection found. A strict review takes the workflow to get its values through its
 * own fields alone, as it does in the app; otherwise a program may pass keys that nothing declares.
 */
export function review({ workflow, indexed, flow, problems }: Inspection, isStrict: boolean): Problem[] {
  if (!workflow) return problems;
  const isOwn = (node: GraphNode) => node.prefix === '';
  const nodes = [...(indexed?.nodes.values() ?? [])].filter(isOwn);
  const stalls = flow?.soundJoins.flatMap((join) => (isOwn(join.node) && checkStall(join)) || []) ?? [];
  const conflicts = flow?.splits.length
    ? checkWriteConflicts(nodes, flow.splits.filter(isOwn), flow.postDominators)
    : [];
  const general = [...problems, ...reviewRoutes(workflow), ...stalls, ...conflicts].map(
    (problem): Problem => (isStrict && UNREADABLE.has(problem.code) ? { ...problem, severity: 'error' } : problem),
  );

  const checker = checkAnswers(workflow, workflow, isStrict);
  checkDeadPaths(checker);
  checkErrorEdges(checker);
  if (isStrict) {
    checkAnswerOrder(checker, nodes);
    checkVoters(checker, nodes);
  }
  const inCalled = errorsInCalled(
    workflow,
    (called) => checkAnswers(called, workflow, called.defaults?.freshRounds === true).problems,
  );
  const inTranslations = checkTranslations(workflow, (each) => checkAnswers(each, workflow, isStrict).problems);
  return [...withWaysBack(general, nodes), ...checker.problems, ...inCalled, ...inTranslations];
}

/** `root` is the workflow itself, or the one that carries it. */
function checkAnswers(workflow: Workflow, root: Workflow, isStrict: boolean): Checker {
  const checker = new Checker(workflow);
  checkExpressions(checker, root, isStrict);
  for (const node of checker.nodes.values()) {
    for (const field of declaredFields(node)) checkOptions(field, checker.node(node));
  }
  for (const edge of checker.edges) for (const field of edge.on?.outputs ?? []) checkOptions(field, checker.edge(edge));
  checkCallInputs(checker, root, isStrict);
  return checker;
}
