// XPath's comparisons and arithmetic.
import { momentOf } from '../../../expression/dates.js';
import {
  asDate,
  asFullText,
  asNumber,
  asText,
  asTruth,
  at,
  atom,
  blanksOf,
  literal,
  made,
  negated,
  RANK,
  settled,
  unlessBlank,
  type Value,
} from './value.js';

const isDate = ({ sort, literal: given }: Value) =>
  sort === 'date' || (typeof given === 'string' && momentOf(given) !== undefined);

function compared(a: Value, operator: string, b: Value): Value {
  return made('truth', `${at(RANK.join, a)} ${operator} ${at(RANK.join, b)}`, RANK.equal);
}

/** The option that a number names, so that `${smokes} = 1` stays a plain test of the choice. */
function optionFor({ options }: Value, other: Value): Value {
  const same =
    typeof other.literal === 'number' ? options?.filter((each) => Number(each) === other.literal) : undefined;
  return same?.length === 1 ? literal(same[0] ?? '') : other;
}

export function equal(left: Value, operator: '==' | '!=', right: Value): Value {
  const [a, b] = [optionFor(right, left), optionFor(left, right)];
  const either = (test: (value: Value) => boolean) => test(a) || test(b);
  const outcome = (test: Value) => (operator === '==' ? test : negated(test));
  if (either((each) => each.literal === '')) {
    return outcome(made('truth', `empty ${atom(settled(a.literal === '' ? b : a))}`, RANK.prefix));
  }
  if (either(({ sort }) => sort === 'truth')) {
    const [x = a, y = b] = [a, b].map(asTruth).map((each) => (each.mayBeNull ? negated(negated(each)) : each));
    return compared(x, operator, y);
  }
  if (either(({ sort }) => sort === 'number')) {
    const [x, y] = [asNumber(a), asNumber(b)];
    const blanks = [x, y].some((each) => each.blankIf?.length) ? blanksOf(x, y) : [];
    if (blanks.length > 0) return outcome(unlessBlank(blanks, compared(x, '==', y)));
    // Two blank answers are equal, but a blank answer and a text that is no number are not.
    const differ = a.sort !== b.sort && x.mayBeNull && y.mayBeNull;
    return differ ? outcome(unlessBlank(blanksOf(x), compared(x, '==', y))) : compared(x, operator, y);
  }
  const write = either((each) => each.literal !== undefined) ? asText : asFullText;
  return compared(write(a), operator, write(b));
}

/** A text beside a date is read as one, as a cell of a list is. */
const besideDate = (value: Value, other: Value) =>
  other.sort === 'date' && value.literal === undefined && (value.sort === 'text' || value.sort === 'cell')
    ? asDate(value)
    : value;

export function ordered(left: Value, operator: string, right: Value): Value {
  const [a, b] = [besideDate(left, right), besideDate(right, left)];
  const areAlike = (isDate(a) && isDate(b)) || (a.sort === 'time' && b.sort === 'time');
  const [x, y] = areAlike ? [a, b] : [asNumber(a), asNumber(b)];
  // Null fails every comparison by itself, except that it is at most and at least another null.
  const both = x.mayBeNull && y.mayBeNull && operator.endsWith('=');
  const blanks = both ? [...blanksOf(x), ...(y.blankIf ?? [])] : [...(x.blankIf ?? []), ...(y.blankIf ?? [])];
  return unlessBlank([...new Set(blanks)], compared(x, operator, y));
}

const SIGNS: Readonly<Record<string, string>> = { div: '/', mod: '%' };

export function calculated(a: Value, operator: string, b: Value): Value {
  const [x, y] = [asNumber(a), asNumber(b)];
  const rank = operator === '+' || operator === '-' ? RANK.sum : RANK.product;
  const mayDivideByZero = operator in SIGNS && !y.literal;
  const blankIf = [...blanksOf(x, y), ...(mayDivideByZero ? [`${at(RANK.order, y)} == 0`] : [])];
  return made('number', `${at(rank, x)} ${SIGNS[operator] ?? operator} ${at(rank + 1, y)}`, rank, { blankIf });
}
