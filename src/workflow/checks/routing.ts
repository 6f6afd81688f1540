import { repeats } from '../collections.js';
import type { WorkflowEdge, WorkflowNode } from '../format.js';
import { hasText } from '../optional.js';
import { isFlow, isUnconditional, splitModeOf } from '../reading.js';
import type { Survey } from './survey.js';

const OTHERWISE = '“Only if no other path applies”';

export function checkRouting(survey: Survey): void {
  for (const node of survey.nodes.values()) {
    const flows = survey.outgoing(node.id).filter(isFlow);
    for (const edge of flows.filter(({ isDefault, condition }) => isDefault && hasText(condition))) {
      const message = `is marked ${OTHERWISE}, so its condition is ignored. Remove the condition or the mark.`;
      survey.edge(edge).warning('DEFAULT_EDGE_WITH_CONDITION', message);
    }
    const [first, second] = flows;
    if (second) checkSeveral(survey, node, flows);
    else if (first) checkOnly(survey, node, first);
  }
  for (const edge of survey.workflow.edges) {
    if (edge.condition && !edge.timer) {
      survey.edge(edge).syntax('warning', 'INVALID_CONDITION', '“Applies if”', edge.condition);
    }
  }
}

function checkOnly(survey: Survey, node: WorkflowNode, edge: WorkflowEdge): void {
  if (hasText(edge.condition) && !edge.isDefault) {
    const message = `has one way on, and stops with an error when that does not apply. Add another path, and mark it ${OTHERWISE}.`;
    survey.node(node).warning('SINGLE_CONDITIONAL_EDGE', message);
  } else if (edge.isDefault && !hasText(edge.condition)) {
    survey
      .edge(edge)
      .warning('REDUNDANT_DEFAULT_EDGE', `is the only way on, so it need not be marked ${OTHERWISE}. Unmark it.`);
  }
}

function checkSeveral(survey: Survey, node: WorkflowNode, flows: readonly WorkflowEdge[]): void {
  const report = survey.node(node);
  const takesAll = splitModeOf(node, flows) === 'all';
  const defaults = flows.filter(({ isDefault }) => isDefault).length;
  if (defaults > 1) {
    report.warning(
      'MULTIPLE_DEFAULT_EDGES',
      `has ${defaults} paths marked ${OTHERWISE}, and only the last is used. Keep one.`,
    );
  }
  const alwaysLeaves = defaults > 0 || (takesAll && flows.some(isUnconditional));
  if (!alwaysLeaves && flows.some(({ condition }) => hasText(condition))) {
    report.warning(
      'NO_DEFAULT_EDGE',
      `stops with an error when none of its paths applies, as can happen with a blank answer. Mark one path ${OTHERWISE}.`,
    );
  }
  if (takesAll) return;
  for (const priority of new Set(repeats(flows.map((edge) => edge.priority ?? 0)))) {
    const message = `has several paths that share place ${priority} in the order of trying, so the oldest goes first. Order them with “Try earlier” and “Try later”.`;
    report.warning('DUPLICATE_EDGE_PRIORITY', message);
  }
}
