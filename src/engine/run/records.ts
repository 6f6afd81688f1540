import { isObject, type Json, type JsonObject } from '../../expression/json.js';
import { copyJson, nestsDeeper } from '../../workflow/json.js';
import { LIMITS } from '../../workflow/limits.js';
import { WorkflowError } from '../refusal.js';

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
export function acceptValues(values: unknown, what: string): JsonObject {
  if (values === undefined || values === null) return {};
  if (!isObject(values)) throw new WorkflowError('INVALID_COMMAND', `${what} must be an object of keys and values.`);
  if (Object.values(values).every(isPlain)) return { ...values };
  if (nestsDeeper(values, LIMITS.nesting)) {
    const message = `${what} nests lists and objects more than ${LIMITS.nesting} deep, or contains itself. Flatten it.`;
    throw new WorkflowError('TOO_LARGE', message);
  }
  return copyJson(values);
}

export function acceptValue(value: Json): Json {
  return acceptValues({ value }, 'The value')['value'] ?? null;
}

function isPlain(value: unknown): boolean {
  return typeof value === 'string' || typeof value === 'boolean' || (Number.isFinite(value) && !Object.is(value, -0));
}
