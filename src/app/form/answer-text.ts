import { toText } from '../../expression/index.js';
import { getOwn, isList, isObject, type Json, type JsonObject } from '../../expression/json.js';
import { t } from '../../messages/t.js';
import { isAttachment } from '../../workflow/fields/attachment.js';
import { repeatsAnother } from '../../workflow/fields/checklist.js';
import { type Field, kindOf, labelOf, optionsOf } from '../../workflow/fields/field.js';
import { FIELD_KINDS } from '../../workflow/fields/kinds.js';
import type { ShownField } from '../../workflow/labels.js';
import { formKindOf } from './field-kinds.js';
import { writeNumber } from './read-number.js';

/** The label of the option that has this value, if the field offers one. */
export function optionLabel(value: Json, field: Field | undefined): string | undefined {
  if (!field || !FIELD_KINDS[kindOf(field)].hasOptions) return undefined;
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
  if (typeof value === 'boolean') return value ? t('Yes') : t('No');
  if (typeof value === 'number') return withUnit(value, toText(value), field);
  if (typeof value === 'string') return optionLabel(value, field) ?? value;
  if (isAttachment(value)) return value.name;
  if (field?.collected && isList(value)) {
    return value
      .map((item) => answerText(item, { ...field, collected: false }) || t('None'))
      .join(field.isEntry ? '\n' : '; ');
  }
  if (field?.isEntry && isObject(value)) return entryText(value, field.fields ?? []);
  if (isList(value) && value.every(isAttachment)) return value.map(({ name }) => name).join('; ');
  return (field && ownText(value, field)) ?? JSON.stringify(value);
}

/** The text that the field's kind has for a list or an object, if it has one. */
export function ownText(value: readonly Json[] | JsonObject, field: Field): string | undefined {
  return formKindOf(field).text?.(value, field, { item: answerText, entry: entryText });
}

function entryText(entry: Json, fields: readonly Field[]): string {
  if (!isObject(entry)) return answerText(entry);
  return fields
    .filter((field) => !repeatsAnother(field))
    .flatMap((field) => {
      const text = answerText(getOwn(entry, field.name), field);
      return text ? [`${labelOf(field)}: ${text}`] : [];
    })
    .join('; ');
}

/** As `answerText`, with numbers and dates written as this device's region writes them. */
export function readableText(field: ShownField, value: Json): string {
  if (typeof value === 'number') return withUnit(value, writeNumber(value), field);
  const plain = answerText(value, field);
  return formKindOf(field).localText?.(value, plain) ?? plain;
}
