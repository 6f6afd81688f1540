// The platform's regular expressions cannot be interrupted, so patterns become programs that run on the
// expression's budget. The platform only ever tests one character, or one anchor, at a time.
import { fact } from '../../messages/fact.js';
import { type Budget, EXPRESSION_LIMITS } from '../budget.js';
import { ExpressionError } from '../error.js';

/** Jumps are relative, so a piece of a program can be repeated as it is. */
export type Instruction =
  | { readonly op: 'test'; readonly atom: RegExp }
  | { readonly op: 'fork'; readonly first: number; readonly second: number }
  | { readonly op: 'jump'; readonly by: number }
  | { readonly op: 'mark'; readonly slot: number };

type Program = Instruction[];

const ATOM = /\[\^?(?:\\.|[^\\\][])*\]|\\[pP]\{\w+\}|\\u[\dA-Fa-f]{4}|\\[^1-9k]|[^\\()[*+?{|]/suy;
const REPEAT = /(?:[*+?]|\{(\d+)(?:,(\d*))?\})(\??)/y;
/** Building a native test is far slower than a step of the evaluator. */
const STEPS_PER_CHARACTER = 20;

export function compilePattern(pattern: string, budget: Budget): readonly Instruction[] {
  return new PatternReader(pattern, budget).program();
}

/** Java lets any punctuation be escaped and takes a lone bracket; JavaScript's Unicode mode does neither. */
function toNative(atom: string): string {
  const byCode = (character: string) => `\\u{${character.codePointAt(0)?.toString(16)}}`;
  if (atom === ']' || atom === '}') return byCode(atom);
  const escaped = atom.replaceAll(/\\([^\dA-Za-z])/gu, (_, character: string) => byCode(character));
  return escaped.replaceAll(/(\\[dsw])-/gi, String.raw`$1\-`);
}

class PatternReader {
  readonly #pattern: string;
  readonly #flags: string;
  readonly #budget: Budget;
  #at: number;
  #groups = 0;

  constructor(pattern: string, budget: Budget) {
    const anyCase = pattern.startsWith('(?i)');
    this.#pattern = pattern;
    this.#flags = anyCase ? 'iuy' : 'uy';
    this.#at = anyCase ? 4 : 0;
    this.#budget = budget;
  }

  program(): Program {
    if (this.#pattern.length > EXPRESSION_LIMITS.length) throw new ExpressionError(fact('expression.patternTooLong'));
    this.#budget.spend(this.#pattern.length);
    const program = this.#alternatives(0);
    if (this.#at < this.#pattern.length) throw this.#unreadable();
    return program;
  }

  #unreadable(): ExpressionError {
    return new ExpressionError(
      fact('expression.patternUnreadable', { pattern: this.#pattern.slice(0, 40), character: this.#at + 1 }),
    );
  }

  #accept(text: string): boolean {
    const seen = this.#pattern.startsWith(text, this.#at);
    if (seen) this.#at += text.length;
    return seen;
  }

  #take(syntax: RegExp): RegExpExecArray | null {
    syntax.lastIndex = this.#at;
    const match = syntax.exec(this.#pattern);
    this.#at += match?.[0].length ?? 0;
    return match;
  }

  #alternatives(depth: number): Program {
    if (depth > EXPRESSION_LIMITS.nesting) throw new ExpressionError(fact('expression.patternTooNested'));
    const options = [this.#run(depth)];
    while (this.#accept('|')) options.push(this.#run(depth));
    let left = options.reduce((length, option) => length + option.length + 2, -2);
    this.#budget.spend(left);
    return options.flatMap((option, index): Program => {
      if (index === options.length - 1) return option;
      left -= option.length + 2;
      return [{ op: 'fork', first: 1, second: option.length + 2 }, ...option, { op: 'jump', by: left + 1 }];
    });
  }

  #run(depth: number): Program {
    const pieces: Program[] = [];
    while (!'|)'.includes(this.#pattern.charAt(this.#at))) pieces.push(this.#repeated(this.#piece(depth)));
    return pieces.flat();
  }

  #piece(depth: number): Program {
    if (!this.#accept('(')) return [{ op: 'test', atom: this.#atom() }];
    const group = this.#accept('?:') ? undefined : ++this.#groups;
    const inner = this.#alternatives(depth + 1);
    if (!this.#accept(')')) throw this.#unreadable();
    return group ? [{ op: 'mark', slot: group * 2 }, ...inner, { op: 'mark', slot: group * 2 + 1 }] : inner;
  }

  #atom(): RegExp {
    const atom = this.#take(ATOM)?.[0];
    if (atom === undefined) throw this.#unreadable();
    this.#budget.spend(STEPS_PER_CHARACTER * atom.length);
    try {
      return new RegExp(toNative(atom), this.#flags);
    } catch {
      throw this.#unreadable();
    }
  }

  #repeated(piece: Program): Program {
    const repeat = this.#take(REPEAT);
    if (!repeat) return piece;
    const [written, from, to = from, lazy] = repeat;
    const least = Number(from ?? written.startsWith('+'));
    const endless = to === '' || /^[*+]/.test(written);
    const optional = endless ? 1 : Number(to ?? 1) - least;
    if (!(optional >= 0)) throw this.#unreadable();
    this.#budget.spend((least + optional) * (piece.length + 2));
    const fork = (past: number): Instruction => ({ op: 'fork', first: lazy ? past : 1, second: lazy ? 1 : past });
    const required = Array.from({ length: least }, () => piece).flat();
    if (endless) return [...required, fork(piece.length + 2), ...piece, { op: 'jump', by: -piece.length - 1 }];
    const rest = Array.from({ length: optional }, (_, i) => [fork((optional - i) * (piece.length + 1)), ...piece]);
    return [...required, ...rest.flat()];
  }
}
