// Jakarta EL's coercions, over JSON.
import { Budget, checkValueNesting, weigh } from './budget.js';
import { ExpressionError } from './error.js';
import { getOwn, isList, isObject, type Json } from './json.js';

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

export function describe(value: Value): string {
  if (value instanceof Lambda) return 'a lambda';
  if (typeof value === 'string') return `the text "${value.length > 40 ? `${value.slice(0, 40)}…` : value}"`;
  if (typeof value === 'number') return `the number ${value}`;
  if (value === null || typeof value === 'boolean') return String(value);
  return isList(value) ? 'a list' : 'a map';
}

export function mismatch(wanted: string, value: Value): ExpressionError {
  return new ExpressionError(`Expected ${wanted}, but found ${describe(value)}.`);
}

export function toJson(value: Value): Json {
  if (value instanceof Lambda) throw mismatch('a value', value);
  return value;
}

export function toLambda(value: Value): Lambda {
  if (value instanceof Lambda) return value;
  throw mismatch('a lambda, such as x -> x > 1', value);
}

export function toList(value: Value): readonly Json[] {
  if (value === null) return [];
  if (isList(value)) return value;
  throw mismatch('a list', value);
}

export function finite(number: number): number {
  if (!Number.isFinite(number)) throw new ExpressionError('The result is too large, or is not a number.');
  // JSON has no negative zero.
  return number === 0 ? 0 : number;
}

export function isNumeric(text: string): boolean {
  return text === '' || (NUMERIC.test(text) && Number.isFinite(Number(text)));
}

export function toNumber(value: Value): number {
  if (typeof value === 'number') return value;
  if (value === null) return 0;
  if (typeof value === 'string' && isNumeric(value.trim())) return finite(Number(value));
  throw mismatch('a number', value);
}

export function toInteger(value: Value): number {
  return finite(Math.trunc(toNumber(value)));
}

export function toBoolean(value: Value): boolean {
  if (typeof value === 'boolean') return value;
  if (value === null) return false;
  if (typeof value === 'string') return value.length === 4 && value.toLowerCase() === 'true';
  throw mismatch('true or false', value);
}

function write(value: Json): string {
  if (isList(value)) return `[${value.map(write).join(', ')}]`;
  if (!isObject(value)) return String(value);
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

/** Equality with no coercion, as Java's `equals` has it. */
export function same(a: Value | undefined, b: Value | undefined, budget: Budget, depth = 1): boolean {
  budget.spend(1);
  if (typeof a === 'string' && typeof b === 'string' && a.length === b.length) budget.read(a.length);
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

function sortKeys(_key: string, value: unknown): unknown {
  return isObject(value) ? Object.fromEntries(Object.entries(value).toSorted(([a], [b]) => (a < b ? -1 : 1))) : value;
}

export function distinct(items: readonly Json[], budget: Budget): Json[] {
  const seen = new Set<string>();
  return items.filter((item) => {
    budget.spend(1);
    weigh(item, budget);
    const key = JSON.stringify(item, sortKeys);
    return !seen.has(key) && seen.add(key);
  });
}
