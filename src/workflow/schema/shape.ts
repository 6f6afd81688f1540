// The terms in which the format is written, once. Its types, its shape check, the walk over its expressions and its
// JSON Schema all follow from them. The comment on a member becomes its description in the JSON Schema.
import { isList, isObject, type Json, type JsonObject } from '../../expression/json.js';
import type { Place } from '../../messages/en/controls.js';
import type { Wanted } from '../../messages/en/problems/shape.js';
import type { Optional } from '../optional.js';
import { clip, type Report } from '../report.js';

/** A place in the format that holds an expression. */
export interface Slot {
  readonly place: Place;
  /** The names that the expression may read. */
  readonly roots: readonly string[];
  /** What its value is used as, if not any value will do. */
  readonly gives?: 'truth' | 'number' | 'person' | 'groups' | 'due' | 'list';
}

/** Gives an expression's new text. `fields` is the field whose rule it is, after the repeating groups around it. */
export type Visit = (slot: Slot, text: string, fields?: readonly object[]) => string;

/** What a value of type `T` looks like in JSON. */
export interface Shape<T = unknown> {
  /** Never set. It only carries the type. */
  readonly type?: T;
  readonly wanted: Wanted;
  readonly fits: (value: Json) => boolean;
  /** Checks the parts of a value that fits. `path` names the value in messages. */
  readonly checkParts?: ((value: Json, path: string, report: Report) => void) | undefined;
  /** Visits the value's expressions, and gives the value itself if none changes. Absent if it can hold none. */
  readonly rewrite?: ((value: Json, visit: Visit) => Json) | undefined;
  /** Its JSON Schema, without its members or items. */
  readonly json: JsonObject;
  readonly members?: Members;
  readonly items?: Shape;
}

export interface Member<T = unknown, IsRequired extends boolean = boolean> {
  /** The problem's code when the value has another shape. */
  readonly code: string;
  readonly shape: Shape<T>;
  readonly isRequired: IsRequired;
  /** A later check reports its absence, together with the workflow's other problems. */
  readonly isMissedLater?: true;
}

export type Members = Readonly<Record<string, Member>>;

type ValueOf<M> = M extends Member<infer T> ? T : never;

/** The type of an object that has these members. */
export type ObjectOf<M extends Members> = {
  readonly [K in keyof M as M[K]['isRequired'] extends true ? K : never]: ValueOf<M[K]>;
} & {
  readonly [K in keyof M as M[K]['isRequired'] extends true ? never : K]?: Optional<ValueOf<M[K]>>;
};

export function optional<T>(code: string, shape: Shape<T>): Member<T, false> {
  return { code, shape, isRequired: false };
}

export function required<T>(code: string, shape: Shape<T>): Member<T, true> {
  return { code, shape, isRequired: true };
}

/** Adds limits or examples for an editor. The product checks such limits later, and with better messages. */
export function hinted<T>(shape: Shape<T>, keywords: JsonObject): Shape<T> {
  return { ...shape, json: { ...shape.json, ...keywords } };
}

export function object<M extends Members>(members: M): Shape<ObjectOf<M>> {
  return {
    wanted: 'object',
    fits: isObject,
    checkParts: (value, path, report) => checkMembers(value, members, `${path}.`, report),
    rewrite: rewriterOf(members),
    json: { type: 'object' },
    members,
  };
}

/** A list that is wrong as a whole if any item is. */
export function listOf<T>(items: Shape<T>, wanted: Wanted): Shape<readonly T[]> {
  const { rewrite } = items;
  return {
    wanted,
    fits: (value) => isList(value) && value.every(items.fits),
    checkParts(value, path, report) {
      if (!items.checkParts || !isList(value)) return;
      for (const [index, item] of value.entries()) items.checkParts(item, `${path}[${index}]`, report);
    },
    rewrite: rewrite && ((value, visit) => (isList(value) ? mapped(value, (item) => rewrite(item, visit)) : value)),
    json: { type: 'array' },
    items,
  };
}

/** A list in which each wrong item is a problem of its own, under `code`. */
export function entriesOf<T>(code: string, items: Shape<T>): Shape<readonly T[]> {
  return {
    ...listOf(items, 'list'),
    fits: isList,
    checkParts(value, path, report) {
      if (!isList(value)) return;
      for (const [index, item] of value.entries()) checkValue(item, code, items, `${path}[${index}]`, report);
    },
  };
}

/** Null counts as absent, and unknown members are let be. `prefix` goes before each member's name in messages. */
export function checkMembers(owner: Json, members: Members, prefix: string, report: Report): void {
  if (!isObject(owner)) return;
  for (const name in members) {
    const [member, value] = [members[name], owner[name]];
    if (!member) continue;
    if (value != null) checkValue(value, member.code, member.shape, prefix + name, report);
    else if (member.isRequired && !member.isMissedLater) {
      report.error(member.code, 'shape.missing', { member: prefix + name, wanted: member.shape.wanted });
    }
  }
}

function checkValue(value: Json, code: string, shape: Shape, path: string, report: Report): void {
  if (shape.fits(value)) return shape.checkParts?.(value, path, report);
  report.error(code, 'shape.wrong', { member: path, found: outline(value), wanted: shape.wanted });
}

/** As much of a value as a message shows. */
function outline(value: Json): Json {
  if (typeof value === 'string') return clip(value);
  if (typeof value !== 'object' || value === null) return value;
  return isList(value) ? [] : {};
}

function rewriterOf(members: Members): Shape['rewrite'] {
  const holders = Object.entries(members).flatMap(([name, { shape }]) =>
    shape.rewrite ? [{ name, rewrite: shape.rewrite }] : [],
  );
  if (holders.length === 0) return undefined;
  return (owner, visit) => {
    if (!isObject(owner)) return owner;
    let result = owner;
    for (const { name, rewrite } of holders) {
      const value = owner[name];
      const next = value == null ? value : rewrite(value, visit);
      if (next !== undefined && next !== value) result = { ...result, [name]: next };
    }
    return result;
  };
}

/** Like `map`, but gives the list itself if no item changes. */
export function mapped<T>(items: readonly T[], change: (item: T) => T): readonly T[] {
  const next = items.map(change);
  return next.some((item, index) => item !== items[index]) ? next : items;
}

/** `shape.rewrite` for a typed value. Only texts are replaced, so the result has the same type. */
export function rewritten<T>(shape: Shape, value: T, visit: Visit): T {
  return value != null && shape.rewrite ? (shape.rewrite(value, visit) as T) : value;
}
