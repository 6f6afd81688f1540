import type { Problem, Workflow, WorkflowNode } from '../format.js';
import { isWaitingStep } from '../reading.js';
import { checkAudience } from './audience.js';
import { checkConnectivity } from './connectivity.js';
import { checkAutomatedCycles } from './cycles.js';
import { checkReceiver, checkTwinReceivers } from './events.js';
import { checkJoin } from './join-settings.js';
import { checkRetries } from './retry.js';
import { checkRouting } from './routing.js';
import { checkStart, checkTask, checkWait } from './steps.js';
import { checkStructure } from './structure.js';
import { Survey } from './survey.js';
import { checkTimedEdges, checkTimeLimit } from './timing.js';

export { checkShape } from './shape.js';

/** Every check on a well-shaped definition that needs no analysis of its splits and joins. */
export function checkDefinition(workflow: Workflow): Problem[] {
  const survey = new Survey(workflow);
  checkStructure(survey);
  checkConnectivity(survey);
  checkRouting(survey);
  checkSemantics(survey);
  return survey.problems;
}

function checkSemantics(survey: Survey): void {
  const nodes: readonly WorkflowNode[] = [...survey.nodes.values()];
  for (const node of nodes) {
    if (node.type === 'receive-event') checkReceiver(node.config ?? {}, survey.node(node));
    if (isWaitingStep(node)) checkTimeLimit(node, survey.outgoing(node.id), survey.node(node));
  }
  checkTimedEdges(survey);
  checkTwinReceivers(survey);
  for (const node of nodes) {
    if (node.type !== 'human-task') continue;
    checkTask(node.config ?? {}, survey.node(node));
    checkAudience(node.config ?? {}, survey, survey.node(node));
  }
  for (const node of nodes) if (node.type === 'wait') checkWait(node.config ?? {}, survey.node(node));
  for (const node of nodes) if (node.type === 'start') checkStart(node.config ?? {}, survey.node(node));
  checkRetries(survey);
  checkAutomatedCycles(survey);
  for (const node of nodes) if (node.join) checkJoin(node, node.join, survey.node(node));
}
