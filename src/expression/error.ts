/** An expression cannot be read, or cannot be worked out with the values it was given. */
export class ExpressionError extends Error {
  override readonly name = 'ExpressionError';
  /** Where in the expression's text the trouble is, counted from 0. */
  readonly position: number;

  constructor(message: string, position = 0) {
    super(message);
    this.position = position;
  }
}
