// The Approvals pattern copies the start form, and spells out a limit. Later edits keep both in line with their source.
import { t } from '../../../messages/t.js';
import { answersByKey, canBeBlank, keysReadBy } from '../../../workflow/answers.js';
import { readRule } from '../../../workflow/clauses.js';
import { type Field, isAsked, keyOf } from '../../../workflow/fields/field.js';
import type { Workflow } from '../../../workflow/format.js';
import { sameJson } from '../../../workflow/json.js';
import { declaredFields } from '../../../workflow/reading.js';
import { writePath } from '../../../workflow/source.js';
import { linksOf } from '../../diagram/links.js';
import { updateConfig, updateEdge, updateNode } from '../edits/members.js';

/** What the id of the choice in front of an approver who is asked only above an amount begins with. */
const LIMIT_CHOICE = 'needs-approval';

export const limitName = (limit: number): string => t('Above {limit, number}?', { limit });

const withoutNumber = (name: string) => name.replace(/\P{L}+/gu, '');

/** The start's questions for a task that corrects them: under the same keys, and opening with the same answers. */
export function correctionForm(fields: readonly Field[]): Field[] {
  return fields.map((field) =>
    isAsked(field) ? { ...field, defaultFrom: writePath('context', keyOf(field)) } : field,
  );
}

/** A task that asked exactly what the start form did goes on doing so. One that its author has changed is left alone. */
export function withCorrectionsFollowing(before: Workflow, after: Workflow): Workflow {
  const [was, now] = [before, after].map(({ nodes }) => nodes.find(({ type }) => type === 'start'));
  if (!was || !now || was === now || declaredFields(was).length === 0) return after;
  const [oldForm, outputs] = [correctionForm(declaredFields(was)), correctionForm(declaredFields(now))];
  let workflow = after;
  for (const task of before.nodes.filter((node) => node !== was && sameJson(declaredFields(node), oldForm))) {
    const current = linksOf(after).nodes.get(task.id)?.node;
    if (current && !sameJson(declaredFields(current), outputs)) workflow = updateConfig(workflow, task.id, { outputs });
  }
  return workflow;
}

function mayBeBlank(workflow: Workflow, path: string): boolean {
  const [key = ''] = keysReadBy({ text: path });
  return (answersByKey(workflow).get(key) ?? []).some((saved) => saved.field && canBeBlank(saved));
}

/** The choice is renamed with its limit, and an amount that can now be left blank counts as above it. */
export function withLimitsFollowing(before: Workflow, after: Workflow): Workflow {
  let workflow = after;
  for (const { node, flows } of linksOf(after).nodes.values()) {
    const edge = node.id.startsWith(LIMIT_CHOICE) ? flows.find(({ isDefault }) => !isDefault) : undefined;
    const clauses = (edge && readRule(edge.condition ?? '')?.clauses) ?? [];
    const above = clauses.find(({ test }) => test === '>');
    if (!edge || typeof above?.value !== 'number') continue;
    const isRetyped = linksOf(before).edges.get(edge.id)?.condition !== edge.condition;
    if (isRetyped && withoutNumber(node.name ?? '') === withoutNumber(limitName(0))) {
      workflow = updateNode(workflow, node.id, { name: limitName(above.value) });
    }
    if (clauses.length === 1 && mayBeBlank(after, above.path) && !mayBeBlank(before, above.path)) {
      // Not translated: an expression.
      workflow = updateEdge(workflow, edge.id, { condition: `empty ${above.path} || ${edge.condition}` });
    }
  }
  return workflow;
}

/** A task that work goes back to, and that names nobody, is then for whoever answered it before. */
export function returningToItsAuthor(workflow: Workflow, nodeId: string): Workflow {
  const node = linksOf(workflow).nodes.get(nodeId)?.node;
  if (node?.type !== 'human-task') return workflow;
  const { assignee, assigneeFrom, candidateGroups } = node.config ?? {};
  return assignee || assigneeFrom || candidateGroups
    ? workflow
    : updateConfig(workflow, nodeId, { assigneeFrom: nodeId });
}
