// XPath as ODK has it, with XLSForm's `${name}`.
import { XPATH_LIMITS } from '../limits.js';

export interface Step {
  /** A child's name, `.` or `..`. */
  readonly name: string;
  readonly filters: readonly XPath[];
}

export type XPath =
  | { readonly kind: 'literal'; readonly value: string | number }
  | { readonly kind: 'reference' | 'root' | 'context'; readonly name: string }
  | { readonly kind: 'call'; readonly name: string; readonly inputs: readonly XPath[] }
  | { readonly kind: 'operations'; readonly first: XPath; readonly rest: readonly (readonly [string, XPath])[] }
  | { readonly kind: 'path'; readonly base: XPath; readonly steps: readonly Step[] };

/** Its message is the part of the expression that is at fault. */
export class Untranslatable extends Error {}

const NAME = String.raw`[\p{L}_][\p{L}\p{M}\p{N}_.-]*`;
const TOKEN = new RegExp(
  String.raw`\s*(\$\{[^{}]*\}|'[^']*'|"[^"]*"|\d+\.?\d*|\.\d+|\.\.|[!<>]=|${NAME}(?::${NAME})?|\S)`,
  'guy',
);
/** From the loosest to the tightest. */
const LEVELS = [['or'], ['and'], ['=', '!='], ['<', '<=', '>', '>='], ['+', '-'], ['*', 'div', 'mod']];

/** Spreadsheets curl the quotes that people type, and ODK's own converter straightens them too. */
const straightened = (text: string) => text.replaceAll(/[‘’]/g, "'").replaceAll(/[“”]/g, '"');

export function parseXPath(text: string): XPath {
  if (text.length > XPATH_LIMITS.length) throw new Untranslatable(text.slice(XPATH_LIMITS.length));
  const tokens = Array.from(straightened(text).trim().matchAll(TOKEN), ([, token = '']) => token);
  let [at, depth] = [0, 0];
  const fault = () => new Untranslatable(tokens[at] ?? tokens.at(-1));
  const accept = (token: string) => tokens[at] === token && ++at > 0;

  function nested<T>(read: () => T, closing?: string): T {
    if (++depth > XPATH_LIMITS.nesting) throw fault();
    const inner = read();
    if (closing && !accept(closing)) throw fault();
    depth--;
    return inner;
  }

  function operations(level = 0): XPath {
    const operators = LEVELS[level];
    if (!operators) return operand();
    const first = operations(level + 1);
    const rest: [string, XPath][] = [];
    for (let next = tokens[at]?.toLowerCase(); next && operators.includes(next); next = tokens[at]?.toLowerCase()) {
      at++;
      rest.push([next, operations(level + 1)]);
    }
    return rest.length > 0 ? { kind: 'operations', first, rest } : first;
  }

  function operand(): XPath {
    if (!accept('-')) return path();
    const inner = nested(operand);
    if (inner.kind === 'literal' && typeof inner.value === 'number') return { kind: 'literal', value: 0 - inner.value };
    return { kind: 'operations', first: { kind: 'literal', value: 0 }, rest: [['-', inner]] };
  }

  function filters(): XPath[] {
    const found: XPath[] = [];
    while (accept('[')) found.push(nested(operations, ']'));
    return found;
  }

  function step(): Step {
    const name = tokens[at] ?? '';
    if (!/^(?:\.\.?$|[\p{L}_])/u.test(name)) throw fault();
    at++;
    return { name, filters: filters() };
  }

  function inputs(): XPath[] {
    const found: XPath[] = [];
    if (tokens[at] !== ')')
      do found.push(operations());
      while (accept(','));
    return found;
  }

  function primary(): XPath | undefined {
    const token = tokens[at++] ?? '';
    if (token === '(') return nested(operations, ')');
    if (token === '/') return { kind: 'root', name: step().name };
    if (token.startsWith('${')) return { kind: 'reference', name: token.slice(2, -1).trim() };
    if (/^['"]./s.test(token)) return { kind: 'literal', value: token.slice(1, -1) };
    if (/^\.?\d/.test(token) && Number.isFinite(Number(token))) return { kind: 'literal', value: Number(token) };
    if (/^\p{L}/u.test(token) && accept('(')) return { kind: 'call', name: token, inputs: nested(inputs, ')') };
    at--;
    return undefined;
  }

  function path(): XPath {
    const base = primary();
    const steps = [base ? { name: '.', filters: filters() } : step()];
    while (accept('/')) steps.push(step());
    if (base && steps.length === 1 && steps[0]?.filters.length === 0) return base;
    return { kind: 'path', base: base ?? { kind: 'context', name: '.' }, steps };
  }

  const whole = operations();
  if (at < tokens.length) throw fault();
  return whole;
}
