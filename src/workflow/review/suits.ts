// Whether a kind of field suits what an expression does with its answer.
import type { Spot } from '../../messages/en/problems/parts.js';
import { readMoment } from '../fields/dates.js';
import { type Field, kindOf, optionsOf } from '../fields/field.js';
import { FIELD_KINDS, type FieldKindDescriptor } from '../fields/kinds.js';
import { clip, type Finding } from '../report.js';
import type { Slot } from '../schema/shape.js';
import type { Literal } from '../source.js';

type Role = NonNullable<Slot['gives']>;

export type Use =
  | { readonly as: Role }
  | { readonly as: 'comparison'; readonly isOrdered: boolean; readonly value: Literal }
  | { readonly as: 'pair'; readonly isOrdered: boolean; readonly name: string; readonly field: Field }
  | { readonly as: 'search'; readonly value: Literal };

export interface Misuse {
  readonly code: string;
  readonly finding: Finding;
}

/** The answer's name, and where the expression stands. */
type Reading = { readonly answer: string; readonly spot: Spot };

/** What an answer is to an expression. Digits are the text options of a choice, where every one is a number. */
type Sort = Exclude<FieldKindDescriptor['sort'], 'any'> | 'digits';

const CHECKED_TYPES: ReadonlySet<unknown> = new Set(['string', 'number', 'boolean', 'object']);

const SUITED_SORTS: Readonly<Record<Role, readonly Sort[]>> = {
  truth: ['truth'],
  number: ['number', 'digits'],
  person: ['text', 'digits'],
  groups: ['text', 'digits', 'list'],
  due: ['date', 'text'],
  list: ['list'],
};

function isNumeric(value: Literal): boolean {
  return typeof value !== 'boolean' && String(value).trim() !== '' && Number.isFinite(Number(value));
}

/** Nothing for a field that can hold any value. */
function sortOf(field: Field): Sort | undefined {
  const kind = kindOf(field);
  const { sort } = FIELD_KINDS[kind];
  if (sort === 'any' || !CHECKED_TYPES.has(field.type ?? 'string')) return undefined;
  if (kind !== 'choice') return sort;
  if (field.type === 'number') return 'number';
  const options = optionsOf(field);
  return options.length > 0 && options.every(({ value }) => isNumeric(value)) ? 'digits' : 'text';
}

function shown(value: Literal): Literal {
  return typeof value === 'string' ? clip(value) : value;
}

function unsuited(...finding: Finding): Misuse {
  return { code: 'ANSWER_DOES_NOT_SUIT', finding };
}

export function findMisuse(reading: Reading, field: Field, use: Use): Misuse | undefined {
  const sort = sortOf(field);
  if (!sort) return undefined;
  const what = { ...reading, kind: kindOf(field) };
  if (use.as === 'pair') {
    if (arePeers(field, use.field, use.isOrdered)) return undefined;
    return unsuited('use.cannotPair', { ...what, other: clip(use.name) });
  }
  if (use.as === 'list' && (FIELD_KINDS[what.kind].hasEntries || field.multiple)) return undefined;
  if (what.kind === 'picker' && (use.as === 'groups' || (use.as === 'person' && !field.multiple))) return undefined;
  if (use.as !== 'comparison' && use.as !== 'search') {
    return SUITED_SORTS[use.as].includes(sort) ? undefined : unsuited('use.cannotBe', { ...what, role: use.as });
  }

  const { value } = use;
  if (value === '') return { code: 'TEST_WITHOUT_VALUE', finding: ['use.noValue', reading] };
  if (use.as === 'search') {
    if (sort === 'list') return missingOption(reading, field, value);
    return sort === 'number' || sort === 'truth' ? unsuited('use.cannotSearch', what) : undefined;
  }
  if (use.isOrdered && !canOrder(field, sort, value))
    return unsuited('use.cannotOrder', { ...what, value: shown(value) });
  if (what.kind === 'choice' && optionsOf(field).length > 0) {
    return use.isOrdered ? undefined : missingOption(reading, field, value);
  }
  return canEqual(sort, value) ? undefined : unsuited('use.cannotEqual', { ...what, value: shown(value) });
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

function missingOption(reading: Reading, field: Field, value: Literal): Misuse | undefined {
  const options = optionsOf(field);
  if (options.length === 0 || options.some((option) => String(option.value) === String(value))) return undefined;
  return { code: 'OPTION_NOT_FOUND', finding: ['use.noSuchOption', { ...reading, value: shown(value) }] };
}
