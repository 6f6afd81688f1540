import { inspect } from './compile.js';
import type { Problem, Workflow } from './format.js';

/** Everything that is wrong with a definition. Errors block starting and importing; warnings do not. */
export function validateWorkflow(input: unknown): Problem[] {
  return inspect(input).problems;
}

/** The same, for a workflow that is open in the designer. */
export function validateDesign(workflow: Workflow): Problem[] {
  return inspect(workflow).problems;
}
