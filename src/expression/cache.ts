import { ExpressionError } from './error.js';
import { parse } from './parse.js';
import type { Expression } from './syntax.js';

/** A syntax tree grows with its text, so the cache is bounded by characters. */
const CAPACITY = 500_000;
const ENTRY_OVERHEAD = 20;

const cache = new Map<string, Expression>();
let used = 0;

/** Throws an `ExpressionError` for a text that is no expression. */
export function parsed(text: string): Expression {
  const known = cache.get(text);
  if (known) return known;
  const expression = parse(text);
  if (used > CAPACITY) {
    cache.clear();
    used = 0;
  }
  used += text.length + ENTRY_OVERHEAD;
  cache.set(text, expression);
  return expression;
}

export function tryParsed(text: string): Expression | ExpressionError {
  try {
    return parsed(text);
  } catch (error) {
    if (error instanceof ExpressionError) return error;
    throw error;
  }
}
