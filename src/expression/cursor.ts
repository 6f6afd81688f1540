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
    if (!this.accept(symbol)) throw this.missing(`"${symbol}"`);
  }

  missing(wanted: string): ExpressionError {
    const { kind, text, at } = this.peek();
    const place = kind === 'end' ? 'at the end' : `before "${text.slice(0, 40)}"`;
    return new ExpressionError(`Expected ${wanted} ${place}.`, at);
  }
}
