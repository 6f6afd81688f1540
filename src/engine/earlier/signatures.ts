// A signature belongs to one person and to what they signed, so it is never carried over to another.
import { getOwn, isList, isObject, type Json, type JsonObject } from '../../expression/json.js';
import { failureFields, failuresIn } from '../../workflow/fields/checklist.js';
import { type Field, kindOf } from '../../workflow/fields/field.js';

export function isSigned(fields: readonly Field[], values: JsonObject): boolean {
  return fields.some((field) => {
    const value = getOwn(values, field.name);
    if (kindOf(field) === 'signature') return isObject(value);
    if (kindOf(field) === 'checklist') return failuresIn(value).some((entry) => isSigned(field.fields ?? [], entry));
    return isList(value) && value.some((entry) => isObject(entry) && isSigned(field.fields ?? [], entry));
  });
}

export function unsigned(fields: readonly Field[], values: JsonObject): JsonObject {
  return Object.fromEntries(
    fields.flatMap((field): [string, Json][] => {
      const value = getOwn(values, field.name);
      const kind = kindOf(field);
      if (value === undefined || kind === 'signature') return [];
      if (kind === 'checklist' && isObject(value)) {
        const failures = failuresIn(value).map((entry) => unsigned(failureFields(field), entry));
        return [[field.name, { ...value, failures }]];
      }
      const isGroup = kind === 'repeat' && isList(value);
      return [
        [field.name, isGroup ? value.filter(isObject).map((entry) => unsigned(field.fields ?? [], entry)) : value],
      ];
    }),
  );
}
