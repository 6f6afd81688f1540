// Whether a kind of field suits what an expression does with its answer.
import { quote } from '../checks/report.js';
import { readMoment } from '../fields/dates.js';
import { type Field, type FieldKind, KIND_NAMES, kindOf, optionsOf } from '../fields/field.js';
import type { Literal } from '../source.js';

export type Use =
  | { readonly as: 'truth' | 'number' | 'person' | 'groups' | 'due' }
  | { readonly as: 'comparison'; readonly isOrdered: boolean; readonly value: Literal }
  | { readonly as: 'pair'; readonly isOrdered: boolean; readonly name: string; readonly field: Field }
  | { readonly as: 'search'; readonly value: Literal };

export interface Misuse {
  readonly code: string;
  /** Follows the name of the step or the path. */
  readonly fault: string;
  /** Follows the name of the control. */
  readonly wayOut: string;
}

/** What an answer is to an expression. Digits are the text options of a choice, where every one is a number. */
type Sort = 'text' | 'digits' | 'number' | 'truth' | 'date' | 'list' | 'other';

const SORTS: Partial<Record<FieldKind, Sort>> = {
  text: 'text',
  'long-text': 'text',
  number: 'number',
  'yes-no': 'truth',
  date: 'date',
  datetime: 'date',
  choices: 'list',
};
const CHECKED_TYPES: ReadonlySet<unknown> = new Set(['string', 'number', 'boolean', 'object']);

const PLAIN_USES = {
  truth: { sorts: ['truth'], words: 'a yes or no' },
  number: { sorts: ['number', 'digits'], words: 'a number' },
  person: { sorts: ['text', 'digits'], words: 'a name' },
  groups: { sorts: ['text', 'digits', 'list'], words: 'the names of groups' },
  due: { sorts: ['date', 'text'], words: 'a date' },
} as const;

function isNumeric(value: Literal): boolean {
  return typeof value !== 'boolean' && String(value).trim() !== '' && Number.isFinite(Number(value));
}

/** Nothing for a field that can hold any value. */
function sortOf(field: Field): Sort | undefined {
  const kind = kindOf(field);
  if (kind === 'json' || !CHECKED_TYPES.has(field.type ?? 'string')) return undefined;
  if (kind !== 'choice') return SORTS[kind] ?? 'other';
  if (field.type === 'number') return 'number';
  const options = optionsOf(field);
  return options.length > 0 && options.every(({ value }) => isNumeric(value)) ? 'digits' : 'text';
}

function inWords(value: Literal): string {
  if (typeof value === 'boolean') return value ? 'Yes' : 'No';
  return typeof value === 'number' ? `the number ${value}` : quote(value);
}

export function judge(name: string, field: Field, use: Use): Misuse | undefined {
  const sort = sortOf(field);
  if (!sort) return undefined;
  const unsuited = (how: string): Misuse => ({
    code: 'ANSWER_DOES_NOT_SUIT',
    fault: `${how}, but the kind of that field is ${quote(KIND_NAMES[kindOf(field)])}`,
    wayOut: 'choose another test or answer, or else change the field’s kind',
  });
  const answer = quote(name);
  if (use.as === 'pair') {
    return arePeers(field, use.field, use.isOrdered)
      ? undefined
      : unsuited(`compares ${answer} with ${quote(use.name)}`);
  }
  if (use.as !== 'comparison' && use.as !== 'search') {
    const { sorts, words } = PLAIN_USES[use.as];
    return sorts.some((each) => each === sort) ? undefined : unsuited(`takes ${answer} as ${words}`);
  }

  const { value } = use;
  if (value === '') {
    const wayOut = 'give the test a value, or choose “is blank” or “is filled in”';
    return { code: 'TEST_WITHOUT_VALUE', fault: `tests ${answer} against no value`, wayOut };
  }
  if (use.as === 'search') {
    if (sort === 'list') return missingOption(answer, field, value);
    return sort === 'number' || sort === 'truth' ? unsuited(`tests what ${answer} includes`) : undefined;
  }
  if (use.isOrdered && !canOrder(field, sort, value)) {
    return unsuited(`tests whether ${answer} is above or below ${inWords(value)}`);
  }
  if (kindOf(field) === 'choice' && optionsOf(field).length > 0) {
    return use.isOrdered ? undefined : missingOption(answer, field, value);
  }
  return canEqual(sort, value) ? undefined : unsuited(`compares ${answer} with ${inWords(value)}`);
}

/** Two texts are ordered letter by letter, which puts '10' before '9'. */
function canOrder(field: Field, sort: Sort, value: Literal): boolean {
  if (sort === 'digits') return typeof value === 'number';
  if (sort === 'text') return kindOf(field) !== 'choice' && !isNumeric(value);
  return sort === 'date' || (sort === 'number' && isNumeric(value));
}

function canEqual(sort: Sort, value: Literal): boolean {
  if (sort === 'number') return isNumeric(value);
  if (sort === 'truth') return String(value) === 'true' || String(value) === 'false';
  if (sort === 'date') return Boolean(readMoment('date', value) ?? readMoment('datetime', value));
  return sort === 'text' && typeof value === 'string';
}

function arePeers(field: Field, other: Field, isOrdered: boolean): boolean {
  const sorts = [sortOf(field), sortOf(other)];
  if (sorts.includes(undefined)) return true;
  if (sorts.includes('number')) return sorts.every((sort) => sort === 'number' || sort === 'digits');
  if (isOrdered) return ![field, other].some((each) => kindOf(each) === 'choice') && sorts.every(isWritten);
  return sorts[0] === sorts[1] || sorts.every(isWritten);
}

function isWritten(sort: Sort | undefined): boolean {
  return sort === 'text' || sort === 'digits' || sort === 'date';
}

function missingOption(answer: string, field: Field, value: Literal): Misuse | undefined {
  const options = optionsOf(field);
  if (options.length === 0 || options.some((option) => String(option.value) === String(value))) return undefined;
  const fault = `tests ${answer} for ${inWords(value)}, which is not one of its options`;
  return { code: 'OPTION_NOT_FOUND', fault, wayOut: 'choose one that is' };
}
