// A translated expression, and XPath's conversions between its sorts.
// XPath makes a blank "not a number", which spreads through arithmetic and fails every comparison. Anabranch makes it 0.
// So a number carries the conditions under which it is blank, and whatever uses it tests those first.
import { EXPRESSION_LIMITS, toText } from '../../../expression/index.js';
import { momentOf } from '../../../expression/dates.js';
import { quoted } from '../../expression-text.js';
import { Untranslatable } from './parse.js';

/** How tightly a text holds together, from the loosest. */
export const RANK = { choice: 0, or: 1, and: 2, equal: 3, order: 4, join: 5, sum: 6, product: 7, prefix: 8, atom: 9 };

/** A `cell` is a text or a number, and `choices` a multiple choice's list. Of `other`, only its absence can be tested. */
export type Sort = 'number' | 'text' | 'truth' | 'date' | 'time' | 'cell' | 'choices' | 'location' | 'other';

export interface Value {
  readonly sort: Sort;
  readonly text: string;
  readonly rank: number;
  /** `text` itself can give null. */
  readonly mayBeNull?: boolean | undefined;
  /** Of a number: where one of these holds it is blank, and `text` must not be worked out. */
  readonly blankIf?: readonly string[];
  readonly literal?: string | number;
  /** Of a single choice: the values that it can have. */
  readonly options?: readonly string[] | undefined;
}

export function made(sort: Sort, text: string, rank = RANK.atom, more?: Partial<Value>): Value {
  if (text.length > EXPRESSION_LIMITS.length) throw new Untranslatable('…');
  return { sort, text, rank, ...more };
}

export const nullable = (sort: Sort, text: string, rank?: number) => made(sort, text, rank, { mayBeNull: true });
const BLANK = nullable('number', 'null');

export function literal(value: string | number): Value {
  if (typeof value === 'string') return made('text', quoted(value), RANK.atom, { literal: value });
  return made('number', toText(value), RANK.prefix, { literal: value });
}

/** Its text, in brackets if it is looser than `rank`. */
export const at = (rank: number, value: Value) => (value.rank < rank ? `(${value.text})` : value.text);
export const atom = (value: Value) => at(RANK.atom, value);

/** The conditions under which any of the numbers is blank. */
export function blanksOf(...numbers: readonly Value[]): string[] {
  return [
    ...new Set(
      numbers.flatMap((each) => [...(each.blankIf ?? []), ...(each.mayBeNull ? [`empty ${atom(each)}`] : [])]),
    ),
  ];
}

/** The same value with its conditions written into its text, so that it gives null where it is blank. */
export function settled(value: Value): Value {
  if (!value.blankIf?.length) return value;
  return nullable(value.sort, `${value.blankIf.join(' || ')} ? null : ${at(RANK.or, value)}`, RANK.choice);
}

const refuse = (value: Value): never => {
  throw new Untranslatable(value.text.replace(/^\w+\./, ''));
};

export function asNumber(value: Value): Value {
  const { sort, text, literal: given } = value;
  if (sort === 'number') return value;
  if (typeof given === 'string') {
    if (momentOf(given)) return made('number', `Dates.toDays(${text})`);
    return /^-?(?:\d{1,30}(?:\.\d*)?|\.\d+)$/.test(given.trim()) ? literal(Number(given)) : BLANK;
  }
  if (sort === 'truth') return made('number', `${at(RANK.or, value)} ? 1 : 0`, RANK.choice);
  if (sort === 'date') return made('number', `Dates.toDays(${text})`, RANK.atom, { mayBeNull: value.mayBeNull });
  if (sort === 'time') return refuse(value);
  return nullable('number', `Double.tryParse(${sort === 'cell' ? text : asText(value).text})`);
}

/** It may give null for empty text. */
export function asText(value: Value): Value {
  const { sort } = value;
  if (sort === 'text' || sort === 'date' || sort === 'time') return { ...value, sort: 'text' };
  if (value.literal !== undefined) return literal(toText(value.literal));
  if (sort === 'choices') return nullable('text', `${atom(value)}.join(' ')`);
  if (sort === 'truth') return made('text', `${at(RANK.or, value)} ? 'true' : 'false'`, RANK.choice);
  if (sort === 'location' || sort === 'other') return refuse(value);
  return made('text', `'' += ${at(RANK.sum, settled(value))}`, RANK.join);
}

/** Text that a method can be called on. */
export function asFullText(value: Value): Value {
  const text = asText(value);
  return text.mayBeNull ? made('text', `${atom(text)}.orElse('')`) : text;
}

/** As a part of a joined text or a hole, where null is empty and a number needs no conversion. */
export const asPart = (value: Value) =>
  value.sort === 'number' || value.sort === 'cell' ? settled(value) : asText(value);

export function asTruth(value: Value): Value {
  if (value.sort === 'truth') return value;
  if (value.sort !== 'number') return made('truth', `!empty ${atom(value)}`, RANK.prefix);
  return unlessBlank(blanksOf(value), made('truth', `${at(RANK.order, value)} != 0`, RANK.equal));
}

export function asDate(value: Value): Value {
  if (value.sort === 'date') return value;
  if (typeof value.literal === 'string' && momentOf(value.literal)) return { ...value, sort: 'date' };
  const days = value.sort === 'number' ? settled(value).text : `Dates.toDays(${asText(value).text})`;
  return nullable('date', `Dates.fromDays(${days})`);
}

/** A test that fails where one of the conditions holds. */
export function unlessBlank(blanks: readonly string[], test: Value): Value {
  if (blanks.length === 0) return test;
  const given = blanks.map((blank) => (blank.startsWith('empty ') ? `!${blank}` : `!(${blank})`));
  return made('truth', [...given, at(RANK.and, test)].join(' && '), RANK.and);
}

export function negated(test: Value): Value {
  return made('truth', `!${at(RANK.prefix, test)}`, RANK.prefix);
}

export function joined(operator: 'and' | 'or', tests: readonly Value[]): Value {
  const [only, second] = tests;
  if (only && !second) return only;
  const text = tests.map((test) => at(RANK[operator], test)).join(operator === 'and' ? ' && ' : ' || ');
  return made('truth', text, RANK[operator]);
}

/** One of two values, as one sort. Empty text beside a number or a date is that sort's blank. */
export function either(test: Value, yes: Value, no: Value): Value {
  const sorts = new Set([yes, no].filter((each) => each.literal !== '').map(({ sort }) => sort));
  const [sort = 'text'] = sorts.size === 1 ? sorts : [];
  const [first = yes, second = no] = [yes, no].map((each) =>
    sort === 'text' ? asText(each) : each.literal === '' ? BLANK : settled(each),
  );
  const text = `${at(RANK.or, test)} ? ${at(RANK.or, first)} : ${second.text}`;
  return made(sort, text, RANK.choice, { mayBeNull: first.mayBeNull === true || second.mayBeNull === true });
}
