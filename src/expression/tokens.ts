import { ExpressionError } from './error.js';

export interface Token {
  readonly kind: 'number' | 'text' | 'word' | 'symbol' | 'end';
  /** As written; for a text, without its quotes and escapes. */
  readonly text: string;
  readonly at: number;
}

const SPACE = /\s*/y;
const WORD = /[\p{ID_Start}\p{Sc}_][\p{ID_Continue}\p{Sc}]*/uy;
const NUMBER = /(?:\d+(?:\.(?![a-df-zA-DF-Z])\d*)?|\.\d+)(?:[eE][+-]?\d*)?/y;
const SYMBOL = /->|\+=|[=!<>]=|&&|\|\||[-+*/%!<>=?:;,.()[\]{}]/y;

/** What people type out of habit from other languages, or because their keyboard chose it. */
const SLIPS: readonly (readonly [RegExp, string])[] = [
  [/[$#]\{/y, 'Write the expression on its own, without "${" and "}" around it.'],
  [/[=!]==/y, 'Compare with "==" or "!=", not with three signs.'],
  [/=>/y, 'Write ">=" for "at least", or "->" for a lambda.'],
  [/<>/y, 'Write "!=" for "is not".'],
  [/[‘’‚“”„«»`´]/y, `Put text in straight quotes, as in 'yes'.`],
  [/&(?!&)/y, 'Write "&&" or "and".'],
  [/\|(?!\|)/y, 'Write "||" or "or".'],
];

function matchAt(pattern: RegExp, source: string, at: number): string | undefined {
  pattern.lastIndex = at;
  return pattern.exec(source)?.[0];
}

function readText(source: string, start: number): { text: string; end: number } {
  const quote = source.charAt(start);
  let text = '';
  for (let at = start + 1; at < source.length; at++) {
    let character = source.charAt(at);
    if (character === quote) return { text, end: at + 1 };
    if (character === '\\') {
      character = source.charAt(++at);
      if (!`\\'"`.includes(character)) {
        throw new ExpressionError('A backslash goes before a quote or another backslash. Write two for one.', at - 1);
      }
    }
    text += character;
  }
  throw new ExpressionError(`This text has no closing ${quote}.`, start);
}

function readPlain(source: string, at: number): Token {
  const slip = SLIPS.find(([pattern]) => matchAt(pattern, source, at));
  if (slip) throw new ExpressionError(slip[1], at);
  const word = matchAt(WORD, source, at);
  if (word) return { kind: 'word', text: word, at };
  const number = matchAt(NUMBER, source, at);
  if (number) {
    if (!Number.isFinite(Number(number))) throw new ExpressionError(`${number} is not a usable number.`, at);
    return { kind: 'number', text: number, at };
  }
  const symbol = matchAt(SYMBOL, source, at);
  if (symbol) return { kind: 'symbol', text: symbol, at };
  const [character] = source.slice(at, at + 2);
  throw new ExpressionError(`"${character}" has no meaning here. If it is part of a text, put the text in quotes.`, at);
}

export function tokenize(source: string): Token[] {
  const tokens: Token[] = [];
  let at = 0;
  for (;;) {
    at += matchAt(SPACE, source, at)?.length ?? 0;
    if (at >= source.length) return tokens;
    if (source[at] === "'" || source[at] === '"') {
      const { text, end } = readText(source, at);
      tokens.push({ kind: 'text', text, at });
      at = end;
    } else {
      const token = readPlain(source, at);
      tokens.push(token);
      at += token.text.length;
    }
  }
}
