import { calculate, finite, power, round, withoutNoise } from '../arithmetic.js';
import type { Budget } from '../budget.js';
import { daysOf, dateOfDays } from '../dates.js';
import { isList } from '../json.js';
import {
  isBlank,
  isNumeric,
  joinTexts,
  mismatch,
  same,
  textOf,
  toBoolean,
  toJson,
  toNumber,
  type Value,
} from '../values.js';
import type { Method, Methods } from './method.js';
import { withoutBlanks } from './summaries.js';

export const CONSTANTS: Readonly<Record<string, number>> = {
  'Math.PI': Math.PI,
  'Math.E': Math.E,
  'Integer.MAX_VALUE': 2 ** 31 - 1,
  'Integer.MIN_VALUE': -(2 ** 31),
};

function exact(compute: (a: number, b: number, budget: Budget) => number): Method<null> {
  return (_, { a, b, budget }) => finite(compute(toNumber(a), toNumber(b), budget));
}

/** For functions whose results mostly have no end, such as roots and sines. */
function approximate(compute: (...numbers: number[]) => number): Method<null> {
  return (_, { inputs }) => withoutNoise(compute(...inputs.map(toNumber)));
}

function extreme(pick: (...numbers: number[]) => number): Method<null> {
  return (_, { inputs, budget }) => {
    const given = withoutBlanks(inputs, budget);
    return given.length > 0 ? finite(pick(...given.map(toNumber))) : null;
  };
}

function floorDiv(a: number, b: number, budget: Budget): number {
  return Math.floor(calculate('/', a, b, budget));
}

function floorMod(a: number, b: number, budget: Budget): number {
  const rest = calculate('%', a, b, budget);
  return Math.sign(rest) === -Math.sign(b) ? calculate('+', rest, b, budget) : rest;
}

function parseNumber(value: Value): number {
  if (isBlank(value)) throw mismatch('number', value);
  return toNumber(value);
}

const parseDecimal: Method<null> = (_, { a }) => parseNumber(a);

const parseWhole: Method<null> = (_, { a }) => {
  const number = parseNumber(a);
  if (!Number.isInteger(number)) throw mismatch('wholeNumber', a);
  return number;
};

export const FUNCTIONS: Methods<null> = {
  'Math.abs/1': exact((a, _, budget) => calculate('*', a, Math.sign(a), budget)),
  'Math.ceil/1': exact(Math.ceil),
  'Math.floor/1': exact(Math.floor),
  'Math.trunc/1': exact(Math.trunc),
  'Math.round/1': exact(round),
  'Math.round/2': exact(round),
  'Math.signum/1': exact(Math.sign),
  'Math.min/*': extreme(Math.min),
  'Math.max/*': extreme(Math.max),
  'Math.pow/2': exact(power),
  'Math.sqrt/1': approximate(Math.sqrt),
  'Math.cbrt/1': approximate(Math.cbrt),
  'Math.hypot/2': approximate(Math.hypot),
  'Math.exp/1': approximate(Math.exp),
  'Math.log/1': approximate(Math.log),
  'Math.log10/1': approximate(Math.log10),
  'Math.sin/1': approximate(Math.sin),
  'Math.cos/1': approximate(Math.cos),
  'Math.tan/1': approximate(Math.tan),
  'Math.asin/1': approximate(Math.asin),
  'Math.acos/1': approximate(Math.acos),
  'Math.atan/1': approximate(Math.atan),
  'Math.atan2/2': approximate(Math.atan2),
  'Math.toRadians/1': approximate((degrees) => (degrees / 180) * Math.PI),
  'Math.toDegrees/1': approximate((radians) => (radians * 180) / Math.PI),
  'Math.floorDiv/2': exact(floorDiv),
  'Math.floorMod/2': exact(floorMod),
  'Integer.parseInt/1': parseWhole,
  'Integer.valueOf/1': parseWhole,
  'Long.parseLong/1': parseWhole,
  'Long.valueOf/1': parseWhole,
  'Double.parseDouble/1': parseDecimal,
  'Double.valueOf/1': parseDecimal,
  'Double.tryParse/1': (_, { a }) =>
    typeof a === 'number' || (typeof a === 'string' && !isBlank(a) && isNumeric(a.trim())) ? toNumber(a) : null,
  'Dates.toDays/1': (_, { a }) => (typeof a === 'string' ? daysOf(a) : null),
  'Dates.fromDays/1': (_, { a }) => (isBlank(a) ? null : dateOfDays(toNumber(a))),
  'Boolean.parseBoolean/1': (_, { a }) => toBoolean(a),
  'Boolean.valueOf/1': (_, { a }) => toBoolean(a),
  'String.valueOf/1': (_, { a, budget }) => textOf(a ?? 'null', budget),
  'String.join/*': (_, { a, b, inputs, budget }) =>
    joinTexts(withoutBlanks(inputs.length === 2 && isList(b) ? b : inputs.slice(1), budget), textOf(a, budget), budget),
  'Objects.equals/2': (_, { a, b, budget }) => same(a, b, budget),
  'List.of/*': (_, { inputs }) => inputs.map(toJson),
};
