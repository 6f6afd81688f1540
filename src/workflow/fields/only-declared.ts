import { getOwn, isList, isObject, type Json, type JsonObject, setOwn } from '../../expression/json.js';
import { type Field, kindOf } from './field.js';
import { FIELD_KINDS } from './kinds.js';

/**
 * The values, keyed by field name, without the keys that no field declares: at the top, in the entries of a
 * repeating group and in a location. A JSON field is kept whole. A value of the wrong shape is left for `checkAnswer`.
 */
export function onlyDeclared(fields: readonly Field[], values: JsonObject): JsonObject {
  const kept: Record<string, Json> = {};
  for (const field of fields) {
    const value = getOwn(values, field.name);
    if (value !== undefined) setOwn(kept, field.name, declaredPart(field, value));
  }
  return kept;
}

function declaredPart(field: Field, value: Json): Json {
  const { parts, hasEntries } = FIELD_KINDS[kindOf(field)];
  const partFields = parts?.map((name) => ({ name }));
  if (partFields && isObject(value)) return onlyDeclared(partFields, value);
  if (!hasEntries || !isList(value)) return value;
  return value.map((entry) => (isObject(entry) ? onlyDeclared(field.fields ?? [], entry) : entry));
}
