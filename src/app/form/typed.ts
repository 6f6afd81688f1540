// A form holds what was typed, so that a draft comes back to the letter. This turns it into an answer.
import type { Scope } from '../../expression/index.js';
import { getOwn, isList, isObject, type Json, type JsonObject, setOwn } from '../../expression/json.js';
import { checkAnswer, type CheckedAnswer, defaultOf, type Shown } from '../../workflow/fields/check-answer.js';
import { entryPath, type Field, kindOf } from '../../workflow/fields/field.js';
import { hasText } from '../../workflow/optional.js';
import { messageOf } from '../ui/errors.js';
import { readDegrees, readNumber } from './read-number.js';

export interface FormReading extends CheckedAnswer {
  readonly shown: Shown;
}

/** What the field shows: what was typed or, until then, its default. */
export function typedOf(field: Field, typed: JsonObject, scope: Scope): Json {
  const own = getOwn(typed, field.name);
  if (own !== undefined) return own;
  const kind = kindOf(field);
  if (kind === 'yes-no' && field.required) return null;
  const blankEntries = kind === 'repeat' && field.required ? Math.min(field.minItems || 1, 20) : 0;
  return defaultOf(field, scope) ?? (blankEntries > 0 ? Array.from({ length: blankEntries }, () => ({})) : null);
}

/** A blank field gives null, so that it also clears what an earlier round left under its key. */
export function readTyped(fields: readonly Field[], typed: JsonObject, scope: Scope): FormReading {
  const faults = new Map<string, string>();

  function readLevel(level: readonly Field[], from: JsonObject, prefix: string): JsonObject {
    const values: Record<string, Json> = {};
    for (const field of level) {
      if (hasText(field.name))
        setOwn(values, field.name, readField(field, typedOf(field, from, scope), prefix + field.name));
    }
    return values;
  }

  function readField(field: Field, value: Json, path: string): Json {
    const kind = kindOf(field);
    if (kind === 'repeat' && isList(value)) {
      return value.filter(isObject).map((entry, index) => readLevel(field.fields ?? [], entry, entryPath(path, index)));
    }
    if (kind === 'location' && isObject(value)) return readPlace(value);
    if (typeof value !== 'string') return value;
    if (value.trim() === '') return null;
    if (field.type === 'number') {
      const reading = readNumber(value);
      if ('number' in reading) return reading.number;
      faults.set(path, reading.fault);
    } else if (kind === 'json') {
      try {
        return JSON.parse(value, refuseInfinite) as Json;
      } catch (error) {
        faults.set(path, `This is not valid JSON. ${messageOf(error)}`);
      }
    }
    return kind === 'text' ? value.trim() : value;
  }

  const shown: Shown = new Map();
  const { values, problems } = checkAnswer(fields, readLevel(fields, typed, ''), scope, shown);
  return {
    values,
    shown,
    problems: problems.map(({ field, message }) => ({ field, message: faults.get(field) ?? message })),
  };
}

function refuseInfinite(_key: string, value: unknown): unknown {
  if (typeof value === 'number' && !Number.isFinite(value)) throw new RangeError('A number in it is too large.');
  return value;
}

function readPlace(place: JsonObject): Json {
  const [latitude = '', longitude = ''] = [place['latitude'], place['longitude']].map((part) =>
    typeof part === 'string' ? (readDegrees(part) ?? part.trim()) : part,
  );
  return latitude === '' && longitude === '' ? null : { ...place, latitude, longitude };
}
