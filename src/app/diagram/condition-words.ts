// A condition in words, with each answer named by its step and its question.
import { syntaxOf, type Term } from '../../expression/index.js';
import { groupByKey } from '../../workflow/answers.js';
import { type Joiner, readClause, readComparison, readRun, type Test } from '../../workflow/clauses.js';
import { readMoment } from '../../workflow/fields/dates.js';
import { type Field, type FieldKind, kindOf, optionsOf } from '../../workflow/fields/field.js';
import { FIELD_KINDS } from '../../workflow/fields/kinds.js';
import { oncePer } from '../../workflow/once.js';
import { referenceTo, type Surroundings } from '../../workflow/references.js';
import { type Literal, partsOfPath, readLiteral } from '../../workflow/source.js';
import { formatDate } from '../ui/format.js';
import type { Links } from './links.js';

export const JOINER_WORDS: Readonly<Record<Joiner, string>> = { '&&': 'and', '||': 'or' };

const TEST_WORDS: Readonly<Record<Test, string>> = {
  '==': 'is',
  '!=': 'is not',
  '<': 'is below',
  '<=': 'is at most',
  '>': 'is above',
  '>=': 'is at least',
  includes: 'includes',
  excludes: 'lacks',
  blank: 'is blank',
  filled: 'is filled in',
};
const DATE_WORDS: Partial<Record<Test, string>> = {
  '<': 'is before',
  '<=': 'is on or before',
  '>': 'is after',
  '>=': 'is on or after',
};
const SIGNS = new Map([
  ['+', '+'],
  ['-', '−'],
  ['*', '×'],
  ['/', '÷'],
]);

export function testWords(test: Test, kind: FieldKind | undefined): string {
  return (kind && FIELD_KINDS[kind].sort === 'date' ? DATE_WORDS[test] : undefined) ?? TEST_WORDS[test];
}

const surroundingsIn = oncePer(
  (links: Links): Surroundings => ({
    answers: groupByKey([...links.nodes.values()].map(({ node }) => node)),
    forms: new Map(),
  }),
);

/** A condition that does more than test and calculate with answers is shown as it is written. */
export function conditionWords(links: Links, condition: string): string {
  const term = syntaxOf(condition);
  return (term && testsInWords(term, surroundingsIn(links))) ?? condition.replaceAll(/\bcontext\./g, '');
}

function testsInWords(term: Term, around: Surroundings, outer?: Joiner): string | undefined {
  const run = readRun(term);
  if (run) {
    const parts = run.parts.map((part) => testsInWords(part, around, run.joiner));
    if (parts.includes(undefined)) return undefined;
    const words = parts.join(` ${JOINER_WORDS[run.joiner]} `);
    return outer && outer !== run.joiner ? `(${words})` : words;
  }
  const clause = readClause(term);
  const subject = clause && syntaxOf(clause.path);
  if (clause && subject) {
    const field = referenceTo(subject, around)?.fields[0];
    const tested = `${amountInWords(subject, around)} ${testWords(clause.test, field && kindOf(field))}`;
    return clause.test === 'blank' || clause.test === 'filled'
      ? tested
      : `${tested} ${valueInWords(clause.value, field)}`;
  }
  if (term.kind === 'prefix' && term.operator === '!') {
    const inner = testsInWords(term.operand, around);
    return inner && `not (${inner})`;
  }
  const comparison = readComparison(term);
  if (!comparison) return undefined;
  const [left, right] = [amountInWords(comparison.left, around), amountInWords(comparison.right, around)];
  const field = referenceTo(comparison.left, around)?.fields[0];
  return left && right && `${left} ${testWords(comparison.test, field && kindOf(field))} ${right}`;
}

/** An answer, a fixed value, or arithmetic on those. */
function amountInWords(term: Term, around: Surroundings, isInner = false): string | undefined {
  const [value, path] = [readLiteral(term), partsOfPath(term)];
  if (value !== undefined) return valueInWords(value);
  if (path) return `“${referenceTo(term, around)?.name ?? path.slice(1).join('.')}”`;
  if (term.kind !== 'operations') return undefined;
  const rest = term.rest.flatMap(({ operator, operand }) => [
    SIGNS.get(operator),
    amountInWords(operand, around, true),
  ]);
  const parts = [amountInWords(term.first, around, true), ...rest];
  if (parts.includes(undefined)) return undefined;
  return isInner ? `(${parts.join(' ')})` : parts.join(' ');
}

function valueInWords(value: Literal, field?: Field): string {
  const option = field && optionsOf(field).find((each) => each.value === value);
  if (option) return `“${option.label}”`;
  if (typeof value === 'boolean') return value ? 'yes' : 'no';
  if (typeof value === 'number') {
    return `${value.toLocaleString(undefined, { maximumFractionDigits: 20 })} ${field?.unit ?? ''}`.trim();
  }
  if (value === '') return '…';
  if (readMoment('date', value)) return formatDate(value);
  return readMoment('datetime', value) ? `${formatDate(value.slice(0, 10))} ${value.slice(11)}` : `“${value}”`;
}
