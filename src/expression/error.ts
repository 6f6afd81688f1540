import type { Fact } from '../messages/message.js';

/**
 * An expression cannot be read, or cannot be worked out with the values it was given. Its `fact` says why. The
 * `message` is only that fact's code, until the library words it for its caller.
 */
export class ExpressionError extends Error {
  override readonly name = 'ExpressionError';
  readonly fact: Fact;
  /** Where in the expression's text the trouble is, counted from 0. */
  readonly position: number;

  constructor(fact: Fact, position = 0) {
    super(fact.code);
    this.fact = fact;
    this.position = position;
  }
}
