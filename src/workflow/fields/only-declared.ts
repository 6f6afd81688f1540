import { getOwn, isList, isObject, type Json, type JsonObject, setOwn } from '../../expression/json.js';
import { type Field, isAsked, kindOf } from './field.js';
import { FIELD_KINDS } from './kinds.js';
import { ANSWER_DAY, readsToday } from './reads.js';

/**
 * The values, keyed by field name, without the keys that no field asks for: at the top, in the entries of a
 * repeating group, in a checklist and in a location. A JSON field is kept whole. A value of the wrong shape is left for `checkAnswer`.
 */
export function onlyDeclared(fields: readonly Field[], values: JsonObject): JsonObject {
  return onlyAsked(readsToday(fields) ? [...fields, { name: ANSWER_DAY }] : fields, values);
}

function onlyAsked(fields: readonly Field[], values: JsonObject): JsonObject {
  const kept: Record<string, Json> = {};
  for (const field of fields.filter(isAsked)) {
    const value = getOwn(values, field.name);
    if (value !== undefined) setOwn(kept, field.name, declaredPart(field, value));
  }
  return kept;
}

function givenOfChecklist({ fields }: Field): Field[] {
  return [
    { name: 'results' },
    { name: 'failures', ...FIELD_KINDS.repeat.declared, fields: [{ name: 'item' }, ...(fields ?? [])] },
  ];
}

function declaredPart(field: Field, value: Json): Json {
  const { parts, hasEntries } = FIELD_KINDS[kindOf(field)];
  const partFields = kindOf(field) === 'checklist' ? givenOfChecklist(field) : parts?.map((name) => ({ name }));
  if (partFields && isObject(value)) return onlyAsked(partFields, value);
  if (!hasEntries || !isList(value)) return value;
  return value.map((entry) => (isObject(entry) ? onlyAsked(field.fields ?? [], entry) : entry));
}
