// Jakarta Expression Language over JSON. See docs/expressions.md.
import type { Fact } from '../messages/message.js';
import { Budget } from './budget.js';
import { parsed, tryParsed } from './cache.js';
import { ExpressionError } from './error.js';
import { evaluate, type Scope } from './evaluate.js';
import type { Json } from './json.js';
import { isClass } from './library/index.js';
import type { Term } from './syntax.js';

export { EXPRESSION_LIMITS, withinSteps } from './budget.js';
export { fillTemplate, type Hole, templateHoles } from './template.js';
export { toText } from './values.js';
export type { Step, Term } from './syntax.js';
export { ExpressionError, type Scope };

/** Blank is null. The result may share parts with `scope`. Throws an `ExpressionError`. */
export function evaluateExpression(text: string | null | undefined, scope: Scope = {}): Json {
  return evaluate(parsed(text ?? '').term, scope, new Budget());
}

/** Blank passes; otherwise only the boolean `true` does. Throws an `ExpressionError`. */
export function testCondition(text: string | null | undefined, scope: Scope): boolean {
  return !text?.trim() || evaluateExpression(text, scope) === true;
}

export function findSyntaxError(text: string): { readonly message: Fact; readonly position: number } | undefined {
  const result = tryParsed(text);
  return result instanceof ExpressionError ? { message: result.fact, position: result.position } : undefined;
}

/** The syntax tree of a text, or undefined on a syntax error. */
export function syntaxOf(text: string): Term | undefined {
  const result = tryParsed(text);
  return result instanceof ExpressionError ? undefined : result.term;
}

/** The keys of `root` that the text spells out, such as `vote` in `context.vote` or `context['vote']`. */
export function keysRead(text: string, root: string): readonly string[] {
  const result = tryParsed(text);
  if (result instanceof ExpressionError) return [];
  return [...new Set(result.reads.filter((read) => read.root === root).map(({ key }) => key))];
}

/** The roots that the text needs from its scope; none on a syntax error. */
export function rootsRead(text: string): readonly string[] {
  const result = tryParsed(text);
  return result instanceof ExpressionError ? [] : result.names.filter((name) => !isClass(name));
}
