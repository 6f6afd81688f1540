import type { Problem, TaskConfig, Workflow } from '../format.js';
import { configOf, descriptorOf } from '../node-types/index.js';
import { isWaitingStep } from '../reading.js';
import type { Report } from '../report.js';
import { checkCatches } from './catches.js';
import { checkConnectivity } from './connectivity.js';
import { checkForEach } from './for-each.js';
import { checkImportNotes } from './import-notes.js';
import { checkJoinSettings } from './join-settings.js';
import { checkRetries } from './retry.js';
import { checkStructure } from './structure.js';
import { Checker } from './checker.js';
import { checkTimedEdges, checkTimeLimit } from './timing.js';

export { checkShape } from './shape.js';

/** The checks that can stop a well-shaped definition from running, apart from the analysis of its splits and joins. */
export function checkDefinition(workflow: Workflow): Problem[] {
  const checker = new Checker(workflow);
  checkImportNotes(checker);
  checkStructure(checker);
  checkConnectivity(checker);
  for (const node of checker.nodes.values()) {
    const report = checker.node(node);
    if (node.type === 'start' && checker.parents.has(node.id)) {
      if (node.config?.inputs?.length) report.warning('SUBFLOW_SETTING_IGNORED', 'subflow.idleStartForm');
    } else descriptorOf(node).check?.(configOf(node), report);
    if (node.type === 'human-task') checkPeople(node.config ?? {}, checker, report);
    if (isWaitingStep(node)) checkTimeLimit(node, checker.outgoing(node.id), report);
    if (node.join) checkJoinSettings(node, node.join, report);
    if (node.forEach) checkForEach(node, node.forEach, report);
  }
  checkTimedEdges(checker);
  checkCatches(checker);
  checkRetries(checker);
  return checker.problems;
}

function checkPeople({ assigneeFrom, distinctFrom }: TaskConfig, checker: Checker, report: Report): void {
  const source = assigneeFrom ? checker.nodes.get(assigneeFrom)?.type : 'start';
  if (source !== 'start' && source !== 'human-task') report.error('INVALID_TASK_ASSIGNEE', 'task.assigneeFromNothing');
  for (const id of distinctFrom ?? []) {
    const step = checker.nodes.get(id);
    if (step && (step.type === 'start' || isWaitingStep(step))) continue;
    const other = checker.named(id);
    if (step) report.error('INVALID_DISTINCT_FROM', 'task.excludesUnanswered', { other });
    else report.error('INVALID_DISTINCT_FROM', 'task.excludesMissing', { other });
  }
}
