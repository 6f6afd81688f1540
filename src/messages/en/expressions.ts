// Why an expression cannot be read or worked out.
import { count } from './grammar.js';

type Limit = { limit: number };
type Name = { name: string };
type Call = Name & { inputs: number };

/** A value that an expression met. A long text is cut short. */
export type Found =
  { type: 'text' | 'number' | 'constant'; text: string } | { type: 'lambda' | 'list' | 'map'; text?: undefined };

function found({ type, text }: Found): string {
  if (text === undefined) return `a ${type}`;
  if (type === 'constant') return text;
  return type === 'text' ? `the text "${text}"` : `the number ${text}`;
}

const EXPECTED = {
  value: 'a value',
  name: 'a name',
  operator: 'an operator, such as "==" or "and",',
  lambda: 'a lambda, such as x -> x > 1',
  list: 'a list',
  number: 'a number',
  wholeNumber: 'a whole number',
  notNegative: 'a number that is not negative',
  truth: 'true or false',
};

export type Expected = keyof typeof EXPECTED;

/** `before` is the next token, unless the expression ends there. */
type Position = { before?: string | undefined };

const position = ({ before }: Position) => (before === undefined ? 'at the end' : `before "${before}"`);
const call = ({ name, inputs }: Call) => `${name}() with ${count(inputs, 'input')}`;

export const expressions = {
  'syntax.expected': (p: Position & { expected: Expected }) => `Expected ${EXPECTED[p.expected]} ${position(p)}.`,
  'syntax.expectedSymbol': (p: Position & { symbol: string }) => `Expected "${p.symbol}" ${position(p)}.`,
  'syntax.templateBraces': () => 'Write the expression on its own, without "${" and "}" around it.',
  'syntax.threeSigns': () => 'Compare with "==" or "!=", not with three signs.',
  'syntax.fatArrow': () => 'Write ">=" for "at least", or "->" for a lambda.',
  'syntax.notEqual': () => 'Write "!=" for "is not".',
  'syntax.curlyQuotes': () => `Put text in straight quotes, as in 'yes'.`,
  'syntax.singleAnd': () => 'Write "&&" or "and".',
  'syntax.singleOr': () => 'Write "||" or "or".',
  'syntax.backslash': () => 'A backslash goes before a quote or another backslash. Write two for one.',
  'syntax.unclosedText': (p: { quote: string }) => `This text has no closing ${p.quote}.`,
  'syntax.number': (p: { number: string }) => `${p.number} is not a usable number.`,
  'syntax.character': (p: { character: string }) =>
    `"${p.character}" has no meaning here. If it is part of a text, put the text in quotes.`,
  'syntax.assignment': () => 'Compare with "==". An expression cannot change data.',
  'syntax.tooLong': (p: Limit) => `The expression is longer than ${p.limit} characters. Spread it over steps.`,
  'syntax.tooNested': (p: Limit) => `The expression is nested more than ${p.limit} levels deep.`,

  'expression.tooManySteps': (p: Limit) => `The expression takes more than ${p.limit} steps. Make it do less.`,
  'expression.tooDeep': () => 'The expression goes too deep. Check that no lambda calls itself without end.',
  'expression.valueTooLarge': (p: Limit) => `The value is larger than ${p.limit} characters and items. Build less.`,
  'expression.valueTooNested': (p: Limit) => `The value is nested more than ${p.limit} levels deep.`,
  'expression.unknownName': ({ name }: Name) =>
    `"${name}" is unknown here. Write context.${name} for a value, or '${name}' for a text.`,
  'expression.lambdaInput': (p: Name) => `The lambda got no value for "${p.name}".`,
  'expression.classCalled': (p: Name) => `Name one of the functions of ${p.name}, after a dot.`,
  'expression.mismatch': (p: { expected: Expected; found: Found }) =>
    `Expected ${EXPECTED[p.expected]}, but found ${found(p.found)}.`,
  'expression.noOrder': (p: { first: Found; second: Found }) =>
    `There is no order between ${found(p.first)} and ${found(p.second)}.`,
  'expression.noSuchDay': (p: { day: string }) => `The calendar has no day ${p.day}.`,
  'expression.notJson': () => 'This value is not JSON, so an expression cannot read it.',
  'expression.notFinite': () => 'The result is too large, or is not a number.',
  'expression.divisionByZero': () => 'This divides by zero. Test the divisor first.',
  'expression.noMethod': (p: Call & { on: Found }) => `There is no ${call(p)} for ${found(p.on)}.`,
  'expression.noFunction': (p: Call) => `There is no function ${call(p)}.`,
  'expression.noConstant': (p: Name) => `There is no constant ${p.name}.`,
  'expression.noItem': (p: { index: number; size: number }) =>
    `The list has no item ${p.index}: its size is ${p.size}, and the first is item 0.`,
  'expression.noPart': (p: { length: number; start: number; end: number }) =>
    `A text of length ${p.length} has no part from ${p.start} to ${p.end}.`,
  'expression.noValue': () => 'There is no value to get. Use orElse() to give one for that case.',
  'expression.patternTooLong': () => 'The pattern is too long.',
  'expression.patternTooNested': () => 'The pattern is nested too deeply.',
  'expression.patternUnreadable': (p: { pattern: string; character: number }) =>
    `The pattern "${p.pattern}" cannot be read near its character ${p.character}. Look-arounds and back-references are not supported.`,
};
