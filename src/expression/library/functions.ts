import { divisor } from '../operators.js';
import { isList } from '../json.js';
import { finite, joinTexts, mismatch, same, textOf, toBoolean, toJson, toNumber, type Value } from '../values.js';
import type { Method, Methods } from './method.js';

export const CONSTANTS: Readonly<Record<string, number>> = {
  'Math.PI': Math.PI,
  'Math.E': Math.E,
  'Integer.MAX_VALUE': 2 ** 31 - 1,
  'Integer.MIN_VALUE': -(2 ** 31),
};

function math(compute: (...numbers: number[]) => number): Method<null> {
  return (_, { inputs }) => finite(compute(...inputs.map(toNumber)));
}

function parseNumber(value: Value): number {
  if (value === null || (typeof value === 'string' && value.trim() === '')) throw mismatch('a number', value);
  return toNumber(value);
}

const parseDecimal: Method<null> = (_, { a }) => parseNumber(a);

const parseWhole: Method<null> = (_, { a }) => {
  const number = parseNumber(a);
  if (!Number.isInteger(number)) throw mismatch('a whole number', a);
  return number;
};

export const FUNCTIONS: Methods<null> = {
  'Math.abs/1': math(Math.abs),
  'Math.ceil/1': math(Math.ceil),
  'Math.floor/1': math(Math.floor),
  'Math.round/1': math(Math.round),
  'Math.signum/1': math(Math.sign),
  'Math.min/*': math(Math.min),
  'Math.max/*': math(Math.max),
  'Math.pow/2': math(Math.pow),
  'Math.sqrt/1': math(Math.sqrt),
  'Math.cbrt/1': math(Math.cbrt),
  'Math.hypot/2': math(Math.hypot),
  'Math.exp/1': math(Math.exp),
  'Math.log/1': math(Math.log),
  'Math.log10/1': math(Math.log10),
  'Math.sin/1': math(Math.sin),
  'Math.cos/1': math(Math.cos),
  'Math.tan/1': math(Math.tan),
  'Math.atan2/2': math(Math.atan2),
  'Math.toRadians/1': math((degrees) => (degrees / 180) * Math.PI),
  'Math.toDegrees/1': math((radians) => (radians * 180) / Math.PI),
  'Math.floorDiv/2': math((a, b) => Math.floor(a / divisor(b))),
  'Math.floorMod/2': math((a, b) => a - Math.floor(a / divisor(b)) * b),
  'Integer.parseInt/1': parseWhole,
  'Integer.valueOf/1': parseWhole,
  'Long.parseLong/1': parseWhole,
  'Long.valueOf/1': parseWhole,
  'Double.parseDouble/1': parseDecimal,
  'Double.valueOf/1': parseDecimal,
  'Boolean.parseBoolean/1': (_, { a }) => toBoolean(a),
  'Boolean.valueOf/1': (_, { a }) => toBoolean(a),
  'String.valueOf/1': (_, { a, budget }) => textOf(a ?? 'null', budget),
  'String.join/*': (_, { a, b, inputs, budget }) =>
    joinTexts(inputs.length === 2 && isList(b) ? b : inputs.slice(1), textOf(a, budget), budget),
  'Objects.equals/2': (_, { a, b, budget }) => same(a, b, budget),
  'List.of/*': (_, { inputs }) => inputs.map(toJson),
};
