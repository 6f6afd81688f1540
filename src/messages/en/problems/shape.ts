// A definition that is too large, or in which a value has the wrong JSON type.
import type { Param } from '../../message.js';
import { quote } from '../grammar.js';
import { type About, subject } from './parts.js';

const SHAPES = {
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
  fields: 'a list of fields, each with a name',
  options: 'a list of options, each with text as its label, and text or a number as its value',
};

export type Wanted = keyof typeof SHAPES | { oneOf: readonly string[] } | { either: readonly Wanted[] };

type Member = { member: string; wanted: Wanted };

function wanted(what: Wanted): string {
  if (typeof what === 'string') return SHAPES[what];
  if ('either' in what) return what.either.map(wanted).join(' or ');
  return `one of ${what.oneOf.map((choice) => `"${choice}"`).join(', ')}`;
}

function found(value: Param): string {
  if (typeof value === 'string') return quote(value);
  if (typeof value !== 'object' || value === null) return String(value);
  return Array.isArray(value) ? 'this list' : 'this object';
}

export const shape = {
  'shape.tooMany': (p: About & { part: 'nodes' | 'edges'; count: number; limit: number }) =>
    `${subject(p)} has ${p.count} ${p.part}, and the limit is ${p.limit}. Divide it.`,
  'shape.tooDeep': (p: About & { limit: number }) =>
    `${subject(p)} nests lists and objects more than ${p.limit} deep. Flatten its values.`,
  'shape.notWorkflow': (p: About) =>
    `${subject(p)} is not a JSON object. It needs { } around "id", "name", "nodes" and "edges".`,
  'shape.notNode': (p: About) => `${subject(p)} is not an object. It needs { } around "id" and "type".`,
  'shape.notEdge': (p: About) => `${subject(p)} is not an object. It needs { } around "id", "source" and "target".`,
  'shape.missing': (p: About & Member) => `${subject(p)} has no "${p.member}". Add it as ${wanted(p.wanted)}.`,
  'shape.wrong': (p: About & Member & { found: Param }) =>
    `${subject(p)} cannot have ${found(p.found)} as its "${p.member}". Make it ${wanted(p.wanted)}.`,
  'shape.fieldMember': (p: About & Member & { field: string }) =>
    `${subject(p)}: Field "${p.field}": "${p.member}" must be ${p.wanted === 'text' ? 'text' : wanted(p.wanted)}.`,
};
