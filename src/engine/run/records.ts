import { isObject, type Json, type JsonObject } from '../../expression/json.js';
import type { Values } from '../../messages/en/refusals.js';
import { fact } from '../../messages/fact.js';
import { copyJson, nestsDeeper } from '../../workflow/json.js';
import { LIMITS } from '../../workflow/limits.js';
import { Refused } from '../refusal.js';

export type Mutable<T> = { -readonly [K in keyof T]: T[K] };

/** A record whose optional members may also be given as undefined. */
export type Loose<T> = { [K in keyof T]: undefined extends T[K] ? T[K] | undefined : T[K] };

/** Drops undefined members, so that a record is the same before and after a trip through JSON. */
export function compact<T extends object>(record: Loose<T>): T;
export function compact(record: Readonly<Record<string, unknown>>): object {
  const kept: Record<string, unknown> = {};
  for (const key in record) if (record[key] !== undefined) kept[key] = record[key];
  return kept;
}

/** A private, plain JSON copy of values that come from outside the step. */
export function acceptValues(values: unknown, what: Values): JsonObject {
  if (values === undefined || values === null) return {};
  if (!isObject(values)) throw new Refused('INVALID_COMMAND', fact('refused.noObject', { values: what }));
  if (Object.values(values).every(isPlain)) return { ...values };
  if (nestsDeeper(values, LIMITS.nesting)) {
    throw new Refused('TOO_LARGE', fact('refused.tooDeep', { values: what, limit: LIMITS.nesting }));
  }
  return copyJson(values);
}

export function acceptValue(value: Json): Json {
  return acceptValues({ value }, { of: 'value' })['value'] ?? null;
}

function isPlain(value: unknown): boolean {
  return typeof value === 'string' || typeof value === 'boolean' || (Number.isFinite(value) && !Object.is(value, -0));
}
