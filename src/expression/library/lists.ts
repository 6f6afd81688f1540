// A stream is just its list, so `stream()` and `toList()` may be left out.
import { fact } from '../../messages/fact.js';
import { ExpressionError } from '../error.js';
import type { Json } from '../json.js';
import { readMember } from '../operators.js';
import {
  distinct,
  Maybe,
  mismatch,
  same,
  toBoolean,
  toInteger,
  toJson,
  toLambda,
  toList,
  type Value,
} from '../values.js';
import type { Call, Method, Methods } from './method.js';
import { filtered, SUMMARIES } from './summaries.js';

type List = readonly Json[];

function test({ a }: Call): (item: Json) => boolean {
  const { call } = toLambda(a);
  return (item) => toBoolean(call(item));
}

function equalTo({ a, budget }: Call): (item: Json) => boolean {
  return (item) => same(item, a, budget);
}

function amount(value: Value): number {
  const count = toInteger(value);
  if (count < 0) throw mismatch('notNegative', value);
  return count;
}

function paid(list: List, { budget }: Call): List {
  budget.spend(list.length);
  return list;
}

function itemAt(list: List, index: number, { budget }: Call): Json {
  if (index < 0 || index >= list.length) {
    throw new ExpressionError(fact('expression.noItem', { index, size: list.length }));
  }
  return readMember(list, index, budget);
}

const filter: Method<List> = (self, call) => {
  const kept = self.filter(test(call));
  filtered.add(kept);
  return kept;
};
const slice: Method<List> = (self, call) => paid(self.slice(amount(call.a), amount(call.b)), call);
const skip: Method<List> = (self, call) => paid(self.slice(amount(call.a)), call);

export const LIST_METHODS: Methods<List> = {
  ...SUMMARIES,
  'size/0': (self) => self.length,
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
  'stream/0': (self) => self,
  'toList/0': (self) => self,
  'toArray/0': (self) => self,
  'filter/1': filter,
  'map/1': (self, { a }) => self.map((item) => toJson(toLambda(a).call(item))),
  'flatMap/1': (self, call) => self.flatMap((item) => paid(toList(toLambda(call.a).call(item)), call)),
  'distinct/0': (self, { budget }) => distinct(self, budget),
  'limit/1': (self, call) => paid(self.slice(0, amount(call.a)), call),
  'skip/1': skip,
  'substream/1': skip,
  'substream/2': slice,
  'anyMatch/1': (self, call) => new Maybe(self.some(test(call)), self.length > 0),
  'allMatch/1': (self, call) => new Maybe(self.every(test(call)), self.length > 0),
  'noneMatch/1': (self, call) => new Maybe(!self.some(test(call)), self.length > 0),
};
