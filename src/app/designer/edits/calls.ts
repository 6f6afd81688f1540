// Steps that use another workflow. The draft carries each workflow that it calls, so that it can be checked and tried.
import { t } from '../../../messages/t.js';
import { answersByKey, keysReadBy } from '../../../workflow/answers.js';
import { checkShape } from '../../../workflow/checks/shape.js';
import { type Field, isAsked } from '../../../workflow/fields/field.js';
import type { NodeOf, Workflow } from '../../../workflow/format.js';
import { sameJson } from '../../../workflow/json.js';
import { declaredFields } from '../../../workflow/reading.js';
import { callOf, carriedBy, withCalled } from '../../../workflow/subflows.js';
import { everyStep } from '../../diagram/every-step.js';
import { calledBy, wholeOf } from '../../diagram/levels.js';
import { namesFor } from './create.js';
import { updateConfig, updateNode } from './members.js';

/** Whether using `called` would bring the workflow with this id into itself. */
export function leadsBackTo(id: string, called: Workflow): boolean {
  return called.id === id || carriedBy(called).has(id);
}

/** Drops the carried workflows that the edit has left with no caller. */
export function withoutUncalled(before: Workflow, after: Workflow): Workflow {
  const calls = (workflow: Workflow) => everyStep(workflow).nodes.flatMap((node) => callOf(node) ?? []);
  const isAsItWas = !after.workflows || sameJson(calls(before), calls(after)) || checkShape(after).length > 0;
  return isAsItWas ? after : withCalled(after, () => undefined);
}

export function startFieldsOf({ nodes }: Workflow): readonly Field[] {
  return nodes
    .filter(({ type }) => type === 'start')
    .flatMap(declaredFields)
    .filter(isAsked);
}

/**
 * Has the step call this version of a workflow. What it was given and brought back stays as far as that workflow has it.
 * A step that still has the name it was added with takes the workflow's.
 */
export function calling(level: Workflow, node: NodeOf<'subflow'>, called: Workflow): Workflow {
  const [asked, saved] = [startFieldsOf(called).map(({ name }) => name), answersByKey(everyStep(called))];
  const inputs = Object.entries(node.config?.inputs ?? {}).filter(([name]) => asked.includes(name));
  const outputs = (node.config?.outputs ?? []).filter(({ expression }) =>
    keysReadBy({ text: expression ?? '' }).every((key) => saved.has(key)),
  );
  const defaultNames = [callName(), calledBy(level, node)?.name];
  const name =
    defaultNames.includes(node.name?.replace(/ \d+$/, '')) && node.name !== called.name
      ? namesFor(level)(called.name)
      : node.name;
  const config = { call: called.id, inputs: Object.fromEntries(inputs), outputs };
  const changed = wholeOf(updateNode(updateConfig(level, node.id, config), node.id, { name }));
  return withCalled(changed, (id) => (id === called.id ? called : undefined));
}

export const callName = () => t('Another workflow');
