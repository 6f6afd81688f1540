// Everything that an expression can call. Nothing else is within its reach.
import { fact } from '../../messages/fact.js';
import type { Budget } from '../budget.js';
import { ExpressionError } from '../error.js';
import { getOwn, isList, isObject, type Json } from '../json.js';
import { composed } from '../unicode.js';
import { describe, Maybe, type Value } from '../values.js';
import { CONSTANTS, FUNCTIONS } from './functions.js';
import { LIST_METHODS } from './lists.js';
import type { Call, Method, Methods } from './method.js';
import { ANY_METHODS, MAP_METHODS, MAYBE_METHODS, NUMBER_METHODS } from './others.js';
import { TEXT_METHODS } from './texts.js';

const CLASSES = new Set(Object.keys(FUNCTIONS).map((key) => key.slice(0, key.indexOf('.'))));

export function isClass(name: string): boolean {
  return CLASSES.has(name);
}

/** Whether any value or class has a method of that name. */
export function hasMethod(name: string): boolean {
  const all = [TEXT_METHODS, LIST_METHODS, MAP_METHODS, NUMBER_METHODS, MAYBE_METHODS, ANY_METHODS, FUNCTIONS];
  return all.some((methods) => Object.keys(methods).some((key) => `.${key}`.includes(`.${name}/`)));
}

function find<Self>(methods: Methods<Self>, name: string, { inputs }: Call): Method<Self> | undefined {
  return getOwn(methods, `${name}/${inputs.length}`) ?? getOwn(methods, `${name}/*`);
}

function prepare(inputs: readonly Value[], budget: Budget): Call {
  for (const input of inputs) if (typeof input === 'string') budget.read(input.length);
  return { a: inputs[0] ?? null, b: inputs[1] ?? null, inputs, budget };
}

function signature(name: string, { inputs }: Call): { name: string; inputs: number } {
  return { name: name.slice(0, 40), inputs: inputs.length };
}

function callOn<Self extends Json>(methods: Methods<Self>, self: Self, name: string, call: Call): Value | Maybe {
  const method = find(methods, name, call) ?? find(ANY_METHODS, name, call);
  if (!method) throw new ExpressionError(fact('expression.noMethod', { ...signature(name, call), on: describe(self) }));
  return method(self, call);
}

export function callMethod(
  target: Json | Maybe,
  name: string,
  inputs: readonly Value[],
  budget: Budget,
): Value | Maybe {
  const call = prepare(inputs, budget);
  const maybe = target instanceof Maybe ? target : new Maybe(target);
  const unwrapping = find(MAYBE_METHODS, name, call);
  if (unwrapping && (target !== null || name !== 'get')) return unwrapping(maybe, call);
  const self = maybe.value;
  // A form gives null for a text that was left blank.
  if (self === null) return name === 'isBlank' || name === 'isEmpty' ? true : null;
  if (isList(self)) return callOn(LIST_METHODS, self, name, call);
  if (isObject(self)) return callOn(MAP_METHODS, self, name, call);
  if (typeof self === 'number') return callOn(NUMBER_METHODS, self, name, call);
  if (typeof self === 'boolean') return callOn({}, self, name, call);
  budget.read(self.length);
  return callOn(TEXT_METHODS, composed(self), name, call);
}

export function callFunction(name: string, inputs: readonly Value[], budget: Budget): Value | Maybe {
  const call = prepare(inputs, budget);
  const method = find(FUNCTIONS, name, call);
  if (!method) throw new ExpressionError(fact('expression.noFunction', signature(name, call)));
  return method(null, call);
}

export function readConstant(name: string): number {
  const value = getOwn(CONSTANTS, name);
  if (value === undefined) throw new ExpressionError(fact('expression.noConstant', { name: name.slice(0, 40) }));
  return value;
}
