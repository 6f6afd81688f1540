import { getOwn, isList, isObject, type Json } from '../../expression/json.js';
import { isAttachment } from '../../workflow/fields/attachment.js';
import { type Field, kindOf, labelOf, optionsOf } from '../../workflow/fields/field.js';
import { isLocation } from '../../workflow/fields/location.js';

/**
 * A value as plain text that is the same on every device: options by their labels, files by their names,
 * numbers and dates as stored. It is not escaped for any format.
 */
export function answerText(value: Json | undefined, field?: Field): string {
  if (value === null || value === undefined) return '';
  if (typeof value === 'boolean') return value ? 'Yes' : 'No';
  if (typeof value === 'number') return String(value);
  const kind = field && kindOf(field);
  if (typeof value === 'string') {
    const options = field && (kind === 'choice' || kind === 'choices') ? optionsOf(field) : [];
    return options.find((option) => option.value === value)?.label ?? value;
  }
  if (isAttachment(value)) return value.name;
  if (kind === 'location' && isLocation(value)) return `${value.latitude}, ${value.longitude}`;
  if (isList(value) && (kind === 'choices' || value.every(isAttachment))) {
    return value.map((item) => answerText(item, field)).join('; ');
  }
  if (isList(value) && kind === 'repeat') return value.map((entry) => entryText(entry, field?.fields ?? [])).join('\n');
  return JSON.stringify(value);
}

function entryText(entry: Json, fields: readonly Field[]): string {
  if (!isObject(entry)) return answerText(entry);
  return fields
    .flatMap((field) => {
      const text = answerText(getOwn(entry, field.name), field);
      return text ? [`${labelOf(field)}: ${text}`] : [];
    })
    .join('; ');
}
