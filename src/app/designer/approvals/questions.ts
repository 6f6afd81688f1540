// The yes-or-no questions of approvers, and the simple conditions that test them.
import { t } from '../../../messages/t.js';
import { type Field, keyOf, kindOf } from '../../../workflow/fields/field.js';
import type { WorkflowEdge, WorkflowNode } from '../../../workflow/format.js';
import type { Optional } from '../../../workflow/optional.js';
import { declaredFields } from '../../../workflow/reading.js';
import { writePath } from '../../../workflow/source.js';

/** An approver's form. Both answers are saved under keys that no other step has. */
export function approvalForm(freshKey: (stem: string) => string): [decision: Field, reason: Field] {
  const decision = freshKey('approved');
  return [
    { name: decision, label: t('Approved?'), type: 'boolean', required: true },
    {
      name: freshKey('reason'),
      label: t('Reason'),
      type: 'string',
      widget: 'textarea',
      description: t('If you do not approve, say why.'),
      requiredIf: `form.${decision} == false`,
    },
  ];
}

export function yesNoQuestions(node: WorkflowNode): Field[] {
  return declaredFields(node).filter((field) => kindOf(field) === 'yes-no');
}

export function answeredWith(field: Field, answer: boolean, root = 'context'): string {
  return `${writePath(root, keyOf(field))} == ${answer}`;
}

const YES_OR_NO = /^\s*context\.([\p{ID_Continue}]+)\s*(?:==\s*(true|false)\s*)?$/u;

/** What a condition asks for, if it is one test of a yes-or-no answer. */
export function readYesNo(condition: Optional<string>): { readonly key: string; readonly yes: boolean } | undefined {
  const [, key, value] = YES_OR_NO.exec(condition ?? '') ?? [];
  return key === undefined ? undefined : { key, yes: value !== 'false' };
}

/** Whether the path is the one for a No: by its own condition, or as the only other path beside that for a Yes. */
export function isPathForNo(edge: WorkflowEdge, flows: readonly WorkflowEdge[]): boolean {
  if (!edge.isDefault) return readYesNo(edge.condition)?.yes === false;
  return flows.length === 2 && flows.some((other) => other !== edge && readYesNo(other.condition)?.yes);
}
