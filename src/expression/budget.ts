import { fact } from '../messages/fact.js';
import { ExpressionError } from './error.js';
import { isList, type Json } from './json.js';

export const EXPRESSION_LIMITS = {
  /** Characters in an expression. */
  length: 20_000,
  /** Brackets, prefixes and choices inside one another. */
  nesting: 100,
  /** Operations waiting for one another, and lambdas among them. Both stay far inside a worker's stack. */
  depth: 200,
  calls: 50,
  /** Operations in one evaluation. Going through a list or a text costs in proportion to its size. */
  steps: 1_000_000,
  /** Characters plus items in a value that an expression builds. */
  size: 2_000_000,
  /** Lists and maps inside one another, in a value that is built, compared or written as text. */
  valueNesting: 200,
} as const;

const CHARACTERS_PER_STEP = 16;
const COMPARISONS_PER_STEP = 256;

/** What is left of the innermost `withinSteps` that is running. */
let shared: { left: number } | undefined;

/**
 * Runs synchronous `work`, whose expressions take at most `steps` between them. Past that each fails at its first step,
 * and `exceeded` says that the result is not to be trusted.
 */
export function withinSteps<T>(steps: number, work: () => T): { readonly result: T; readonly exceeded: boolean } {
  const outer = shared;
  const allowed = Math.min(steps, outer?.left ?? steps);
  const own = { left: allowed };
  shared = own;
  try {
    return { result: work(), exceeded: own.left < 0 };
  } finally {
    shared = outer;
    if (outer) outer.left -= allowed - own.left;
  }
}

export class Budget {
  #left: number = EXPRESSION_LIMITS.steps;

  spend(steps: number): void {
    this.#left -= steps;
    if (shared) shared.left -= steps;
    if (this.#left < 0 || (shared && shared.left < 0)) {
      throw new ExpressionError(fact('expression.tooManySteps', { limit: EXPRESSION_LIMITS.steps }));
    }
  }

  /** Pays for reading so many characters. */
  read(length: number): void {
    this.spend(length / CHARACTERS_PER_STEP);
  }

  /** Pays for building a text, before it is built. */
  write(length: number): void {
    checkSize(length);
    this.read(length);
  }

  /** Pays for the worst case of looking for one text in another. */
  search(text: string, sought: string): void {
    this.spend((Math.max(0, text.length - sought.length) * sought.length) / COMPARISONS_PER_STEP);
  }
}

function checkSize(size: number): void {
  if (size > EXPRESSION_LIMITS.size) {
    throw new ExpressionError(fact('expression.valueTooLarge', { limit: EXPRESSION_LIMITS.size }));
  }
}

export function checkValueNesting(depth: number): void {
  if (depth > EXPRESSION_LIMITS.valueNesting) {
    throw new ExpressionError(fact('expression.valueTooNested', { limit: EXPRESSION_LIMITS.valueNesting }));
  }
}

/** Refuses a value that would be too large once written out, as `[a, a]` nested thirty times is. */
export function weigh(value: Json, budget: Budget): void {
  let size = 0;
  const visit = (item: Json, depth: number): void => {
    const weight = typeof item === 'string' ? item.length + 1 : 1;
    size += weight;
    budget.read(weight + 4);
    checkSize(size);
    if (typeof item !== 'object' || item === null) return;
    checkValueNesting(depth);
    for (const part of isList(item) ? item : Object.entries(item).flat()) visit(part, depth + 1);
  };
  visit(value, 1);
}
