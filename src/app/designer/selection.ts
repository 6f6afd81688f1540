import type { Problem, Workflow } from '../../workflow/format.js';
import { everyStep } from '../diagram/every-step.js';
import { levelWith } from '../diagram/levels.js';

/** What the person has picked. With nothing picked, the workflow itself is the subject. */
export interface Selection {
  readonly nodeIds: readonly string[];
  readonly edgeIds: readonly string[];
}

export const NOTHING: Selection = { nodeIds: [], edgeIds: [] };

export function selectNodes(...nodeIds: string[]): Selection {
  return { nodeIds, edgeIds: [] };
}

export function selectEdge(edgeId: string): Selection {
  return { nodeIds: [], edgeIds: [edgeId] };
}

export function sizeOfSelection({ nodeIds, edgeIds }: Selection): number {
  return nodeIds.length + edgeIds.length;
}

/** The one node or edge that is picked; neither if there are several. */
export function subjectOf(selection: Selection): {
  readonly nodeId?: string | undefined;
  readonly edgeId?: string | undefined;
} {
  return sizeOfSelection(selection) === 1 ? { nodeId: selection.nodeIds[0], edgeId: selection.edgeIds[0] } : {};
}

/** A problem inside a called workflow is shown at the step that calls it. */
export function placeOf(workflow: Workflow, problem: Pick<Problem, 'nodeId' | 'edgeId'>): Selection {
  const { nodeId, edgeId } = problem;
  const id = edgeId ?? nodeId;
  if (id !== undefined && !levelWith(workflow, problem)) {
    const caller = everyStep(workflow).nodes.find((node) => id.startsWith(`${node.id}/`));
    if (caller) return selectNodes(caller.id);
  }
  if (edgeId !== undefined) return selectEdge(edgeId);
  return nodeId === undefined ? NOTHING : selectNodes(nodeId);
}

/** Drops what an edit has removed. */
export function within(workflow: Workflow, selection: Selection): Selection {
  const [nodes, edges] = [workflow.nodes, workflow.edges].map((all) => new Set(all.map(({ id }) => id)));
  const kept = {
    nodeIds: selection.nodeIds.filter((id) => nodes?.has(id)),
    edgeIds: selection.edgeIds.filter((id) => edges?.has(id)),
  };
  return sizeOfSelection(kept) === sizeOfSelection(selection) ? selection : kept;
}

/** Adds what is picked to a selection, or takes it out if it is in already. */
export function toggled(selection: Selection, picked: Selection): Selection {
  const toggle = (ids: readonly string[], others: readonly string[]) => [
    ...ids.filter((id) => !others.includes(id)),
    ...others.filter((id) => !ids.includes(id)),
  ];
  return { nodeIds: toggle(selection.nodeIds, picked.nodeIds), edgeIds: toggle(selection.edgeIds, picked.edgeIds) };
}
