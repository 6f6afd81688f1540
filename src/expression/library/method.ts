import type { Budget } from '../budget.js';
import type { Maybe, Value } from '../values.js';

/** The inputs in brackets. Those that were left out are null. */
export interface Call {
  readonly a: Value;
  readonly b: Value;
  readonly inputs: readonly Value[];
  readonly budget: Budget;
}

export type Method<Self> = (self: Self, call: Call) => Value | Maybe;

/** Keyed by name and number of inputs, as in `substring/2`; `*` stands for any number. */
export type Methods<Self> = Readonly<Record<string, Method<Self>>>;
