// Why an expression cannot be read or worked out.
import { t, texts } from '../t.js';

type Limit = { limit: number };
type Name = { name: string };
type Call = Name & { inputs: number };

/** A value that an expression met. A long text is cut short. */
export type Found =
  { type: 'text' | 'number' | 'constant'; text: string } | { type: 'lambda' | 'list' | 'map'; text?: undefined };

function found({ type, text }: Found): string {
  if (text === undefined) return t('a {type, select, lambda {lambda} list {list} other {map}}', { type });
  if (type === 'constant') return text;
  return type === 'text' ? t('the text "{text}"', { text }) : t('the number {text}', { text });
}

const EXPECTED = texts({
  value: 'a value',
  name: 'a name',
  operator: 'an operator, such as "==" or "and",',
  lambda: 'a lambda, such as x -> x > 1',
  list: 'a list',
  number: 'a number',
  wholeNumber: 'a whole number',
  notNegative: 'a number that is not negative',
  truth: 'true or false',
});

export type Expected = keyof typeof EXPECTED;

/** `before` is the next token, unless the expression ends there. */
type Position = { before?: string | undefined };

const call = ({ name, inputs }: Call) =>
  t('{name}() with {inputs, plural, one {# input} other {# inputs}}', { name, inputs });

export const expressions = {
  'syntax.expected': (p: Position & { expected: Expected }) =>
    p.before === undefined
      ? t('Expected {expected} at the end.', { expected: EXPECTED[p.expected] })
      : t('Expected {expected} before "{before}".', { expected: EXPECTED[p.expected], before: p.before }),
  'syntax.expectedSymbol': (p: Position & { symbol: string }) =>
    p.before === undefined
      ? t('Expected "{symbol}" at the end.', { symbol: p.symbol })
      : t('Expected "{symbol}" before "{before}".', { symbol: p.symbol, before: p.before }),
  'syntax.templateBraces': () => t('Write the expression on its own, without "${" and "}" around it.'),
  'syntax.threeSigns': () => t('Compare with "==" or "!=", not with three signs.'),
  'syntax.fatArrow': () => t('Write ">=" for "at least", or "->" for a lambda.'),
  'syntax.notEqual': () => t('Write "!=" for "is not".'),
  'syntax.curlyQuotes': () => t("Put text in straight quotes, as in 'yes'."),
  'syntax.singleAnd': () => t('Write "&&" or "and".'),
  'syntax.singleOr': () => t('Write "||" or "or".'),
  'syntax.backslash': () => t('A backslash goes before a quote or another backslash. Write two for one.'),
  'syntax.unclosedText': (p: { quote: string }) => t('This text has no closing {quote}.', { quote: p.quote }),
  'syntax.number': (p: { number: string }) => t('{number} is not a usable number.', { number: p.number }),
  'syntax.character': (p: { character: string }) =>
    t('"{character}" has no meaning here. If it is part of a text, put the text in quotes.', {
      character: p.character,
    }),
  'syntax.assignment': () => t('Compare with "==". An expression cannot change data.'),
  'syntax.tooLong': (p: Limit) =>
    t('The expression is longer than {limit} characters. Spread it over steps.', { limit: p.limit }),
  'syntax.tooNested': (p: Limit) => t('The expression is nested more than {limit} levels deep.', { limit: p.limit }),

  'expression.tooManySteps': (p: Limit) =>
    t('The expression takes more than {limit} steps. Make it do less.', { limit: p.limit }),
  'expression.tooDeep': () => t('The expression goes too deep. Check that no lambda calls itself without end.'),
  'expression.valueTooLarge': (p: Limit) =>
    t('The value is larger than {limit} characters and items. Build less.', { limit: p.limit }),
  'expression.valueTooNested': (p: Limit) =>
    t('The value is nested more than {limit} levels deep.', { limit: p.limit }),
  'expression.unknownName': ({ name }: Name) =>
    t('"{name}" is unknown here. Write {value} for a value, or {text} for a text.', {
      name,
      value: `context.${name}`,
      text: `'${name}'`,
    }),
  'expression.lambdaInput': (p: Name) => t('The lambda got no value for "{name}".', { name: p.name }),
  'expression.classCalled': (p: Name) => t('Name one of the functions of {name}, after a dot.', { name: p.name }),
  'expression.mismatch': (p: { expected: Expected; found: Found }) =>
    t('Expected {expected}, but found {found}.', { expected: EXPECTED[p.expected], found: found(p.found) }),
  'expression.noOrder': (p: { first: Found; second: Found }) =>
    t('There is no order between {found} and {found2}.', { found: found(p.first), found2: found(p.second) }),
  'expression.noSuchDay': (p: { day: string }) => t('The calendar has no day {day}.', { day: p.day }),
  'expression.notJson': () => t('This value is not JSON, so an expression cannot read it.'),
  'expression.notFinite': () => t('The result is too large, or is not a number.'),
  'expression.divisionByZero': () => t('This divides by zero. Test the divisor first.'),
  'expression.noMethod': (p: Call & { on: Found }) =>
    t('There is no {call} for {found}.', { call: call(p), found: found(p.on) }),
  'expression.noFunction': (p: Call) => t('There is no function {call}.', { call: call(p) }),
  'expression.noConstant': (p: Name) => t('There is no constant {name}.', { name: p.name }),
  'expression.noItem': (p: { index: number; size: number }) =>
    t('The list has no item {index}: its size is {size}, and the first is item 0.', { index: p.index, size: p.size }),
  'expression.noPart': (p: { length: number; start: number; end: number }) =>
    t('A text of length {length} has no part from {start} to {end}.', { length: p.length, start: p.start, end: p.end }),
  'expression.noValue': () => t('There is no value to get. Use orElse() to give one for that case.'),
  'expression.patternTooLong': () => t('The pattern is too long.'),
  'expression.patternTooNested': () => t('The pattern is nested too deeply.'),
  'expression.patternUnreadable': (p: { pattern: string; character: number }) =>
    t(
      'The pattern "{pattern}" cannot be read near its character {character}. Look-arounds and back-references are not supported.',
      { pattern: p.pattern, character: p.character },
    ),
};
