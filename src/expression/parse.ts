import { fact } from '../messages/fact.js';
import { EXPRESSION_LIMITS } from './budget.js';
import { Cursor } from './cursor.js';
import { ExpressionError } from './error.js';
import type { Expression, Operation, Operator, Prefix, Step, Term } from './syntax.js';

/** From the loosest binding to the tightest. */
const LEVELS: readonly (readonly Operator[])[] = [
  ['||'],
  ['&&'],
  ['==', '!='],
  ['<', '>', '<=', '>='],
  ['+='],
  ['+', '-'],
  ['*', '/', '%'],
];
const PREFIXES: readonly Prefix[] = ['-', '!', 'empty'];
const WORD_OPERATORS = new Map<string, Operator | Prefix>([
  ['or', '||'],
  ['and', '&&'],
  ['eq', '=='],
  ['ne', '!='],
  ['lt', '<'],
  ['gt', '>'],
  ['le', '<='],
  ['ge', '>='],
  ['div', '/'],
  ['mod', '%'],
  ['not', '!'],
  ['empty', 'empty'],
]);
const CONSTANTS = new Map([
  ['true', true],
  ['false', false],
  ['null', null],
]);
const KEY_METHODS = new Set(['get', 'getOrDefault', 'containsKey']);

export function parse(source: string): Expression {
  const { length } = EXPRESSION_LIMITS;
  if (source.length > length) {
    throw new ExpressionError(fact('syntax.tooLong', { limit: length }), length);
  }
  return new Parser(source).expression();
}

function keyOf(step: Step): string | undefined {
  if (step.kind === 'call' || (step.kind === 'method' && !KEY_METHODS.has(step.name))) return undefined;
  const key = step.kind === 'member' ? step.key : step.inputs[0];
  return key?.kind === 'literal' && key.value !== null ? String(key.value) : undefined;
}

class Parser {
  readonly #cursor: Cursor;
  readonly #reads: { root: string; key: string }[] = [];
  /** The parameters of the lambdas around the cursor; they hide roots of the same name. */
  readonly #bound: (readonly string[])[] = [];
  readonly #names = new Set<string>();
  readonly #assigned = new Set<string>();
  #nesting = 0;

  constructor(source: string) {
    this.#cursor = new Cursor(source);
  }

  expression(): Expression {
    if (this.#cursor.peek().kind === 'end') return { term: { kind: 'literal', value: null }, reads: [], names: [] };
    const term = this.#sequence();
    if (this.#cursor.peek().kind !== 'end') throw this.#cursor.missing('operator');
    return { term, reads: this.#reads, names: [...this.#names].filter((name) => !this.#assigned.has(name)) };
  }

  #nested(read: () => Term): Term {
    const { nesting } = EXPRESSION_LIMITS;
    if (this.#nesting++ > nesting) {
      throw new ExpressionError(fact('syntax.tooNested', { limit: nesting }), this.#cursor.peek().at);
    }
    const term = read();
    this.#nesting--;
    return term;
  }

  #sequence(): Term {
    const first = this.#term();
    const terms = [first];
    while (this.#cursor.accept(';')) terms.push(this.#term());
    return terms.length > 1 ? { kind: 'sequence', terms } : first;
  }

  #term(): Term {
    return this.#nested(() => this.#lambda() ?? this.#assignment());
  }

  #seesName(ahead: number): boolean {
    const { kind, text } = this.#cursor.peek(ahead);
    return kind === 'word' && !WORD_OPERATORS.has(text) && !CONSTANTS.has(text);
  }

  #lambda(): Term | undefined {
    const cursor = this.#cursor;
    const parameters: string[] = [];
    let ahead = 1;
    if (this.#seesName(0)) parameters.push(cursor.peek().text);
    else if (cursor.sees('(')) {
      while (this.#seesName(ahead)) {
        parameters.push(cursor.peek(ahead++).text);
        if (!cursor.sees(',', ahead) || !this.#seesName(ahead + 1)) break;
        ahead++;
      }
      if (!cursor.sees(')', ahead++)) return undefined;
    } else return undefined;
    if (!cursor.sees('->', ahead)) return undefined;
    cursor.skip(ahead + 1);
    this.#bound.push(parameters);
    const body = this.#term();
    this.#bound.pop();
    return { kind: 'lambda', parameters, body };
  }

  #assignment(): Term {
    const target = this.#choice();
    const { at } = this.#cursor.peek();
    if (!this.#cursor.accept('=')) return target;
    if (target.kind !== 'name') throw new ExpressionError(fact('syntax.assignment'), at);
    this.#assigned.add(target.name);
    return { kind: 'assignment', name: target.name, value: this.#term() };
  }

  #choice(): Term {
    const test = this.#operations(0);
    const { at } = this.#cursor.peek();
    if (!this.#cursor.accept('?')) return test;
    const yes = this.#term();
    this.#cursor.expect(':');
    return { kind: 'choice', test, yes, no: this.#term(), at };
  }

  #acceptOperator<T extends Operator | Prefix>(candidates: readonly T[]): T | undefined {
    const { kind, text } = this.#cursor.peek();
    if (kind === 'text') return undefined;
    const symbol = WORD_OPERATORS.get(text) ?? text;
    const operator = candidates.find((candidate) => candidate === symbol);
    if (operator) this.#cursor.next();
    return operator;
  }

  #operations(level: number): Term {
    const operators = LEVELS[level];
    if (!operators) return this.#prefixed();
    const first = this.#operations(level + 1);
    const rest: Operation[] = [];
    for (;;) {
      const { at } = this.#cursor.peek();
      const operator = this.#acceptOperator(operators);
      if (!operator) return rest.length > 0 ? { kind: 'operations', first, rest } : first;
      rest.push({ operator, operand: this.#operations(level + 1), at });
    }
  }

  #prefixed(): Term {
    const { at } = this.#cursor.peek();
    const operator = this.#acceptOperator(PREFIXES);
    return operator ? { kind: 'prefix', operator, operand: this.#nested(() => this.#prefixed()), at } : this.#path();
  }

  #path(): Term {
    const base = this.#primary();
    const steps: Step[] = [];
    for (let step = this.#step(); step; step = this.#step()) {
      if (steps.length === 0 && base.kind === 'name') this.#noteRead(base.name, keyOf(step));
      steps.push(step);
    }
    return steps.length > 0 ? { kind: 'path', base, steps } : base;
  }

  #noteRead(root: string, key: string | undefined): void {
    if (key !== undefined && this.#isFree(root)) this.#reads.push({ root, key });
  }

  #isFree(name: string): boolean {
    return !this.#bound.some((parameters) => parameters.includes(name));
  }

  #step(): Step | undefined {
    const cursor = this.#cursor;
    const { at } = cursor.peek();
    if (cursor.accept('(')) return { kind: 'call', inputs: this.#items(')'), at };
    let key: Term;
    if (cursor.accept('[')) {
      key = this.#sequence();
      cursor.expect(']');
    } else if (cursor.accept('.')) {
      if (cursor.peek().kind !== 'word') throw cursor.missing('name');
      key = { kind: 'literal', value: cursor.next().text };
    } else return undefined;
    return key.kind === 'literal' && typeof key.value === 'string' && cursor.accept('(')
      ? { kind: 'method', name: key.value, inputs: this.#items(')'), at: at + 1 }
      : { kind: 'member', key, at: at + 1 };
  }

  #items(close: string): Term[] {
    const items: Term[] = [];
    if (this.#cursor.accept(close)) return items;
    do items.push(this.#term());
    while (this.#cursor.accept(','));
    this.#cursor.expect(close);
    return items;
  }

  #primary(): Term {
    const cursor = this.#cursor;
    if (cursor.accept('[')) return { kind: 'list', items: this.#items(']') };
    if (cursor.accept('{')) return this.#setOrMap();
    if (cursor.accept('(')) {
      const term = this.#sequence();
      cursor.expect(')');
      return term;
    }
    const { kind, text, at } = cursor.peek();
    if (kind === 'symbol' || kind === 'end' || (kind === 'word' && WORD_OPERATORS.has(text))) {
      throw cursor.missing('value');
    }
    cursor.next();
    if (kind !== 'word') return { kind: 'literal', value: kind === 'number' ? Number(text) : text };
    const value = CONSTANTS.get(text);
    if (value !== undefined) return { kind: 'literal', value };
    if (this.#isFree(text)) this.#names.add(text);
    return { kind: 'name', name: text, at };
  }

  #setOrMap(): Term {
    const cursor = this.#cursor;
    const entries: [Term, Term][] = [];
    if (cursor.accept('}')) return { kind: 'map', entries };
    const first = this.#term();
    if (!cursor.sees(':')) {
      const items = [first];
      while (cursor.accept(',')) items.push(this.#term());
      cursor.expect('}');
      return { kind: 'set', items };
    }
    do {
      const key = entries.length === 0 ? first : this.#term();
      cursor.expect(':');
      entries.push([key, this.#term()]);
    } while (cursor.accept(','));
    cursor.expect('}');
    return { kind: 'map', entries };
  }
}
