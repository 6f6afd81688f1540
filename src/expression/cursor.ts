import { fact } from '../messages/fact.js';
import type { Expected } from '../messages/en/expressions.js';
import { ExpressionError } from './error.js';
import { type Token, tokenize } from './tokens.js';

/** The parser's place among an expression's tokens. */
export class Cursor {
  readonly #tokens: readonly Token[];
  readonly #end: Token;
  #index = 0;

  constructor(source: string) {
    this.#tokens = tokenize(source);
    this.#end = { kind: 'end', text: '', at: source.length };
  }

  peek(ahead = 0): Token {
    return this.#tokens[this.#index + ahead] ?? this.#end;
  }

  next(): Token {
    return this.#tokens[this.#index++] ?? this.#end;
  }

  skip(count: number): void {
    this.#index += count;
  }

  sees(symbol: string, ahead = 0): boolean {
    const token = this.peek(ahead);
    return token.kind === 'symbol' && token.text === symbol;
  }

  accept(symbol: string): boolean {
    const seen = this.sees(symbol);
    if (seen) this.#index++;
    return seen;
  }

  expect(symbol: string): void {
    if (this.accept(symbol)) return;
    throw new ExpressionError(fact('syntax.expectedSymbol', { symbol, before: this.#nextText() }), this.peek().at);
  }

  missing(expected: Expected): ExpressionError {
    return new ExpressionError(fact('syntax.expected', { expected, before: this.#nextText() }), this.peek().at);
  }

  #nextText(): string | undefined {
    const { kind, text } = this.peek();
    return kind === 'end' ? undefined : text.slice(0, 40);
  }
}
