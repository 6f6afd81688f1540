// A stream is just its list, so `stream()` and `toList()` may be left out.
import { ExpressionError } from '../error.js';
import type { Json } from '../json.js';
import { compare, readMember } from '../operators.js';
import {
  distinct,
  finite,
  joinTexts,
  Maybe,
  mismatch,
  same,
  textOf,
  toBoolean,
  toInteger,
  toJson,
  toLambda,
  toList,
  toNumber,
  type Value,
} from '../values.js';
import type { Call, Method, Methods } from './method.js';

type List = readonly Json[];

function test({ a }: Call): (item: Json) => boolean {
  const { call } = toLambda(a);
  return (item) => toBoolean(call(item));
}

function equalTo({ a, budget }: Call): (item: Json) => boolean {
  return (item) => same(item, a, budget);
}

function comparator({ a, budget }: Call): (x: Json, y: Json) => number {
  return (x, y) => {
    budget.spend(1);
    const order = a === null ? undefined : toLambda(a).call(x, y);
    for (const value of [x, y, order]) if (typeof value === 'string') budget.read(value.length);
    return order === undefined ? compare(x, y) : toNumber(order);
  };
}

function extreme(sign: 1 | -1): Method<List> {
  return (self, call) => {
    const order = comparator(call);
    return new Maybe(
      self.length > 0 ? self.reduce((best, item) => (order(item, best) * sign > 0 ? item : best)) : null,
    );
  };
}

function sum(list: List, { budget }: Call): number {
  let total = 0;
  for (const item of list) {
    budget.spend(typeof item === 'string' ? item.length + 1 : 1);
    total += toNumber(item);
  }
  return finite(total);
}

function amount(value: Value): number {
  const count = toInteger(value);
  if (count < 0) throw mismatch('a number that is not negative', value);
  return count;
}

function paid(list: List, { budget }: Call): List {
  budget.spend(list.length);
  return list;
}

function fold(list: List, seed: Value, combine: Value): Value {
  const { call } = toLambda(combine);
  return list.reduce<Value>((result, item) => call(result, item), seed);
}

function itemAt(list: List, index: number, { budget }: Call): Json {
  if (index < 0 || index >= list.length) {
    throw new ExpressionError(`The list has no item ${index}: its size is ${list.length}, and the first is item 0.`);
  }
  return readMember(list, index, budget);
}

const sorted: Method<List> = (self, call) => paid(self, call).toSorted(comparator(call));
const slice: Method<List> = (self, call) => paid(self.slice(amount(call.a), amount(call.b)), call);
const skip: Method<List> = (self, call) => paid(self.slice(amount(call.a)), call);

export const LIST_METHODS: Methods<List> = {
  'size/0': (self) => self.length,
  'count/0': (self) => self.length,
  'isEmpty/0': (self) => self.length === 0,
  'get/1': (self, call) => itemAt(self, toInteger(call.a), call),
  'getFirst/0': (self, call) => itemAt(self, 0, call),
  'getLast/0': (self, call) => itemAt(self, Math.max(0, self.length - 1), call),
  'contains/1': (self, call) => self.some(equalTo(call)),
  'containsAll/1': (self, call) => toList(call.a).every((a) => self.some(equalTo({ ...call, a }))),
  'indexOf/1': (self, call) => self.findIndex(equalTo(call)),
  'lastIndexOf/1': (self, call) => self.findLastIndex(equalTo(call)),
  'subList/2': slice,
  'reversed/0': (self, call) => paid(self, call).toReversed(),
  'concat/1': (self, call) => [...paid(self, call), ...paid(toList(call.a), call)],
  'join/1': (self, { a, budget }) => joinTexts(self, textOf(a, budget), budget),
  'stream/0': (self) => self,
  'toList/0': (self) => self,
  'toArray/0': (self) => self,
  'filter/1': (self, call) => self.filter(test(call)),
  'map/1': (self, { a }) => self.map((item) => toJson(toLambda(a).call(item))),
  'flatMap/1': (self, call) => self.flatMap((item) => paid(toList(toLambda(call.a).call(item)), call)),
  'distinct/0': (self, { budget }) => distinct(self, budget),
  'sorted/0': sorted,
  'sorted/1': sorted,
  'limit/1': (self, call) => paid(self.slice(0, amount(call.a)), call),
  'skip/1': skip,
  'substream/1': skip,
  'substream/2': slice,
  'anyMatch/1': (self, call) => new Maybe(self.some(test(call)), self.length > 0),
  'allMatch/1': (self, call) => new Maybe(self.every(test(call)), self.length > 0),
  'noneMatch/1': (self, call) => new Maybe(!self.some(test(call)), self.length > 0),
  'findFirst/0': (self) => new Maybe(self[0] ?? null),
  'sum/0': sum,
  'average/0': (self, call) => new Maybe(self.length > 0 ? finite(sum(self, call) / self.length) : null),
  'min/0': extreme(-1),
  'min/1': extreme(-1),
  'max/0': extreme(1),
  'max/1': extreme(1),
  'reduce/1': (self, { a }) => new Maybe(toJson(fold(self.slice(1), self[0] ?? null, a))),
  'reduce/2': (self, { a, b }) => fold(self, a, b),
};
