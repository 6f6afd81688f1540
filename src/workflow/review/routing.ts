import { answersByKey, canBeBlank, keysReadBy, type Saved } from '../answers.js';
import { repeats } from '../collections.js';
import type { WorkflowEdge, WorkflowNode } from '../format.js';
import { oncePer } from '../once.js';
import { hasText } from '../optional.js';
import { isFlow, isUnconditional, splitModeOf } from '../reading.js';
import type { Checker } from '../checks/checker.js';

export function checkRouting(checker: Checker): void {
  for (const node of checker.nodes.values()) {
    const flows = checker.outgoing(node.id).filter(isFlow);
    for (const edge of flows.filter(({ isDefault, condition }) => isDefault && hasText(condition))) {
      checker.edge(edge).warning('DEFAULT_EDGE_WITH_CONDITION', 'routing.ignoredCondition');
    }
    const [first, second] = flows;
    if (second) checkSeveral(checker, node, flows);
    else if (first) checkOnly(checker, node, first);
  }
  for (const edge of checker.edges) {
    if (edge.condition && !edge.timer && !edge.on) {
      checker.edge(edge).syntax('warning', 'INVALID_CONDITION', { place: 'condition' }, edge.condition);
    }
  }
}

function checkOnly(checker: Checker, node: WorkflowNode, edge: WorkflowEdge): void {
  if (hasText(edge.condition) && !edge.isDefault) {
    checker.node(node).warning('SINGLE_CONDITIONAL_EDGE', 'routing.onlyPathConditional');
  } else if (edge.isDefault && !hasText(edge.condition)) {
    checker.edge(edge).warning('REDUNDANT_DEFAULT_EDGE', 'routing.onlyPathDefault');
  }
}

const hasOptionalField = oncePer((savers: readonly Saved[]) =>
  savers.some((saved) => saved.source === 'field' && canBeBlank(saved)),
);

/** Whether the path's condition reads an answer that can be left blank. */
function readsOptional({ workflow }: Checker, { condition }: WorkflowEdge): boolean {
  return keysReadBy({ text: condition ?? '' }).some((key) => hasOptionalField(answersByKey(workflow).get(key) ?? []));
}

function checkSeveral(checker: Checker, node: WorkflowNode, flows: readonly WorkflowEdge[]): void {
  const report = checker.node(node);
  const takesAll = splitModeOf(node, flows) === 'all';
  const defaults = flows.filter(({ isDefault }) => isDefault).length;
  if (defaults > 1) {
    report.warning('MULTIPLE_DEFAULT_EDGES', 'routing.severalDefaults', { count: defaults });
  }
  const alwaysLeaves = defaults > 0 || (takesAll && flows.some(isUnconditional));
  if (!alwaysLeaves && flows.some(({ condition }) => hasText(condition))) {
    const sentence = flows.some((edge) => readsOptional(checker, edge))
      ? 'routing.noDefaultForBlank'
      : 'routing.noDefault';
    report.warning('NO_DEFAULT_EDGE', sentence);
  }
  if (takesAll) return;
  for (const priority of new Set(repeats(flows.map((edge) => edge.priority ?? 0)))) {
    report.warning('DUPLICATE_EDGE_PRIORITY', 'routing.samePriority', { priority });
  }
}
