// The conditions that can be put together from lists: tests of single answers, all of them or any.
import type { Term } from '../../../../expression/syntax.js';
import { type Literal, readLiteral, readPath, termOf, writeLiteral } from './source.js';

const COMPARISONS = ['==', '!=', '<', '<=', '>', '>='] as const;

export type Test = (typeof COMPARISONS)[number] | 'blank' | 'filled' | 'includes' | 'excludes';

export interface Clause {
  readonly path: string;
  readonly test: Test;
  /** Not used by `blank` and `filled`. */
  readonly value: Literal;
}

export interface Rule {
  readonly joiner: '&&' | '||';
  readonly clauses: readonly Clause[];
}

function clause(subject: Term, test: Test | undefined, value: Literal | undefined): Clause | undefined {
  const path = readPath(subject);
  return path && test && value !== undefined ? { path, test, value } : undefined;
}

function readClause(term: Term): Clause | undefined {
  if (term.kind === 'operations') {
    const [only, ...others] = term.rest;
    if (!only || others.length > 0) return undefined;
    return clause(
      term.first,
      COMPARISONS.find((test) => test === only.operator),
      readLiteral(only.operand),
    );
  }
  if (term.kind === 'prefix') {
    if (term.operator === 'empty') return clause(term.operand, 'blank', '');
    const inner = term.operator === '!' ? readClause(term.operand) : undefined;
    if (inner?.test === 'blank') return { ...inner, test: 'filled' };
    return inner?.test === 'includes' ? { ...inner, test: 'excludes' } : undefined;
  }
  const last = term.kind === 'path' ? term.steps.at(-1) : undefined;
  if (term.kind !== 'path' || last?.kind !== 'method') return clause(term, '==', true);
  const [input, ...more] = last.inputs;
  if (last.name !== 'contains' || !input || more.length > 0 || term.steps.length < 2) return undefined;
  return clause({ ...term, steps: term.steps.slice(0, -1) }, 'includes', readLiteral(input));
}

/** Nothing for a condition that says more than the lists can. */
export function readRule(condition: string): Rule | undefined {
  if (condition.trim() === '') return { joiner: '&&', clauses: [] };
  const term = termOf(condition);
  if (!term) return undefined;
  const operator = term.kind === 'operations' ? term.rest[0]?.operator : undefined;
  const isJoined = term.kind === 'operations' && (operator === '&&' || operator === '||');
  const clauses = (isJoined ? [term.first, ...term.rest.map(({ operand }) => operand)] : [term]).map(readClause);
  return clauses.every((each) => each !== undefined) ? { joiner: operator === '||' ? '||' : '&&', clauses } : undefined;
}

function writeClause({ path, test, value }: Clause): string {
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
      return `${path} ${test} ${writeLiteral(value)}`;
  }
}

export function writeRule({ joiner, clauses }: Rule): string {
  return clauses.map(writeClause).join(` ${joiner} `);
}
