import { fact } from '../messages/fact.js';
import { calculate, finite } from './arithmetic.js';
import type { Budget } from './budget.js';
import { compareMoments, looksLikeDate, type Moment, momentOf } from './dates.js';
import { ExpressionError } from './error.js';
import { getOwn, isList, type Json, type JsonObject } from './json.js';
import type { Operator, Prefix } from './syntax.js';
import { charactersOf, composed, isSimple } from './unicode.js';
import { describe, isBlank, isNumeric, joinTexts, same, sameText, textOf, toBoolean, toNumber } from './values.js';

function equal(a: Json, b: Json, budget: Budget): boolean {
  if (a === b) return true;
  if (a === null || b === null) return false;
  if (typeof a === 'number' || typeof b === 'number') return toNumber(a) === toNumber(b);
  if (typeof a === 'boolean' || typeof b === 'boolean') return toBoolean(a) === toBoolean(b);
  if (typeof a === 'string' || typeof b === 'string') return sameText(textOf(a, budget), textOf(b, budget));
  return same(a, b, budget);
}

/** Negative when `a` comes first, positive when `b` does. */
export function compare(a: Json, b: Json): number {
  if (typeof a === 'number' || typeof b === 'number') return Math.sign(toNumber(a) - toNumber(b));
  if (typeof a === 'object' || typeof b === 'object') {
    throw new ExpressionError(fact('expression.noOrder', { first: describe(a), second: describe(b) }));
  }
  const [first, second] = [composed(String(a)), composed(String(b))];
  if (looksLikeDate(first) && looksLikeDate(second)) return compareMoments(realMoment(first), realMoment(second));
  return Number(first > second) - Number(first < second);
}

function realMoment(text: string): Moment {
  const moment = momentOf(text);
  if (!moment) throw new ExpressionError(fact('expression.noSuchDay', { day: text.slice(0, 10) }));
  return moment;
}

/** NaN, which fails every comparison, when just one side is null. */
function order(a: Json, b: Json): number {
  if (a === b) return 0;
  return a === null || b === null ? Number.NaN : compare(a, b);
}

function isWords(value: Json): boolean {
  return typeof value === 'string' && !isNumeric(value);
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
      if (isWords(a) || isWords(b)) return joinTexts([a, b], '', budget);
      return calculate(operator, toNumber(a), toNumber(b), budget);
    case '-':
    case '*':
    case '/':
    case '%':
      return a === null && b === null ? 0 : calculate(operator, toNumber(a), toNumber(b), budget);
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
  throw new ExpressionError(fact('expression.notJson'));
}

/** The key under which a map has this name, whichever way the accents of either are encoded. */
export function keyIn(map: JsonObject, name: string): string {
  if (Object.hasOwn(map, name)) return name;
  const key = composed(name);
  return Object.hasOwn(map, key) ? key : name.normalize('NFD');
}

/** The characters of a text as a reader counts them, which is slow unless the text is simple. */
export function characters(text: string, budget: Budget): string | readonly string[] {
  budget.read(text.length);
  if (!isSimple(text)) budget.spend(text.length);
  return charactersOf(text);
}

/** Java reads `note.blank` as `note.isBlank()`, and `list.first` as `list.getFirst()`. */
function readProperty(from: string | readonly Json[], name: Json, budget: Budget): Json {
  if (name === 'length' || name === 'size') return (isList(from) ? from : characters(from, budget)).length;
  if (name === 'empty') return from.length === 0;
  if (isList(from)) return name === 'first' || name === 'last' ? asData(from.at(name === 'first' ? 0 : -1)) : null;
  budget.read(from.length);
  return name === 'blank' ? isBlank(from) : null;
}

export function readMember(from: Json, key: Json, budget: Budget): Json {
  // A form gives null for a text that was left blank.
  if (from === null) return key === 'blank' ? true : null;
  if (key === null) return null;
  if (typeof key === 'string') budget.read(key.length);
  if (typeof from === 'object' && !isList(from)) return asData(getOwn(from, keyIn(from, textOf(key, budget))));
  if (typeof from !== 'string' && !isList(from)) return null;
  if (typeof from === 'string' || isWords(key)) return readProperty(from, key, budget);
  return asData(from[Math.trunc(toNumber(key))]);
}
