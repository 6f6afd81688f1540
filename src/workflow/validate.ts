import { inspect } from './compile.js';
import type { Problem } from './format.js';

/** Everything that is wrong with a definition. Errors block starting and importing; warnings do not. */
export function validateWorkflow(input: unknown): Problem[] {
  return inspect(input).problems;
}
