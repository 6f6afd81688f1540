// A condition in words, with each answer named by its step and its question.
import { syntaxOf, type Term } from '../../expression/index.js';
import { groupByKey } from '../../workflow/answers.js';
import { type Joiner, readClause, readComparison, readRun } from '../../workflow/clauses.js';
import { kindOf } from '../../workflow/fields/field.js';
import { oncePer } from '../../workflow/once.js';
import { referenceTo, type Surroundings } from '../../workflow/references.js';
import { partsOfPath, readLiteral, readPath } from '../../workflow/source.js';
import { JOINER_WORDS, testWords, valueInWords } from '../form/test-words.js';
import type { Links } from './links.js';
import { type RemovedAnswer, removedAnswersIn } from './removed-answers.js';

type Around = Surroundings & { readonly removed: readonly RemovedAnswer[] };

const SIGNS = new Map([
  ['+', '+'],
  ['-', '−'],
  ['*', '×'],
  ['/', '÷'],
]);

const surroundingsIn = oncePer(
  (links: Links): Surroundings => ({
    answers: groupByKey([...links.nodes.values()].map(({ node }) => node)),
    forms: new Map(),
  }),
);

/** A condition that does more than test and calculate with answers is shown as it is written. */
export function conditionWords(links: Links, condition: string): string {
  const term = syntaxOf(condition);
  const around = { ...surroundingsIn(links), removed: removedAnswersIn(links) };
  return (term && testsInWords(term, around)) ?? condition.replaceAll(/\bcontext\./g, '');
}

function testsInWords(term: Term, around: Around, outer?: Joiner): string | undefined {
  const run = readRun(term);
  if (run) {
    const parts = run.parts.map((part) => testsInWords(part, around, run.joiner));
    if (parts.includes(undefined)) return undefined;
    const words = parts.join(` ${JOINER_WORDS[run.joiner]} `);
    return outer && outer !== run.joiner ? `(${words})` : words;
  }
  const clause = readClause(term);
  const subject = clause && syntaxOf(clause.path);
  if (clause && subject && clause.other === undefined) {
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
function amountInWords(term: Term, around: Around, isInner = false): string | undefined {
  const [value, path] = [readLiteral(term), partsOfPath(term)];
  if (value !== undefined) return valueInWords(value);
  if (path) {
    const answer = referenceTo(term, around) ?? around.removed.find((each) => each.path === readPath(term));
    return `“${answer?.name ?? path.slice(1).join('.')}”`;
  }
  if (term.kind !== 'operations') return undefined;
  const rest = term.rest.flatMap(({ operator, operand }) => [
    SIGNS.get(operator),
    amountInWords(operand, around, true),
  ]);
  const parts = [amountInWords(term.first, around, true), ...rest];
  if (parts.includes(undefined)) return undefined;
  return isInner ? `(${parts.join(' ')})` : parts.join(' ');
}
