// A value that no form asked for directly is described as a field, so that it is shown like any answer.
import type { Json } from '../expression/json.js';
import type { Term } from '../expression/syntax.js';
import { type Field, kindOf, labelOf, membersOf } from './fields/field.js';
import { sameJson } from './json.js';
import { partsOfPath, readLiteral } from './source.js';

export interface ShownField extends Field {
  /** The value is a list that a join collected: one answer to this field for each branch or item. */
  readonly collected?: boolean;
  /** The value is one object with these `fields`, like a single entry of a repeating group. */
  readonly isEntry?: boolean;
}

/** Gives the field of a value such as `context.site`. */
export type FindField = (root: string, key: string) => ShownField | undefined;

/** A name in a programmer's style, such as `lockNumber` or `lock_number`, and not one written for people. */
export const KEY = /^\p{Ll}[\p{L}\d]*(?:_[\p{L}\d]+)*$/u;

/** "Lock number" for `lockNumber`. Any other text stays as it is. */
export function keyInWords(key: string): string {
  if (!KEY.test(key)) return key;
  const words = key.replaceAll('_', ' ').replaceAll(/(?<=\p{Ll})\p{Lu}(?=\p{Ll})/gu, (cap) => ` ${cap.toLowerCase()}`);
  return words.replace(/^./u, (first) => first.toUpperCase());
}

/** What the fields agree on. A value is never put under a question or a unit that may not be its own. */
export function commonTo(fields: readonly ShownField[]): ShownField | undefined {
  const [first] = fields;
  const form = ({ type, widget, unit, options, fields: inner, collected, isEntry }: ShownField) =>
    JSON.parse(JSON.stringify([type ?? 'string', widget, unit, options, inner, collected, isEntry])) as Json;
  if (!first || !fields.every((field) => sameJson(form(field), form(first)))) return undefined;
  const label = fields.every((field) => labelOf(field) === labelOf(first)) ? labelOf(first) : undefined;
  return { ...first, label };
}

/** The field under another name. A name that is a key gives way to the field's own question. */
export function renamed(field: ShownField | undefined, name: string): ShownField {
  const label = KEY.test(name) || name === field?.name ? (field?.label ?? keyInWords(name)) : name;
  return { ...field, name, contextKey: name, label };
}

/** One item of the list that a field holds. */
export function itemOfList(list: ShownField | undefined, name: string): ShownField | undefined {
  const item = { name, label: keyInWords(name) };
  if (list?.collected) return { ...list, ...item, collected: false };
  const kind = list && kindOf(list);
  if (kind === 'lines') return { ...item, type: 'string' };
  if (kind === 'photo' || kind === 'file') return { ...item, type: 'object', widget: kind };
  if (kind === 'picker') return { ...item, type: 'object', widget: kind, columns: list?.columns };
  if (kind === 'repeat') return { ...item, type: 'object', fields: list?.fields, isEntry: true };
  if (kind !== 'choices') return undefined;
  const type = typeof list?.options?.[0]?.value === 'number' ? 'number' : 'string';
  return { ...item, type, widget: 'radio', options: list?.options };
}

function outcomesOf(term: Term): Term[] {
  return term.kind === 'choice' ? [...outcomesOf(term.yes), ...outcomesOf(term.no)] : [term];
}

function fieldOfOutcome(term: Term, find: FindField): ShownField | undefined {
  if (term.kind === 'map') {
    const fields = term.entries.flatMap(([key, value]) => {
      const name = readLiteral(key);
      return typeof name === 'string' ? renamed(fieldOfTerm(value, find), name) : [];
    });
    return { name: '', type: 'object', fields, isEntry: true };
  }
  const [root, key, ...members] = partsOfPath(term) ?? [];
  let field = root === undefined || key === undefined ? undefined : find(root, key);
  for (const member of members) {
    const inner: Field['fields'] = field && (field.isEntry ? field.fields : membersOf(field));
    field = inner?.find(({ name }) => name === member);
  }
  return field;
}

/** The field of the values that the term passes on unchanged. It has none if it computes something. */
export function fieldOfTerm(term: Term, find: FindField): ShownField | undefined {
  const fields = outcomesOf(term)
    .filter(({ kind }) => kind !== 'literal')
    .map((outcome) => fieldOfOutcome(outcome, find));
  return fields.every((field) => field !== undefined) ? commonTo(fields) : undefined;
}
