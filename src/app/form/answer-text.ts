import { toText } from '../../expression/index.js';
import { getOwn, isList, isObject, type Json } from '../../expression/json.js';
import { isAttachment } from '../../workflow/fields/attachment.js';
import { readMoment } from '../../workflow/fields/dates.js';
import { type Field, kindOf, labelOf, optionsOf } from '../../workflow/fields/field.js';
import { isLocation } from '../../workflow/fields/location.js';
import type { ShownField } from '../../workflow/labels.js';
import { formatDate } from '../ui/format.js';
import { foreignZone } from './local-time.js';
import { writeNumber } from './read-number.js';

/** The label of the option that has this value, if the field offers one. */
export function optionLabel(value: Json, field: Field | undefined): string | undefined {
  if (!field || (kindOf(field) !== 'choice' && kindOf(field) !== 'choices')) return undefined;
  return optionsOf(field).find((option) => option.value === value)?.label;
}

/** An option's label stands for itself, unless it is only its number. */
function withUnit(value: number, digits: string, field: Field | undefined): string {
  const label = optionLabel(value, field);
  return label !== undefined && label !== String(value) ? label : `${digits} ${field?.unit ?? ''}`.trim();
}

/**
 * A value as plain text that is the same on every device: options by their labels, files by their names,
 * numbers with their units, and dates as stored. It is not escaped for any format.
 */
export function answerText(value: Json | undefined, field?: ShownField): string {
  if (value === null || value === undefined) return '';
  if (typeof value === 'boolean') return value ? 'Yes' : 'No';
  if (typeof value === 'number') return withUnit(value, toText(value), field);
  if (typeof value === 'string') return optionLabel(value, field) ?? value;
  if (isAttachment(value)) return value.name;
  if (field?.collected && isList(value)) {
    return value.map((item) => answerText(item, { ...field, collected: false }) || 'None').join('; ');
  }
  const kind = field && kindOf(field);
  if (kind === 'location' && isLocation(value)) return `${toText(value.latitude)}, ${toText(value.longitude)}`;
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

/** As `answerText`, with numbers and dates written as this device's region writes them. */
export function readableText(field: ShownField, value: Json): string {
  const kind = kindOf(field);
  if (typeof value === 'number') return withUnit(value, writeNumber(value), field);
  if (isLocation(value) && value.accuracy) return `${answerText(value, field)} (within ${Math.ceil(value.accuracy)} m)`;
  if (typeof value !== 'string' || (kind !== 'date' && kind !== 'datetime') || !readMoment(kind, value)) {
    return answerText(value, field);
  }
  return [formatDate(value.slice(0, 10)), value.slice(11, 16), foreignZone(value)].filter(Boolean).join(' ');
}
