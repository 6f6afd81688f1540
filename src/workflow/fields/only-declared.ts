import { getOwn, isList, isObject, type Json, type JsonObject, setOwn } from '../../expression/json.js';
import { type Field, kindOf } from './field.js';

const LOCATION_PARTS: readonly Field[] = [{ name: 'latitude' }, { name: 'longitude' }, { name: 'accuracy' }];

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
  const kind = kindOf(field);
  if (kind === 'location' && isObject(value)) return onlyDeclared(LOCATION_PARTS, value);
  if (kind !== 'repeat' || !isList(value)) return value;
  return value.map((entry) => (isObject(entry) ? onlyDeclared(field.fields ?? [], entry) : entry));
}
