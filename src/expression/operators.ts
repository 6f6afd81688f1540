import type { Budget } from './budget.js';
import { ExpressionError } from './error.js';
import { getOwn, isList, type Json } from './json.js';
import type { Operator, Prefix } from './syntax.js';
import { describe, finite, isNumeric, joinTexts, same, textOf, toBoolean, toNumber } from './values.js';

function equal(a: Json, b: Json, budget: Budget): boolean {
  if (a === b) return true;
  if (a === null || b === null) return false;
  if (typeof a === 'number' || typeof b === 'number') return toNumber(a) === toNumber(b);
  if (typeof a === 'boolean' || typeof b === 'boolean') return toBoolean(a) === toBoolean(b);
  if (typeof a === 'string' || typeof b === 'string') return textOf(a, budget) === textOf(b, budget);
  return same(a, b, budget);
}

/** Negative when `a` comes first, positive when `b` does. */
export function compare(a: Json, b: Json): number {
  if (typeof a === 'number' || typeof b === 'number') return Math.sign(toNumber(a) - toNumber(b));
  if (typeof a === 'object' || typeof b === 'object') {
    throw new ExpressionError(`There is no order between ${describe(a)} and ${describe(b)}.`);
  }
  return Number(String(a) > String(b)) - Number(String(a) < String(b));
}

/** NaN, which fails every comparison, when just one side is null. */
function order(a: Json, b: Json): number {
  if (a === b) return 0;
  return a === null || b === null ? Number.NaN : compare(a, b);
}

function isWords(value: Json): boolean {
  return typeof value === 'string' && !isNumeric(value);
}

export function divisor(value: Json): number {
  const number = toNumber(value);
  if (number === 0) throw new ExpressionError('This divides by zero. Test the divisor first.');
  return number;
}

export function operate(operator: Exclude<Operator, '&&' | '||'>, a: Json, b: Json, budget: Budget): Json {
  if (typeof a === 'string') budget.read(a.length);
  if (typeof b === 'string') budget.read(b.length);
  switch (operator) {
    case '==':
      return equal(a, b, budget);
    case '!=':
      return !equal(a, b, budget);
    case '<':
      return order(a, b) < 0;
    case '>':
      return order(a, b) > 0;
    case '<=':
      return order(a, b) <= 0;
    case '>=':
      return order(a, b) >= 0;
    case '+=':
      return joinTexts([a, b], '', budget);
    case '+':
      return isWords(a) || isWords(b) ? joinTexts([a, b], '', budget) : finite(toNumber(a) + toNumber(b));
    case '-':
      return finite(toNumber(a) - toNumber(b));
    case '*':
      return finite(toNumber(a) * toNumber(b));
    case '/':
      return a === null && b === null ? 0 : finite(toNumber(a) / divisor(b));
    case '%':
      return a === null && b === null ? 0 : finite(toNumber(a) % divisor(b));
  }
}

export function applyPrefix(operator: Prefix, value: Json, budget: Budget): Json {
  if (operator === '!') return !toBoolean(value);
  if (operator === '-') return operate('-', 0, value, budget);
  if (value === null) return true;
  if (typeof value !== 'object') return value === '';
  if (isList(value)) return value.length === 0;
  const { length } = Object.keys(value);
  budget.spend(length);
  return length === 0;
}

/** A library user's context can hold anything, whatever its type says. */
function asData(value: Json | undefined): Json {
  if (typeof value === 'number') return finite(value);
  if (value === undefined) return null;
  if (typeof value === 'string' || typeof value === 'object' || typeof value === 'boolean') return value;
  throw new ExpressionError('This value is not JSON, so an expression cannot read it.');
}

export function readMember(from: Json, key: Json, budget: Budget): Json {
  if (from === null || key === null) return null;
  if (typeof key === 'string') budget.read(key.length);
  if (typeof from === 'object' && !isList(from)) return asData(getOwn(from, textOf(key, budget)));
  if (typeof from !== 'string' && !isList(from)) return null;
  if (key === 'length' || key === 'size') return from.length;
  return typeof from === 'string' || isWords(key) ? null : asData(from[Math.trunc(toNumber(key))]);
}
