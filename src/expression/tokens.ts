import { fact } from '../messages/fact.js';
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
const SLIPS = [
  [/[$#]\{/y, 'syntax.templateBraces'],
  [/[=!]==/y, 'syntax.threeSigns'],
  [/=>/y, 'syntax.fatArrow'],
  [/<>/y, 'syntax.notEqual'],
  [/[‘’‚“”„«»`´]/y, 'syntax.curlyQuotes'],
  [/&(?!&)/y, 'syntax.singleAnd'],
  [/\|(?!\|)/y, 'syntax.singleOr'],
] as const;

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
        throw new ExpressionError(fact('syntax.backslash'), at - 1);
      }
    }
    text += character;
  }
  throw new ExpressionError(fact('syntax.unclosedText', { quote }), start);
}

function readPlain(source: string, at: number): Token {
  const slip = SLIPS.find(([pattern]) => matchAt(pattern, source, at));
  if (slip) throw new ExpressionError(fact(slip[1]), at);
  const word = matchAt(WORD, source, at);
  if (word) return { kind: 'word', text: word, at };
  const number = matchAt(NUMBER, source, at);
  if (number) {
    if (!Number.isFinite(Number(number))) throw new ExpressionError(fact('syntax.number', { number }), at);
    return { kind: 'number', text: number, at };
  }
  const symbol = matchAt(SYMBOL, source, at);
  if (symbol) return { kind: 'symbol', text: symbol, at };
  const [character = ''] = source.slice(at, at + 2);
  throw new ExpressionError(fact('syntax.character', { character }), at);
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
