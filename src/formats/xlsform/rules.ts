// A question's expressions, translated. One that cannot be gets an error note.
import { findSyntaxError } from '../../expression/index.js';
import { fact } from '../../messages/fact.js';
import { clip } from '../../workflow/report.js';
import type { Form } from './form.js';
import { XPATH_LIMITS } from './limits.js';
import type { Question } from './survey.js';
import { cell } from './tables.js';
import { dayOf, truncated } from './xpath/functions.js';
import { declaredSort, type Place } from './xpath/nodes.js';
import { parseXPath, Untranslatable } from './xpath/parse.js';
import { translate } from './xpath/translate.js';
import { asNumber, asText, asTruth, negated, settled, type Value } from './xpath/value.js';

export interface Reading extends Partial<Pick<Place, 'holder' | 'context' | 'isTest'>> {
  /** In place of the column's cell. */
  readonly text?: string;
  readonly convert: (value: Value) => Value;
}

/** Undefined if the cell is blank, or cannot be translated. */
export function translated(form: Form, question: Question, column: string, reading: Reading): Value | undefined {
  const { text = cell(question.row, column), convert, ...where } = reading;
  if (text === undefined) return undefined;
  const place = { form, question, holder: question.holder, context: { question }, isTest: false, depth: 0, ...where };
  try {
    const value = settled(convert(translate(parseXPath(text), place)));
    if (findSyntaxError(value.text)) throw new Untranslatable('…');
    return value;
  } catch (error) {
    if (!(error instanceof Untranslatable)) throw error;
    form.notes.add(
      'error',
      question.name,
      fact('xlsform.expression', {
        column,
        text: text.length > 300 ? `${text.slice(0, 300)}…` : text,
        part: clip(error.message),
      }),
    );
    return undefined;
  }
}

export function conditionOf(
  form: Form,
  question: Question,
  column: string,
  more?: Partial<Reading>,
): Value | undefined {
  return translated(form, question, column, { convert: asTruth, isTest: true, ...more });
}

/** Converts a result to what the question's field holds. A `calculate` has no type, so its result decides. */
export function converterFor(form: Form, question: Question): (value: Value) => Value {
  const { role, kind, members } = question.type;
  const sort = declaredSort(question, form);
  return (value) => {
    if (role === 'calculate') {
      if (value.sort === 'truth') return value.mayBeNull ? negated(negated(value)) : value;
      return value.sort === 'number' || value.sort === 'date'
        ? value
        : { ...asText(value), sort: value.sort === 'time' ? 'time' : 'text' };
    }
    if (sort === 'number') {
      const number = asNumber(value);
      return members?.integer ? truncated(number) : number;
    }
    if (kind === 'date') return dayOf(value);
    const fits =
      kind === 'datetime' ? value.sort === 'date' && value.text !== 'today' : sort === 'text' || sort === 'time';
    if (!fits || form.pickedList(question)) throw new Untranslatable(cell(question.row, 'type'));
    return asText(value);
  };
}

/** Translates each calculation after those that it reads, since their sorts decide how it reads them. */
export function translateCalculations(form: Form): void {
  const { all, byName } = form.survey;
  const seen = new Set<Question>();
  const pending = all.filter(({ row }) => row.cells.has('calculation')).reverse();
  for (let question = pending.pop(); question; question = pending.pop()) {
    const text = cell(question.row, 'calculation') ?? '';
    if (!seen.has(question)) {
      seen.add(question);
      const names = new Set(text.slice(0, XPATH_LIMITS.length).match(/[\p{L}\p{M}\p{N}_.-]+/gu));
      const read = [...names].flatMap((name) => byName.get(name)?.slice(0, 10) ?? []);
      pending.push(question, ...read.filter((other) => other.type.role === 'calculate' && !seen.has(other)));
    } else if (!form.calculations.has(question)) {
      // With a trigger, ODK works it out once and lets the person change it.
      const reading = { convert: converterFor(form, question) };
      const isTriggered = question.row.cells.has('trigger');
      form.calculations.set(question, isTriggered ? undefined : translated(form, question, 'calculation', reading));
    }
  }
}
