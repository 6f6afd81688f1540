// Which of a step's answers are there for the steps after it.
import { syntaxOf } from '../../../../expression/index.js';
import { answersByKey, answersOf, type Saved, savedByItems, savedByJoin } from '../../../../workflow/answers.js';
import type { Drawing, Workflow, WorkflowEdge, WorkflowNode } from '../../../../workflow/format.js';
import { oncePer } from '../../../../workflow/once.js';
import { referenceTo } from '../../../../workflow/references.js';
import { everyStep, formOfButton } from '../../../diagram/every-step.js';
import { calledBy, stepsInside } from '../../../diagram/levels.js';
import { linksOf } from '../../../diagram/links.js';
import { patched } from '../../edits/members.js';

const bare = (node: WorkflowNode) => patched(node, { join: undefined, forEach: undefined });

const asWorkflow = oncePer((steps: Drawing): Workflow => ({ id: '', name: '', ...steps }));

/** Unlike `savedByButton`, it names each answer after the button. */
export function askedByButton(edge: WorkflowEdge): Saved[] {
  const form = formOfButton(edge);
  return form ? answersOf(form) : [];
}

/** The latest first. */
export function savedInside(level: Workflow, steps: Drawing): Saved[] {
  const order = [...linksOf(asWorkflow(steps)).nodes.values()].toReversed();
  return order.flatMap(({ node, incoming }) => [...leftBy(level, node), ...incoming.flatMap(askedByButton)]);
}

/** A value that is brought back from another workflow is known by the question that was asked there. */
function savedByCall(node: WorkflowNode, called: Workflow): Saved[] {
  const outputs = node.type === 'subflow' ? (node.config?.outputs ?? []) : [];
  return answersOf(bare(node)).map((saved) => {
    const source = outputs.find(({ contextKey }) => contextKey === saved.key)?.expression ?? '';
    const [field] =
      referenceTo(syntaxOf(source), { answers: answersByKey(everyStep(called)), forms: new Map() })?.fields ?? [];
    return field ? { ...saved, source: 'field', field } : saved;
  });
}

/** What one run of the step's own work saves. */
export function savedByWork(level: Workflow, node: WorkflowNode): Saved[] {
  const [inside, called] = [stepsInside(node), calledBy(level, node)];
  if (inside) return savedInside(level, inside);
  return called ? savedByCall(node, called) : answersOf(bare(node));
}

/** What an item saves stays with it. Only what is collected, and the result, get out. */
export function leftBy(level: Workflow, node: WorkflowNode): Saved[] {
  const own = node.forEach ? savedByItems(node) : savedByWork(level, node);
  return [...own, ...savedByJoin(node)];
}
