import { fact } from '../../messages/fact.js';
import { ExpressionError } from '../error.js';
import { characters } from '../operators.js';
import { composed } from '../unicode.js';
import { joinTexts, mismatch, textOf, toInteger } from '../values.js';
import type { Call, Method, Methods } from './method.js';
import { findAll, type Match, matchesWhole } from './pattern-search.js';

function text({ a, budget }: Call): string {
  return composed(textOf(a, budget));
}

function sought(self: string, call: Call): string {
  const part = text(call);
  call.budget.search(self, part);
  return part;
}

/** Places in a text are counted in characters as a reader sees them, so no part cuts through one. */
function substring(self: string, { budget }: Call, start: number, until?: number): string {
  const all = characters(self, budget);
  const end = until ?? all.length;
  if (start < 0 || start > end || end > all.length) {
    throw new ExpressionError(fact('expression.noPart', { length: all.length, start, end }));
  }
  return typeof all === 'string' ? all.slice(start, end) : all.slice(start, end).join('');
}

function placeOf(self: string, codeUnit: number, { budget }: Call): number {
  return codeUnit < 0 ? -1 : characters(self.slice(0, codeUnit), budget).length;
}

function indexOf(self: string, call: Call): number {
  const from = Math.min(Math.max(0, toInteger(call.b)), placeOf(self, self.length, call));
  return placeOf(self, self.indexOf(sought(self, call), substring(self, call, 0, from).length), call);
}

function between(self: string, matches: readonly Match[]): string[] {
  return [0, ...matches.map(({ end }) => end)].map((start, index) => self.slice(start, matches[index]?.start));
}

/** As in Java, an empty match at the very start cuts nothing off, and empty parts at the end are dropped. */
function split(self: string, call: Call): string[] {
  const cuts = findAll(self, text(call), call.budget).filter(({ end }) => end > 0);
  const parts = between(self, cuts);
  return cuts.length === 0 ? parts : parts.slice(0, parts.findLastIndex((part) => part !== '') + 1);
}

function replacePattern(most: number): Method<string> {
  return (self, call) => {
    const { b, budget } = call;
    const matches = findAll(self, text(call), budget, most);
    const pieces = textOf(b, budget).split(/(\\.|\$\d)/s);
    const fill = ({ groups }: Match, piece: string, index: number) => {
      if (index % 2 === 0) return piece;
      return piece.startsWith('$') ? (groups[Number(piece[1])] ?? '') : piece.slice(1);
    };
    budget.spend(matches.length * pieces.length);
    const parts = between(self, matches).flatMap((kept, index) => {
      const match = matches[index];
      return match ? [kept, ...pieces.map((piece, i) => fill(match, piece, i))] : [kept];
    });
    return joinTexts(parts, '', budget);
  };
}

export const TEXT_METHODS: Methods<string> = {
  'length/0': (self, { budget }) => characters(self, budget).length,
  'isEmpty/0': (self) => self === '',
  'isBlank/0': (self) => self.trim() === '',
  'trim/0': (self) => self.trim(),
  'strip/0': (self) => self.trim(),
  'stripLeading/0': (self) => self.trimStart(),
  'stripTrailing/0': (self) => self.trimEnd(),
  'toLowerCase/0': (self) => self.toLowerCase(),
  'toUpperCase/0': (self) => self.toUpperCase(),
  'equalsIgnoreCase/1': (self, call) => call.a !== null && self.toLowerCase() === text(call).toLowerCase(),
  'contains/1': (self, call) => self.includes(sought(self, call)),
  'startsWith/1': (self, call) => self.startsWith(text(call)),
  'endsWith/1': (self, call) => self.endsWith(text(call)),
  'indexOf/1': (self, call) => placeOf(self, self.indexOf(sought(self, call)), call),
  'indexOf/2': indexOf,
  'lastIndexOf/1': (self, call) => placeOf(self, self.lastIndexOf(sought(self, call)), call),
  'charAt/1': (self, call) => substring(self, call, toInteger(call.a), toInteger(call.a) + 1),
  'substring/1': (self, call) => substring(self, call, toInteger(call.a)),
  'substring/2': (self, call) => substring(self, call, toInteger(call.a), toInteger(call.b)),
  'concat/1': (self, { a, budget }) => joinTexts([self, a], '', budget),
  'repeat/1': (self, { a, budget }) => {
    const count = toInteger(a);
    if (count < 0) throw mismatch('notNegative', a);
    budget.write(self.length * count);
    return self === '' ? '' : self.repeat(count);
  },
  'replace/2': (self, call) => {
    const part = sought(self, call);
    const kept = part === '' ? ['', ...Array.from(characters(self, call.budget)), ''] : self.split(part);
    return joinTexts(kept, textOf(call.b, call.budget), call.budget);
  },
  'matches/1': (self, call) => matchesWhole(self, text(call), call.budget),
  'split/1': split,
  'replaceAll/2': replacePattern(Number.POSITIVE_INFINITY),
  'replaceFirst/2': replacePattern(1),
};
