import type { Field } from './field.js';

/** The fields, each followed by those of its group or checklist. */
export function atEveryDepth(fields: readonly Field[]): Field[] {
  return fields.flatMap((field) => [field, ...atEveryDepth(field.fields ?? [])]);
}
