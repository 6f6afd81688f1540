// A definition that is too large, or in which a value has the wrong JSON type.
import { formatList } from '../../language.js';
import type { Param } from '../../message.js';
import { t, texts } from '../../t.js';
import { quote } from '../grammar.js';
import { type About, subject } from './parts.js';

const SHAPES = texts({
  anything: 'any value',
  text: 'text in quotes',
  filledText: 'text that is not blank',
  texts: 'a list of texts',
  flag: 'true or false',
  number: 'a number',
  int32: 'a whole number between -2147483648 and 2147483647',
  size: 'a whole number, 0 or more',
  bound: 'a number or a date',
  duration: 'a length of time in quotes, such as "P2D"',
  fraction: 'a fraction in quotes, such as "2/3"',
  list: 'a list in [ ]',
  object: 'an object in { }',
  objects: 'a list of objects',
  position: 'an object with the numbers "x" and "y"',
  languageTag: 'a language tag, such as "es" or "pt-BR"',
  translations: 'an object that has an object of texts for each language',
  fields: 'a list of fields, each with a name',
  rows: 'a list of rows, each with text as its key and its label',
  columns: 'a list of columns, each with a name, and text, number or date as its type',
  options: 'a list of options, each with text as its label, and text or a number as its value',
});

export type Wanted = keyof typeof SHAPES | { oneOf: readonly string[] } | { either: readonly Wanted[] };

type Member = { member: string; wanted: Wanted };

function wanted(what: Wanted): string {
  if (typeof what === 'string') return SHAPES[what];
  if ('either' in what) return formatList(what.either.map(wanted), 'or');
  return t('one of {list}', { list: what.oneOf.map((choice) => `"${choice}"`).join(', ') });
}

function found(value: Param): string {
  if (typeof value === 'string') return quote(value);
  if (typeof value !== 'object' || value === null) return String(value);
  return Array.isArray(value) ? t('this list') : t('this object');
}

export const shape = {
  'shape.tooMany': (p: About & { part: 'nodes' | 'edges'; count: number; limit: number }) =>
    p.part === 'nodes'
      ? t('{subject} has {count} nodes, and the limit is {limit}. Divide it.', {
          subject: subject(p),
          count: p.count,
          limit: p.limit,
        })
      : t('{subject} has {count} edges, and the limit is {limit}. Divide it.', {
          subject: subject(p),
          count: p.count,
          limit: p.limit,
        }),
  'shape.tooDeep': (p: About & { limit: number }) =>
    t('{subject} nests lists and objects more than {limit} deep. Flatten its values.', {
      subject: subject(p),
      limit: p.limit,
    }),
  'shape.notWorkflow': (p: About) =>
    t('{subject} is not a JSON object. It needs { } around "id", "name", "nodes" and "edges".', {
      subject: subject(p),
    }),
  'shape.notNode': (p: About) =>
    t('{subject} is not an object. It needs { } around "id" and "type".', { subject: subject(p) }),
  'shape.notEdge': (p: About) =>
    t('{subject} is not an object. It needs { } around "id", "source" and "target".', { subject: subject(p) }),
  'shape.missing': (p: About & Member) =>
    t('{subject} has no "{member}". Add it as {wanted}.', {
      subject: subject(p),
      member: p.member,
      wanted: wanted(p.wanted),
    }),
  'shape.wrong': (p: About & Member & { found: Param }) =>
    t('{subject} cannot have {found} as its "{member}". Make it {wanted}.', {
      subject: subject(p),
      found: found(p.found),
      member: p.member,
      wanted: wanted(p.wanted),
    }),
  'shape.fieldMember': (p: About & Member & { field: string }) =>
    t('{subject}: Field "{field}": "{member}" must be {t}.', {
      subject: subject(p),
      field: p.field,
      member: p.member,
      t: p.wanted === 'text' ? t('text') : wanted(p.wanted),
    }),
};
