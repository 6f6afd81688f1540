import type { Problem, TaskConfig, Workflow } from '../format.js';
import { configOf, descriptorOf } from '../node-types/index.js';
import { isWaitingStep } from '../reading.js';
import type { Report } from '../report.js';
import { checkConnectivity } from './connectivity.js';
import { checkJoinSettings } from './join-settings.js';
import { checkRetries } from './retry.js';
import { checkStructure } from './structure.js';
import { Survey } from './survey.js';
import { checkTimedEdges, checkTimeLimit } from './timing.js';

export { checkShape } from './shape.js';

/** The checks that can stop a well-shaped definition from running, apart from the analysis of its splits and joins. */
export function checkDefinition(workflow: Workflow): Problem[] {
  const survey = new Survey(workflow);
  checkStructure(survey);
  checkConnectivity(survey);
  for (const node of survey.nodes.values()) {
    const report = survey.node(node);
    descriptorOf(node).check?.(configOf(node), report);
    if (node.type === 'human-task') checkDistinctFrom(node.config ?? {}, survey, report);
    if (isWaitingStep(node)) checkTimeLimit(node, survey.outgoing(node.id), report);
    if (node.join) checkJoinSettings(node, node.join, report);
  }
  checkTimedEdges(survey);
  checkRetries(survey);
  return survey.problems;
}

function checkDistinctFrom({ distinctFrom }: TaskConfig, survey: Survey, report: Report): void {
  for (const id of distinctFrom ?? []) {
    const step = survey.nodes.get(id);
    if (step && (step.type === 'start' || isWaitingStep(step))) continue;
    const other = survey.named(id);
    if (step) report.error('INVALID_DISTINCT_FROM', 'task.excludesUnanswered', { other });
    else report.error('INVALID_DISTINCT_FROM', 'task.excludesMissing', { other });
  }
}
