// The conditions that can be put together from lists: tests of single answers, with "and" and "or" between them.
import { syntaxOf, type Term } from '../expression/index.js';
import { type Literal, readLiteral, readPath, writeLiteral } from './source.js';

const COMPARISONS = ['==', '!=', '<', '<=', '>', '>='] as const;
type Comparison = (typeof COMPARISONS)[number];

/** What a comparison becomes when its two sides change places. */
const MIRRORED: Readonly<Record<Comparison, Comparison>> = {
  '==': '==',
  '!=': '!=',
  '<': '>',
  '<=': '>=',
  '>': '<',
  '>=': '<=',
};

export type Test = Comparison | 'blank' | 'filled' | 'includes' | 'excludes';
export type Joiner = '&&' | '||';

export interface Clause {
  readonly path: string;
  readonly test: Test;
  /** Not used by `blank` and `filled`. Empty text stands for a value that has yet to be given. */
  readonly value: Literal;
  /** The path of the answer that a comparison has in place of a value. */
  readonly other?: string | undefined;
}

export interface JoinedClause extends Clause {
  /** What stands between the clause before and this one. It means nothing on the first. */
  readonly joiner: Joiner;
}

export interface Rule {
  readonly clauses: readonly JoinedClause[];
  /** Where both joiners occur, the one that is outside the brackets: `||` in `(a && b) || c`. */
  readonly outer: Joiner;
}

export function isComparison(test: Test): boolean {
  return COMPARISONS.some((each) => each === test);
}

function clause(subject: Term, test: Test, value: Literal | undefined): Clause | undefined {
  const path = readPath(subject);
  return path && value !== undefined ? { path, test, value } : undefined;
}

/** The two sides of a term that is one comparison. */
export function readComparison(term: Term): { left: Term; test: Comparison; right: Term } | undefined {
  const [only, ...others] = term.kind === 'operations' ? term.rest : [];
  const test = COMPARISONS.find((each) => each === only?.operator);
  if (term.kind !== 'operations' || !only || !test || others.length > 0) return undefined;
  return { left: term.first, test, right: only.operand };
}

const OPPOSITES: Partial<Record<Test, Test>> = { blank: 'filled', includes: 'excludes', '==': '!=' };

export function readClause(term: Term): Clause | undefined {
  const comparison = readComparison(term);
  if (comparison) {
    const { left, test, right } = comparison;
    const isNull = right.kind === 'literal' && right.value === null;
    if (isNull && (test === '==' || test === '!=')) return clause(left, test === '==' ? 'blank' : 'filled', '');
    const [path, other] = [readPath(left), readPath(right)];
    if (path && other) return { path, test, value: '', other };
    return clause(left, test, readLiteral(right)) ?? clause(right, MIRRORED[test], readLiteral(left));
  }
  if (term.kind === 'prefix') {
    if (term.operator === 'empty') return clause(term.operand, 'blank', '');
    const inner = term.operator === '!' ? readClause(term.operand) : undefined;
    const test = inner && OPPOSITES[inner.test];
    return inner && test && { ...inner, test };
  }
  const last = term.kind === 'path' ? term.steps.at(-1) : undefined;
  if (term.kind !== 'path' || last?.kind !== 'method') return clause(term, '==', true);
  const [input, ...more] = last.inputs;
  if (last.name !== 'contains' || !input || more.length > 0 || term.steps.length < 2) return undefined;
  return clause({ ...term, steps: term.steps.slice(0, -1) }, 'includes', readLiteral(input));
}

/** The parts of a term that is a run of "and", or of "or". */
export function readRun(term: Term): { joiner: Joiner; parts: Term[] } | undefined {
  const joiner = term.kind === 'operations' ? term.rest[0]?.operator : undefined;
  if (term.kind !== 'operations' || (joiner !== '&&' && joiner !== '||')) return undefined;
  return { joiner, parts: [term.first, ...term.rest.map(({ operand }) => operand)] };
}

/** Nothing for a condition that says more than the lists can. */
export function readRule(condition: string): Rule | undefined {
  if (condition.trim() === '') return { outer: '||', clauses: [] };
  const term = syntaxOf(condition);
  if (!term) return undefined;
  const { joiner: outer, parts } = readRun(term) ?? { joiner: '||', parts: [term] };
  const clauses: JoinedClause[] = [];
  for (const part of parts) {
    const inner = readRun(part) ?? { joiner: outer, parts: [part] };
    for (const [index, each] of inner.parts.entries()) {
      const read = readClause(each);
      if (!read) return undefined;
      clauses.push({ ...read, joiner: index === 0 ? outer : inner.joiner });
    }
  }
  return { clauses, outer: isMixed(clauses) ? outer : '||' };
}

export function isMixed(clauses: readonly JoinedClause[]): boolean {
  return new Set(clauses.slice(1).map(({ joiner }) => joiner)).size > 1;
}

function writeClause({ path, test, value, other }: Clause): string {
  switch (test) {
    case 'blank':
      return `empty ${path}`;
    case 'filled':
      return `not empty ${path}`;
    case 'includes':
      return `${path}.contains(${writeLiteral(value)})`;
    case 'excludes':
      return `not ${path}.contains(${writeLiteral(value)})`;
    default:
      return `${path} ${test} ${other ?? writeLiteral(value)}`;
  }
}

/** Lays a rule out with its brackets, in any spelling of its clauses and joiners. */
export function spellRule(
  { clauses, outer }: Rule,
  spellClause: (clause: Clause, index: number) => string,
  spellJoiner: (joiner: Joiner) => string,
): string {
  const isInner = (index: number) => isMixed(clauses) && index > 0 && (clauses[index]?.joiner ?? outer) !== outer;
  return clauses
    .map((each, index) => {
      const [opens, closes] = [!isInner(index) && isInner(index + 1), isInner(index) && !isInner(index + 1)];
      const before = index === 0 ? '' : ` ${spellJoiner(each.joiner)} `;
      return `${before}${opens ? '(' : ''}${spellClause(each, index)}${closes ? ')' : ''}`;
    })
    .join('');
}

export function writeRule(rule: Rule): string {
  return spellRule(rule, writeClause, String);
}
