// What a list comes to. A blank is no answer, so every summary leaves blanks out.
import { calculate } from '../arithmetic.js';
import type { Budget } from '../budget.js';
import { momentOf } from '../dates.js';
import type { Json } from '../json.js';
import { compare } from '../operators.js';
import { isBlank, isNumeric, joinTexts, Maybe, textOf, toJson, toLambda, toNumber, type Value } from '../values.js';
import type { Call, Method, Methods } from './method.js';

type List = readonly Json[];

/** The results of `filter`. Counting one counts all that it kept, so that blanks can be counted too. */
export const filtered = new WeakSet<List>();

export function withoutBlanks<T extends Value>(list: readonly T[], budget: Budget): T[] {
  return list.filter((item) => {
    budget.spend(1);
    if (typeof item === 'string') budget.read(item.length);
    return !isBlank(item);
  });
}

/** A plain date equals every time on its day, so for an order it is put before them. */
function timeLast(value: Json): number {
  return typeof value === 'string' && momentOf(value)?.hasTime ? 1 : 0;
}

/** Texts that are all numbers, as a choice's often are, are ordered as the numbers that `sum` would add. */
function comparator(items: List, { a, budget }: Call): (x: Json, y: Json) => number {
  const key = items.every((item) => typeof item === 'string' && isNumeric(item)) ? toNumber : toJson;
  return (x, y) => {
    budget.spend(1);
    const order = a === null ? undefined : toLambda(a).call(x, y);
    for (const value of [x, y, order]) if (typeof value === 'string') budget.read(value.length);
    return order === undefined ? compare(key(x), key(y)) || timeLast(x) - timeLast(y) : toNumber(order);
  };
}

function summary(summarise: Method<List>): Method<List> {
  return (self, call) => summarise(withoutBlanks(self, call.budget), call);
}

function extreme(sign: 1 | -1): Method<List> {
  return summary((items, call) => {
    const order = comparator(items, call);
    return new Maybe(
      items.length > 0 ? items.reduce((best, item) => (order(item, best) * sign > 0 ? item : best)) : null,
    );
  });
}

function sum(items: List, { budget }: Call): number {
  return items.reduce<number>((total, item) => calculate('+', total, toNumber(item), budget), 0);
}

function fold(items: List, seed: Value, combine: Value): Value {
  const { call } = toLambda(combine);
  return items.reduce<Value>((result, item) => call(result, item), seed);
}

const sorted = summary((items, call) => items.toSorted(comparator(items, call)));

export const SUMMARIES: Methods<List> = {
  'count/0': (self, { budget }) => (filtered.has(self) ? self : withoutBlanks(self, budget)).length,
  'sum/0': summary(sum),
  'average/0': summary(
    (items, call) => new Maybe(items.length > 0 ? calculate('/', sum(items, call), items.length, call.budget) : null),
  ),
  'min/0': extreme(-1),
  'min/1': extreme(-1),
  'max/0': extreme(1),
  'max/1': extreme(1),
  'sorted/0': sorted,
  'sorted/1': sorted,
  'findFirst/0': (self, { budget }) => new Maybe(self.find((item) => withoutBlanks([item], budget).length > 0) ?? null),
  'join/1': summary((items, { a, budget }) => joinTexts(items, textOf(a, budget), budget)),
  'reduce/1': summary((items, { a }) => new Maybe(toJson(fold(items.slice(1), items[0] ?? null, a)))),
  'reduce/2': summary((items, { a, b }) => fold(items, a, b)),
};
