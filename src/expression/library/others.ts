import { fact } from '../../messages/fact.js';
import { ExpressionError } from '../error.js';
import type { Json, JsonObject } from '../json.js';
import { compare, keyIn, readMember } from '../operators.js';
import { type Maybe, same, textOf, toInteger, toJson, toLambda } from '../values.js';
import type { Call, Methods } from './method.js';

export const ANY_METHODS: Methods<Json> = {
  'equals/1': (self, { a, budget }) => same(self, a, budget),
  'compareTo/1': (self, { a }) => compare(self, toJson(a)),
  'toString/0': (self, { budget }) => textOf(self, budget),
};

export const NUMBER_METHODS: Methods<number> = {
  'intValue/0': toInteger,
  'longValue/0': toInteger,
  'doubleValue/0': (self) => self,
};

export const MAYBE_METHODS: Methods<Maybe> = {
  'get/0': ({ value, present }) => {
    if (!present) throw new ExpressionError(fact('expression.noValue'));
    return value;
  },
  'isPresent/0': ({ present }) => present,
  'orElse/1': ({ value, present }, { a }) => (present ? value : a),
  'orElseGet/1': ({ value, present }, { a }) => (present ? value : toLambda(a).call()),
};

function entriesOf(map: JsonObject, { budget }: Call): [string, Json][] {
  const entries = Object.entries(map);
  budget.spend(entries.length);
  return entries;
}

function has(map: JsonObject, { a, budget }: Call): boolean {
  return a !== null && Object.hasOwn(map, keyIn(map, textOf(a, budget)));
}

export const MAP_METHODS: Methods<JsonObject> = {
  'get/1': (self, { a, budget }) => readMember(self, toJson(a), budget),
  'getOrDefault/2': (self, call) => (has(self, call) ? readMember(self, toJson(call.a), call.budget) : call.b),
  'containsKey/1': has,
  'containsValue/1': (self, call) => entriesOf(self, call).some(([, value]) => same(value, call.a, call.budget)),
  'size/0': (self, call) => entriesOf(self, call).length,
  'isEmpty/0': (self, call) => entriesOf(self, call).length === 0,
  'keySet/0': (self, call) => entriesOf(self, call).map(([key]) => key),
  'values/0': (self, call) => entriesOf(self, call).map(([, value]) => value),
  'entrySet/0': (self, call) => entriesOf(self, call).map(([key, value]) => ({ key, value })),
  'getKey/0': (self, { budget }) => readMember(self, 'key', budget),
  'getValue/0': (self, { budget }) => readMember(self, 'value', budget),
};
