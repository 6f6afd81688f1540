// A step's values as the cells of a spreadsheet: numbers as numbers, under their question and their unit.
import { getOwn, isObject, type Json } from '../../expression/json.js';
import { CHECKLIST_PART_NAMES, ITEM_RESULT_NAMES } from '../../messages/en/controls.js';
import {
  type ChecklistAnswer,
  isChecklistAnswer,
  itemsOf,
  repeatsAnother,
  resultOf,
} from '../../workflow/fields/checklist.js';
import { t } from '../../messages/t.js';
import { readMoment } from '../../workflow/fields/dates.js';
import { holdsAnswer, keyOf, kindOf, labelOf } from '../../workflow/fields/field.js';
import { isListRow } from '../../workflow/fields/list-row.js';
import { columnsOf } from '../../workflow/fields/picker.js';
import { isLocation } from '../../workflow/fields/location.js';
import { ANSWER_DAY } from '../../workflow/fields/reads.js';
import { repeats } from '../../workflow/collections.js';
import { sectionOf } from '../../workflow/fields/sections.js';
import type { ShownField } from '../../workflow/labels.js';
import { hasText } from '../../workflow/optional.js';
import { answerText, optionLabel } from '../form/answer-text.js';
import type { StepValues } from '../instance/answers-given.js';
import type { Cell } from './sheet.js';

type Headed = readonly [heading: string, cell: Cell];

/** Five columns, however many items there are. An item that is in none of them has passed or was left blank. */
function checklistCells(field: ShownField, answer: ChecklistAnswer | null): Headed[] {
  const heading = (part: string) => `${labelOf(field)}: ${part}`;
  const failed = Object.fromEntries(answer?.failures.map(({ item }) => [item, 'fail']) ?? []);
  const inapplicable = itemsOf(field).filter(({ item }) => resultOf(answer, item) === 'na');
  return [
    [`${heading(CHECKLIST_PART_NAMES.score)} (%)`, answer?.score ?? ''],
    [heading(CHECKLIST_PART_NAMES.passed), answer?.passed ?? ''],
    [heading(CHECKLIST_PART_NAMES.failed), answer?.failed ?? ''],
    [heading(CHECKLIST_PART_NAMES.failures), answerText({ ...answer, results: failed }, field)],
    [heading(ITEM_RESULT_NAMES.na), inapplicable.map(({ label }) => label).join('\n')],
  ];
}

function partsOf(field: ShownField, value: Json): Headed[] {
  const label = labelOf(field);
  if (field.isEntry && !field.collected && isObject(value)) {
    return cellsOf({ fields: field.fields ?? [], values: value }).map(([, ...headed]) => headed);
  }
  const kind = field.collected ? undefined : kindOf(field);
  if (kind === 'checklist' && (value === null || isChecklistAnswer(value))) return checklistCells(field, value);
  const text = answerText(value, field);
  if (kind === 'picker' && !field.multiple && (value === null || isListRow(value))) {
    const cells = columnsOf(field).map((column): Headed => [`${label}: ${column.label}`, value?.[column.name] ?? '']);
    return [[label, text], ...cells];
  }
  if (kind === 'location' && (value === null || isLocation(value))) {
    return [
      [`${label} (latitude)`, value?.latitude ?? ''],
      [`${label} (longitude)`, value?.longitude ?? ''],
      [t('{label} (accuracy in m)', { label }), value?.accuracy ?? ''],
    ];
  }
  if (kind === 'datetime') {
    // A spreadsheet takes the time on the person's clock for a date only if no offset follows it.
    const [, day, time, offset] = (readMoment(kind, text) && /^(.{10})T([\d:.]+)(.*)$/.exec(text)) || [];
    return [
      [label, day ? `${day} ${time}` : text],
      [t('{label} (time zone)', { label }), offset ? `UTC${offset.replace('Z', '')}` : ''],
    ];
  }
  const isNumber = typeof value === 'number' && (optionLabel(value, field) ?? String(value)) === String(value);
  return [[kind && hasText(field.unit) ? `${label} (${field.unit})` : label, isNumber ? value : text]];
}

/** The cells of every field in the form's order, blank or not, and then of the keys that no field declares. */
export function cellsOf({
  fields,
  values,
}: Pick<StepValues, 'fields' | 'values'>): (readonly [key: string, ...Headed])[] {
  const declared = new Map(fields.filter(holdsAnswer).map((field) => [keyOf(field), field]));
  // Sections often ask the same, as two rooms are each asked for their width.
  const repeated = new Set(repeats([...declared.values()].map(labelOf)));
  const toldApart = (field: ShownField) => {
    const section = repeated.has(labelOf(field)) && sectionOf(field, fields)?.label;
    return section ? { ...field, label: `${section}: ${labelOf(field)}` } : field;
  };
  return [...new Set([...declared.keys(), ...Object.keys(values)])].flatMap((key) => {
    const field = declared.get(key) ?? { name: key };
    if (key === ANSWER_DAY || repeatsAnother(field)) return [];
    return partsOf(toldApart(field), getOwn(values, key) ?? null).map((part) => [key, ...part] as const);
  });
}
