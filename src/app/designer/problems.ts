import type { Problem, Workflow } from '../../workflow/format.js';
import { validateWorkflow } from '../../workflow/validate.js';
import { oncePer } from '../../workflow/once.js';
import type { Look, Mark, Overlay } from '../diagram/overlay.js';

const rank = ({ severity }: Problem) => (severity === 'error' ? 0 : 1);

/** A definition's problems, errors first. Each definition is checked once, so undo and redo cost nothing. */
export const problemsOf = oncePer((workflow: Workflow): readonly Problem[] =>
  validateWorkflow(workflow).toSorted((a, b) => rank(a) - rank(b)),
);

/** Problems as marks on the drawing. An error outranks a warning in the same place. */
export function marksOf(problems: readonly Problem[]): Overlay {
  const nodes = new Map<string, Mark>();
  const edges = new Map<string, Look>();
  for (const { severity, message, nodeId, edgeId } of problems.toReversed()) {
    if (edgeId !== undefined) edges.set(edgeId, severity);
    else if (nodeId !== undefined) nodes.set(nodeId, { look: severity, text: message });
  }
  return { nodes, edges };
}
