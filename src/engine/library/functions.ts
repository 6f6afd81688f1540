// The library's functions that need no engine.
import { evaluateExpression as evaluate, type Scope } from '../../expression/index.js';
import type { Json } from '../../expression/json.js';
import { wordProblem } from '../../messages/word-problem.js';
import type { Problem as FoundProblem } from '../../workflow/format.js';
import { validateWorkflow as findProblems } from '../../workflow/validate.js';
import { type Problem, wordThrown } from './english.js';

export function wordProblems(problems: readonly FoundProblem[]): Problem[] {
  return problems.map((problem) => ({ ...problem, message: wordProblem(problem.message) }));
}

/** Every problem of a workflow, for any input. */
export function validateWorkflow(workflow: unknown): Problem[] {
  return wordProblems(findProblems(workflow));
}

/** Blank is null. Throws an `ExpressionError`. */
export function evaluateExpression(text: string | null | undefined, scope: Scope = {}): Json {
  try {
    return evaluate(text, scope);
  } catch (error) {
    throw wordThrown(error);
  }
}
