// A condition in words, with each answer named by its step and its question.
import { syntaxOf, type Term } from '../../expression/index.js';
import { t } from '../../messages/t.js';
import { answersByKey } from '../../workflow/answers.js';
import { type Joiner, readClause, readComparison, readRun } from '../../workflow/clauses.js';
import { type Field, kindOf } from '../../workflow/fields/field.js';
import { oncePer } from '../../workflow/once.js';
import { referenceTo, type Surroundings } from '../../workflow/references.js';
import { partsOfPath, readLiteral, readPath } from '../../workflow/source.js';
import { JOINER_WORDS, testWords, valueInWords } from '../form/test-words.js';
import { everyStep } from './every-step.js';
import { type ItemPart, itemsAt, partsOfItem } from './items.js';
import type { Links } from './links.js';
import { type RemovedAnswer, removedAnswersIn } from './removed-answers.js';

type Around = Surroundings & { readonly removed: readonly RemovedAnswer[]; readonly parts: readonly ItemPart[] };

const SIGNS = new Map([
  ['+', '+'],
  ['-', '−'],
  ['*', '×'],
  ['/', '÷'],
]);

const surroundingsIn = oncePer(
  (links: Links): Surroundings => ({
    answers: answersByKey(everyStep(links.workflow)),
    forms: new Map(),
  }),
);

function aroundIn(links: Links): Around {
  return {
    ...surroundingsIn(links),
    removed: removedAnswersIn(links),
    parts: itemsAt(links.workflow).flatMap(partsOfItem),
  };
}

function partAt(term: Term, { parts }: Around): ItemPart | undefined {
  return parts.find(({ path }) => path === readPath(term));
}

function fieldAt(term: Term, around: Around): Field | undefined {
  return partAt(term, around)?.field ?? referenceTo(term, around)?.fields[0];
}

/** The date of a deadline, by the question that gives it. */
export function dateWords(links: Links, expression: string): string {
  const term = syntaxOf(expression);
  return (term && amountInWords(term, aroundIn(links))) ?? t('a date');
}

/** A condition that does more than test and calculate with answers is shown as it is written. */
export function conditionWords(links: Links, condition: string): string {
  const term = syntaxOf(condition);
  const around = aroundIn(links);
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
    const field = fieldAt(subject, around);
    const tested = `${amountInWords(subject, around)} ${testWords(clause.test, field && kindOf(field))}`;
    return clause.test === 'blank' || clause.test === 'filled'
      ? tested
      : `${tested} ${valueInWords(clause.value, field)}`;
  }
  if (term.kind === 'prefix' && term.operator === '!') {
    const inner = testsInWords(term.operand, around);
    return inner && t('not ({inner})', { inner });
  }
  const comparison = readComparison(term);
  if (!comparison) return undefined;
  const [left, right] = [amountInWords(comparison.left, around), amountInWords(comparison.right, around)];
  const field = fieldAt(comparison.left, around);
  return left && right && `${left} ${testWords(comparison.test, field && kindOf(field))} ${right}`;
}

/** An answer, a fixed value, or arithmetic on those. */
function amountInWords(term: Term, around: Around, isInner = false): string | undefined {
  const [value, path] = [readLiteral(term), partsOfPath(term)];
  if (value !== undefined) return valueInWords(value);
  if (path) {
    const answer =
      partAt(term, around) ?? referenceTo(term, around) ?? around.removed.find((each) => each.path === readPath(term));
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
