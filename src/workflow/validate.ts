import { inspect } from './compile.js';
import type { Problem, Workflow } from './format.js';
import { review } from './review/index.js';

/** Everything that is wrong with a definition. One with `freshRounds`, which the designer sets, is checked as a design. */
export function validateWorkflow(input: unknown): Problem[] {
  const inspection = inspect(input);
  return review(inspection, inspection.workflow?.defaults?.freshRounds === true);
}

/** Everything that is wrong with a workflow in the designer, where every answer must come from one of its steps. */
export function validateDesign(workflow: Workflow): Problem[] {
  return review(inspect(workflow), true);
}
