// A form holds what was typed, so that a draft comes back to the letter. This turns it into an answer.
import type { Scope } from '../../expression/index.js';
import { getOwn, isList, isObject, type Json, type JsonObject, setOwn } from '../../expression/json.js';
import { checkAnswer, type CheckedAnswer, defaultOf, type Shown } from '../../workflow/fields/check-answer.js';
import { entryPath, type Field } from '../../workflow/fields/field.js';
import { hasText } from '../../workflow/optional.js';
import { formKindOf } from './field-kinds.js';

export interface FormReading extends CheckedAnswer {
  readonly shown: Shown;
}

/** What the field shows: what was typed or, until then, its default. */
export function typedOf(field: Field, typed: JsonObject, scope: Scope): Json {
  const own = getOwn(typed, field.name);
  if (own !== undefined) return own;
  const declaredDefault = defaultOf(field, scope) ?? null;
  const { initial } = formKindOf(field);
  return initial ? initial(field, declaredDefault) : declaredDefault;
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

  function readField(field: Field, held: Json, path: string): Json {
    const { hasEntries, read } = formKindOf(field);
    if (hasEntries && isList(held)) {
      return held.filter(isObject).map((entry, index) => readLevel(field.fields ?? [], entry, entryPath(path, index)));
    }
    if (typeof held === 'string' && held.trim() === '') return null;
    if (!read) return held;
    const { value, fault } = read(held, field);
    if (fault) faults.set(path, fault);
    return value;
  }

  const shown: Shown = new Map();
  const { values, problems } = checkAnswer(fields, readLevel(fields, typed, ''), scope, shown);
  return {
    values,
    shown,
    problems: problems.map(({ field, message }) => ({ field, message: faults.get(field) ?? message })),
  };
}
