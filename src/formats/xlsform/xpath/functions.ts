// ODK's functions of plain values. Each is keyed by its name and number of inputs.
import { Budget } from '../../../expression/budget.js';
import { compilePattern } from '../../../expression/library/pattern.js';
import { calculated, equal } from './operators.js';
import { Untranslatable } from './parse.js';
import {
  asDate,
  asFullText,
  asNumber,
  asPart,
  asText,
  asTruth,
  at,
  atom,
  blanksOf,
  either,
  joined,
  literal,
  made,
  negated,
  nullable,
  RANK,
  settled,
  type Sort,
  type Value,
} from './value.js';

type Translator = (...inputs: Value[]) => Value;

/** `outside` says for which input the function has no result. */
function math(name: string, outside?: (input: string) => string): Translator {
  return (...inputs) => {
    const numbers = inputs.map(asNumber);
    const blankIf = [...blanksOf(...numbers), ...(outside ? numbers.map((each) => outside(at(RANK.sum, each))) : [])];
    return made('number', `Math.${name}(${numbers.map(({ text }) => text).join(', ')})`, RANK.atom, { blankIf });
  };
}

function method(sort: Sort, name: string): Translator {
  return (self, ...inputs) =>
    made(sort, `${atom(asFullText(self))}.${name}(${inputs.map((each) => asText(each).text).join(', ')})`);
}

/** Halves go up in XPath, so -2.5 is -2. Anabranch's own `round` takes them away from zero. */
function round(value: Value, places = literal(0)): Value {
  const scale =
    typeof places.literal === 'number'
      ? literal(Number(`1e${Math.trunc(places.literal)}`) || 1)
      : math('pow')(literal(10), places);
  const whole = (number: Value) => math('floor')(calculated(number, '+', literal(0.5)));
  return scale.literal === 1 ? whole(value) : calculated(whole(calculated(value, '*', scale)), 'div', scale);
}

/** A multiple choice's values, or the words of a text. */
function asList(value: Value): string {
  return value.sort === 'choices' ? atom(value) : `${atom(asText(value))}.split(' ').filter(w -> w != '')`;
}

function selected(value: Value, choice: Value): Value {
  const sought = typeof choice.literal === 'string' ? literal(choice.literal.trim()) : asText(choice);
  return value.options && sought.literal
    ? equal(value, '==', sought)
    : nullable('truth', `${asList(value)}.contains(${sought.text})`);
}

/** ODK writes a place as latitude, longitude, altitude and accuracy. */
const PARTS_OF_PLACE = ['latitude', 'longitude', undefined, 'accuracy'];

function selectedAt(value: Value, index: Value): Value {
  if (value.sort !== 'location') return nullable('text', `${asList(value)}[${settled(asNumber(index)).text}]`);
  const part = PARTS_OF_PLACE[Number(index.literal)];
  if (!part) throw new Untranslatable('selected-at');
  return nullable('number', `${atom(value)}.${part}`);
}

function regex(value: Value, pattern: Value): Value {
  try {
    if (pattern.literal !== undefined) compilePattern(String(pattern.literal), new Budget());
  } catch {
    throw new Untranslatable(String(pattern.literal));
  }
  return method('truth', 'matches')(value, pattern);
}

/** A negative place counts from the end, and one past the end is the end. */
function substr(value: Value, start: Value, end?: Value): Value {
  const place = (given: Value) => {
    const number = settled(asNumber(given));
    if (Number(number.literal) >= 0) return `Math.min(${number.text}, s.length())`;
    return `(n -> n < 0 ? Math.max(0, s.length() + n) : Math.min(n + 0, s.length()))(${number.text})`;
  };
  const until = end ? `, Math.max(${place(start)}, ${place(end)})` : '';
  return made('text', `(s -> s.substring(${place(start)}${until}))(${asFullText(value).text})`);
}

function beside(part: string): Translator {
  return (value, mark) =>
    made(
      'text',
      `((s, m) -> s.contains(m) ? s.substring(${part}) : '')(${asFullText(value).text}, ${asFullText(mark).text})`,
    );
}

/** Each character is replaced in turn, so none may become one that is replaced later. */
function translate(value: Value, from: Value, to: Value): Value {
  if (typeof from.literal !== 'string' || typeof to.literal !== 'string') throw new Untranslatable('translate');
  const [old, next] = [Array.from(from.literal), Array.from(to.literal)];
  if (next.some((character, index) => old.indexOf(character) > index)) throw new Untranslatable('translate');
  const once = old.flatMap((character, index) =>
    old.indexOf(character) === index ? `.replace(${literal(character).text}, ${literal(next[index] ?? '').text})` : [],
  );
  return made('text', atom(asFullText(value)) + once.join(''));
}

export function concat(...inputs: Value[]): Value {
  const parts = inputs.length > 1 ? inputs : [literal(''), ...inputs];
  return made('text', parts.map((each) => at(RANK.sum, asPart(each))).join(' += '), RANK.join);
}

const DATE_PARTS = new Map(
  Object.entries({
    '%Y': 'd.substring(0, 4)',
    '%y': 'd.substring(2, 4)',
    '%m': 'd.substring(5, 7)',
    '%n': 'Integer.parseInt(d.substring(5, 7))',
    '%d': 'd.substring(8, 10)',
    '%e': 'Integer.parseInt(d.substring(8, 10))',
    '%H': 'd.substring(11, 13)',
    '%h': 'Integer.parseInt(d.substring(11, 13))',
    '%M': 'd.substring(14, 16)',
  }),
);

function formatDate(value: Value, format: Value): Value {
  if (typeof format.literal !== 'string') throw new Untranslatable('format-date');
  const parts = format.literal.split(/(%.)/).flatMap((part, index) => {
    const text = index % 2 === 0 ? literal(part).text : DATE_PARTS.get(part);
    if (text === undefined) throw new Untranslatable(part);
    return part === '' && index > 0 ? [] : text;
  });
  const date = asDate(value);
  return made(
    'text',
    `empty ${atom(date)} ? '' : (d -> ${parts.join(' += ')})(${at(RANK.sum, date)} += 'T00:00')`,
    RANK.choice,
  );
}

function decimalTime(value: Value): Value {
  if (value.sort !== 'time') throw new Untranslatable('decimal-time');
  return nullable('number', `Dates.toDays('1970-01-01T' += ${atom(value)})`);
}

export const truncated = math('trunc');

export function dayOf(value: Value): Value {
  return value.sort === 'date' && value.text !== 'today'
    ? nullable('date', `${atom(value)}.substring(0, 10)`)
    : asDate(value);
}

const SAME_NAME = ['sin', 'cos', 'tan', 'atan', 'abs', 'exp', 'floor'].map(
  (name) => [`${name}/1`, math(name)] as const,
);

export const FUNCTIONS: ReadonlyMap<string, Translator> = new Map([
  ...SAME_NAME,
  ...Object.entries<Translator>({
    'true/0': () => made('truth', 'true'),
    'false/0': () => made('truth', 'false'),
    'not/1': (value) => negated(asTruth(value)),
    'boolean/1': asTruth,
    'boolean-from-string/1': (value) =>
      joined(
        'or',
        ['true', '1'].map((yes) => equal(asText(value), '==', literal(yes))),
      ),
    'if/3': (test, yes, no) => either(asTruth(test), yes, no),
    'coalesce/2': (first, second) =>
      either(equal(first, '==', literal('')), second, { ...first, mayBeNull: false, blankIf: [] }),
    'selected/2': selected,
    'selected-at/2': selectedAt,
    'count-selected/1': (value) => made('number', `${asList(value)}.size().orElse(0)`),

    'number/1': asNumber,
    'int/1': truncated,
    'round/1': round,
    'round/2': round,
    'ceiling/1': math('ceil'),
    'pow/2': math('pow'),
    'exp10/1': (value) => math('pow')(literal(10), value),
    'sqrt/1': math('sqrt', (input) => `${input} < 0`),
    'log/1': math('log', (input) => `${input} <= 0`),
    'log10/1': math('log10', (input) => `${input} <= 0`),
    'asin/1': math('asin', (input) => `Math.abs(${input}) > 1`),
    'acos/1': math('acos', (input) => `Math.abs(${input}) > 1`),
    'atan2/2': math('atan2'),
    'pi/0': () => made('number', 'Math.PI'),

    'string/1': asText,
    'string-length/1': method('number', 'length'),
    'normalize-space/1': (value) => made('text', `${atom(asFullText(value))}.trim().replaceAll('\\\\s+', ' ')`),
    'contains/2': method('truth', 'contains'),
    'starts-with/2': method('truth', 'startsWith'),
    'ends-with/2': method('truth', 'endsWith'),
    'regex/2': regex,
    'substr/2': substr,
    'substr/3': substr,
    'substring-before/2': beside('0, s.indexOf(m)'),
    'substring-after/2': beside('s.indexOf(m) + m.length()'),
    'translate/3': translate,

    'today/0': () => made('date', 'today'),
    'date/1': dayOf,
    'decimal-date-time/1': (value) => asNumber(asDate(value)),
    'decimal-time/1': decimalTime,
    'format-date/2': formatDate,
    'format-date-time/2': formatDate,
  }),
]);
