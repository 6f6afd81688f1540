// Checks on a choice's options. They stop a workflow from being saved, but not one that is stored from running.
import { composed } from '../../expression/unicode.js';
import { repeats } from '../collections.js';
import { clip, type Report } from '../report.js';
import { type Field, kindOf, labelOf, optionsOf } from './field.js';
import { FIELD_KINDS } from './kinds.js';

/** Whether the options can be told apart, and have the field's type. A group's fields are checked too. */
export function checkOptions(declared: Field, report: Report): void {
  const { hasEntries, hasOptions, hasItems } = FIELD_KINDS[kindOf(declared)];
  const isChecklist = kindOf(declared) === 'checklist';
  if (hasEntries || isChecklist) for (const inner of declared.fields ?? []) checkOptions(inner, report);
  if (!hasOptions && !isChecklist) return;
  const field = clip(labelOf(declared));
  const options = optionsOf(declared);
  const holdsNumbers = hasItems ? typeof options[0]?.value === 'number' : declared.type === 'number';
  const labels = new Map<string, string>();
  for (const { label, value } of options) {
    const option = clip(label);
    if ((typeof value === 'number') !== holdsNumbers) {
      if (holdsNumbers) return report.error('INVALID_OPTION_VALUE', 'declaration.textOption', { field, option });
      return report.error('INVALID_OPTION_VALUE', 'declaration.numberOption', { field, option });
    }
    const key = composed(String(value));
    const other = labels.get(key);
    if (other !== undefined) {
      return report.error('DUPLICATE_OPTION_VALUE', 'declaration.sameOption', { field, option, other });
    }
    labels.set(key, option);
  }
  const [twin] = repeats(options, ({ label }) => composed(label).trim());
  if (twin) report.warning('DUPLICATE_OPTION_LABEL', 'declaration.sameLabel', { field, option: clip(twin.label) });
}
