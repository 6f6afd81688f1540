// Answers, names and ids belong to the whole workflow, whichever group they are in. This view lists every step side by
// side, so that a rename or a search for a free key is one pass. An edit of it may change steps, but not add or remove any.
import type { Drawing, Workflow, WorkflowEdge, WorkflowNode } from '../../workflow/format.js';
import { oncePer } from '../../workflow/once.js';
import { declaredFields } from '../../workflow/reading.js';
import { stepsInside, viewOf, wholeOf, withStepsInside } from './levels.js';

const EMPTY: Drawing = { nodes: [], edges: [] };
const BUTTON = 'button '; // Not translated: part of an id.

/** A button's questions, as a task that stands for them. That is how they are named, read and edited. */
export const formOfButton = oncePer(({ id, on }: WorkflowEdge): WorkflowNode | undefined =>
  typeof on?.button === 'string'
    ? { id: BUTTON + id, type: 'human-task', name: on.button, config: { outputs: on.outputs ?? [] } }
    : undefined,
);

export function isFormOfButton({ id }: WorkflowNode): boolean {
  return id.startsWith(BUTTON);
}

/** The id of the path whose button the task stands for. */
export function buttonOfForm(node: WorkflowNode): string | undefined {
  return isFormOfButton(node) ? node.id.slice(BUTTON.length) : undefined;
}

const emptied = oncePer((node: WorkflowNode) => (stepsInside(node) ? withStepsInside(node, EMPTY) : node));

const withoutForm = oncePer((edge: WorkflowEdge) =>
  formOfButton(edge) && edge.on?.outputs?.length ? { ...edge, on: { ...edge.on, outputs: [] } } : edge,
);

function levelsOf(steps: Drawing): Drawing[] {
  return [steps, ...steps.nodes.flatMap((node) => stepsInside(node) ?? []).flatMap(levelsOf)];
}

function sameItems<T>(next: readonly T[], old: readonly T[]): readonly T[] {
  return next.every((item, index) => item === old[index]) ? old : next;
}

const flatten = oncePer((whole: Workflow): Workflow => {
  const levels = levelsOf(whole);
  const [nodes, edges] = [levels.flatMap((level) => level.nodes), levels.flatMap((level) => level.edges)];
  const buttons = edges.filter(formOfButton);
  if (levels.length === 1 && buttons.length === 0) return whole;

  const putBack = (view: Drawing): Drawing => {
    const newNodes = new Map(nodes.map((node, index) => [node, view.nodes[index] ?? node]));
    const newEdges = new Map(edges.map((edge, index) => [edge, view.edges[index] ?? edge]));
    const newForms = new Map(buttons.map((edge, index) => [edge, view.nodes[nodes.length + index]]));
    const restoreEdge = (edge: WorkflowEdge): WorkflowEdge => {
      const [next = edge, form] = [newEdges.get(edge), newForms.get(edge)];
      if (next === withoutForm(edge) && form === formOfButton(edge)) return edge;
      const outputs = form ? declaredFields(form) : [];
      return outputs.length > 0 ? { ...next, on: { ...next.on, outputs } } : next;
    };
    const restoreNode = (node: WorkflowNode): WorkflowNode => {
      const [next = node, inside] = [newNodes.get(node), stepsInside(node)];
      return inside ? withStepsInside(next === emptied(node) ? node : next, restore(inside)) : next;
    };
    const restore = (steps: Drawing): Drawing => ({
      nodes: sameItems(steps.nodes.map(restoreNode), steps.nodes),
      edges: sameItems(steps.edges.map(restoreEdge), steps.edges),
    });
    return restore(whole);
  };
  const forms = buttons.flatMap((edge) => formOfButton(edge) ?? []);
  return viewOf({ nodes: [...nodes.map(emptied), ...forms], edges: edges.map(withoutForm) }, { whole, putBack });
});

/** The outermost level's steps come first. For a workflow with no groups and no buttons, it is that workflow. */
export function everyStep(workflow: Workflow): Workflow {
  return flatten(wholeOf(workflow));
}
