// A form holds what was typed, so that a draft comes back to the letter. This turns it into an answer.
import type { Scope } from '../../expression/index.js';
import { getOwn, isList, isObject, type Json, type JsonObject, setOwn } from '../../expression/json.js';
import { type CheckedAnswer, checkQuestions, defaultOf, type Shown } from '../../workflow/fields/check-answer.js';
import { failuresIn, itemPath, itemsOf, resultOf } from '../../workflow/fields/checklist.js';
import { entryPath, type Field, isAsked, kindOf } from '../../workflow/fields/field.js';
import type { Question } from '../../workflow/fields/hide.js';
import { hasText } from '../../workflow/optional.js';
import { formKindOf } from './field-kinds.js';

export interface FormReading extends CheckedAnswer {
  readonly shown: Shown;
  readonly questions: readonly Question[];
}

/** What the field shows: what was typed or, until then, its default. */
export function typedOf(field: Field, typed: JsonObject, scope: Scope): Json {
  const own = getOwn(typed, field.name);
  if (own !== undefined) return own;
  const declaredDefault = defaultOf(field, scope) ?? null;
  const { initial } = formKindOf(field);
  return initial ? initial(field, declaredDefault) : declaredDefault;
}

/**
 * A blank field gives null, so that it also clears what an earlier round left under its key. Where `fields` are only a
 * part of a form, `beside` has the answers that they read from the rest.
 */
export function readTyped(fields: readonly Field[], typed: JsonObject, scope: Scope, beside?: JsonObject): FormReading {
  const faults = new Map<string, string>();

  function readLevel(level: readonly Field[], from: JsonObject, prefix: string): JsonObject {
    const values: Record<string, Json> = {};
    for (const field of level) {
      if (hasText(field.name) && isAsked(field))
        setOwn(values, field.name, readField(field, typedOf(field, from, scope), prefix + field.name));
    }
    return values;
  }

  /** A draft can be older than its form, so only the items that are there now are read. */
  function readChecklist(field: Field, held: Json, path: string): Json {
    const entries = new Map(failuresIn(held).map((failure) => [failure['item'], failure]));
    const results: Record<string, Json> = {};
    const failures: JsonObject[] = [];
    for (const { item } of itemsOf(field)) {
      const result = resultOf(held, item);
      if (result) setOwn<Json>(results, item, result);
      if (result !== 'fail') continue;
      failures.push({ ...readLevel(field.fields ?? [], entries.get(item) ?? {}, `${itemPath(path, item)}.`), item });
    }
    return { results, failures };
  }

  function readField(field: Field, held: Json, path: string): Json {
    if (kindOf(field) === 'checklist') return readChecklist(field, held, path);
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
  const given = { ...beside, ...readLevel(fields, typed, '') };
  const { values, problems, questions } = checkQuestions(fields, given, scope, shown);
  return {
    values,
    shown,
    questions,
    problems: problems.map(({ field, message }) => ({ field, message: faults.get(field) ?? message })),
  };
}
