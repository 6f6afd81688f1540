// Jakarta EL's coercions, over JSON.
import type { Expected, Found } from '../messages/en/expressions.js';
import { fact } from '../messages/fact.js';
import { finite, numberText } from './arithmetic.js';
import { Budget, checkValueNesting, weigh } from './budget.js';
import { compareMoments, momentOf } from './dates.js';
import { ExpressionError } from './error.js';
import { getOwn, isList, isObject, type Json } from './json.js';
import { asciiDigits, composed } from './unicode.js';

export class Lambda {
  readonly call: (...inputs: Value[]) => Value;

  constructor(call: (...inputs: Value[]) => Value) {
    this.call = call;
  }
}

export type Value = Json | Lambda;

/** Java's `Optional`. It lives only until the next step of a path, and otherwise counts as its value. */
export class Maybe {
  readonly value: Json;
  readonly present: boolean;

  constructor(value: Json, present = value !== null) {
    this.value = value;
    this.present = present;
  }
}

const NUMERIC = /^[+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][+-]?\d+)?$/;

/** What an error says of a value. */
export function describe(value: Value): Found {
  if (value instanceof Lambda) return { type: 'lambda' };
  if (typeof value === 'string') return { type: 'text', text: value.length > 40 ? `${value.slice(0, 40)}…` : value };
  if (typeof value === 'number') return { type: 'number', text: String(value) };
  if (value === null || typeof value === 'boolean') return { type: 'constant', text: String(value) };
  return { type: isList(value) ? 'list' : 'map' };
}

export function mismatch(expected: Expected, value: Value): ExpressionError {
  return new ExpressionError(fact('expression.mismatch', { expected, found: describe(value) }));
}

export function toJson(value: Value): Json {
  if (value instanceof Lambda) throw mismatch('value', value);
  return value;
}

export function toLambda(value: Value): Lambda {
  if (value instanceof Lambda) return value;
  throw mismatch('lambda', value);
}

export function toList(value: Value): readonly Json[] {
  if (value === null) return [];
  if (isList(value)) return value;
  throw mismatch('list', value);
}

/** Null, or text that is empty or all spaces. */
export function isBlank(value: Value): boolean {
  return value === null || (typeof value === 'string' && value.trim() === '');
}

function numberIn(text: string): number | undefined {
  const digits = NUMERIC.test(text) ? text : asciiDigits(text);
  return text === '' || (NUMERIC.test(digits) && Number.isFinite(Number(digits))) ? Number(digits) : undefined;
}

export function isNumeric(text: string): boolean {
  return numberIn(text) !== undefined;
}

export function toNumber(value: Value): number {
  if (typeof value === 'number') return value;
  if (value === null) return 0;
  const number = typeof value === 'string' ? numberIn(value.trim()) : undefined;
  if (number === undefined) throw mismatch('number', value);
  return finite(number);
}

export function toInteger(value: Value): number {
  return finite(Math.trunc(toNumber(value)));
}

export function toBoolean(value: Value): boolean {
  if (typeof value === 'boolean') return value;
  if (value === null) return false;
  if (typeof value === 'string') return value.length === 4 && value.toLowerCase() === 'true';
  throw mismatch('truth', value);
}

function write(value: Json): string {
  if (isList(value)) return `[${value.map(write).join(', ')}]`;
  if (!isObject(value)) return typeof value === 'number' ? numberText(value) : String(value);
  const entries = Object.entries(value).map(([key, item]) => `${key}=${write(item)}`);
  return `{${entries.join(', ')}}`;
}

export function textOf(value: Value, budget: Budget): string {
  if (value === null) return '';
  const json = toJson(value);
  if (typeof json === 'object') weigh(json, budget);
  return write(json);
}

/** A value as `+=` joins it: null is empty, a list is `[a, b]` and a map is `{key=value}`. */
export function toText(value: Json | undefined): string {
  return typeof value === 'string' ? value : textOf(value ?? null, new Budget());
}

export function joinTexts(parts: readonly Value[], separator: string, budget: Budget): string {
  budget.spend(parts.length);
  const texts = parts.map((part) => textOf(part, budget));
  budget.write(texts.reduce((length, text) => length + text.length + separator.length, -separator.length));
  return texts.join(separator);
}

/** Whether two texts read the same, or are dates or times that compare as equal. */
export function sameText(a: string, b: string): boolean {
  if (a === b) return true;
  const first = momentOf(a);
  const second = first && momentOf(b);
  return first && second ? compareMoments(first, second) === 0 : composed(a) === composed(b);
}

/** Equality with no coercion, as Java's `equals` has it. */
export function same(a: Value | undefined, b: Value | undefined, budget: Budget, depth = 1): boolean {
  budget.spend(1);
  if (typeof a === 'string' && typeof b === 'string') {
    budget.read(Math.max(a.length, b.length));
    return sameText(a, b);
  }
  if (a === b) return true;
  if (a instanceof Lambda || b instanceof Lambda) return false;
  checkValueNesting(depth);
  if (isList(a) && isList(b)) return a.length === b.length && a.every((item, i) => same(item, b[i], budget, depth + 1));
  if (!isObject(a) || !isObject(b)) return false;
  const keys = Object.keys(a);
  const count = Object.keys(b).length;
  budget.spend(keys.length + count);
  return keys.length === count && keys.every((key) => same(a[key], getOwn(b, key), budget, depth + 1));
}

/** Makes values that are the same come out as the same JSON. */
function canonical(_key: string, value: unknown): unknown {
  if (typeof value === 'string') {
    const moment = momentOf(value);
    if (!moment?.hasTime) return `text ${composed(value)}`;
    return moment.instant === undefined ? `clock ${moment.wall}` : `instant ${moment.instant}`;
  }
  return isObject(value) ? Object.fromEntries(Object.entries(value).toSorted(([a], [b]) => (a < b ? -1 : 1))) : value;
}

export function distinct(items: readonly Json[], budget: Budget): Json[] {
  const seen = new Set<string>();
  return items.filter((item) => {
    budget.spend(1);
    weigh(item, budget);
    const key = JSON.stringify(item, canonical);
    return !seen.has(key) && seen.add(key);
  });
}
