// Checks on a choice's options. They stop a workflow from being saved, but not one that is stored from running.
import { composed } from '../../expression/unicode.js';
import type { FieldFinding } from './check-field.js';
import { type Field, kindOf, labelOf, optionsOf } from './field.js';

/** Whether each answer names one option, and has the field's type. A group's fields are checked too. */
export function checkOptions(field: Field): FieldFinding[] {
  const kind = kindOf(field);
  if (kind === 'repeat') return (field.fields ?? []).flatMap(checkOptions);
  if (kind !== 'choice' && kind !== 'choices') return [];
  const error = (code: string, message: string): FieldFinding[] => [{ severity: 'error', code, message }];
  const options = optionsOf(field);
  const holdsNumbers = kind === 'choices' ? typeof options[0]?.value === 'number' : field.type === 'number';
  const labels = new Map<string, string>();
  for (const { label, value } of options) {
    if ((typeof value === 'number') !== holdsNumbers) {
      return error(
        'INVALID_OPTION_VALUE',
        holdsNumbers
          ? `Field "${labelOf(field)}" holds numbers, but its option "${label}" has text as its value. Give it a number.`
          : `Field "${labelOf(field)}" holds text, but its option "${label}" has a number as its value. Put the value in quotes, or give the field the type "number".`,
      );
    }
    const key = composed(String(value));
    const other = labels.get(key);
    if (other !== undefined) {
      return error(
        'DUPLICATE_OPTION_VALUE',
        `Field "${labelOf(field)}": the options "${other}" and "${label}" have the same value, so an answer could not say which was chosen. Give each its own.`,
      );
    }
    labels.set(key, label);
  }
  return [];
}
