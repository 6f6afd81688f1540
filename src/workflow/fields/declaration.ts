// How a field is declared: one start input, or one output of a task or an action.
import { isList, isObject, type Json, type JsonObject } from '../../expression/json.js';
import { hasText } from '../optional.js';
import { clip, type Report } from '../report.js';
import { expression, STEP_ROOTS, template } from '../schema/expressions.js';
import {
  checkMembers,
  entriesOf,
  hinted,
  listOf,
  type Members,
  mapped,
  type ObjectOf,
  object,
  optional,
  required,
  rewritten,
  type Shape,
  type Visit,
} from '../schema/shape.js';
import { anything, either, flag, number, oneOf, text } from '../schema/values.js';
import { COLUMN_TYPES, isListRow, type ListRow } from './list-row.js';
import { isLive, withoutHoles } from './live-text.js';

const CODE = 'INVALID_FIELD_MEMBER';
const OPTION_CODE = 'MALFORMED_OUTPUT_OPTION';
const MAX_GROUP_DEPTH = 5;

function optionWith<T>(value: Shape<T>) {
  return object({
    /** The value by default. */
    label: optional(OPTION_CODE, text),
    /** What is saved. Numbers are for a choice whose type is number, and for a multiple choice. */
    value: optional(OPTION_CODE, value),
  });
}

const optionValue = either(text, number);
const option = optionWith(optionValue);
const isOption = (value: Json) =>
  isObject(value) && text.fits(value['label'] ?? '') && optionValue.fits(value['value'] ?? '');

const IN_FORM = { roots: [...STEP_ROOTS, 'today', 'form'] } as const;
const withHoles = template('note', IN_FORM);
const liveText: Shape<string> = {
  ...text,
  rewrite: (value, visit) => (typeof value === 'string' && isLive(value) ? rewritten(withHoles, value, visit) : value),
};

/** The members that Apitomy has too. Outside a repeating group, they are reported under Apitomy's codes. */
const APITOMY_MEMBERS = {
  /** The answer's key. */
  name: required(CODE, text),
  /** string by default. A value of an unknown type goes unchecked. */
  type: optional(CODE, hinted(text, { examples: ['string', 'number', 'boolean', 'object'] })),
  /** Help, shown under the label. */
  description: optional(CODE, liveText),
  /** The name by default. */
  label: optional(CODE, liveText),
  /** Picks among the kinds of one type. An unknown widget is ignored. */
  widget: optional(CODE, text),
  /** Saves the answer under another key. */
  contextKey: optional(CODE, text),
  /** The field must be answered. */
  required: optional(CODE, flag),
  /** What can be chosen, or the items of a checklist. */
  options: optional(CODE, listOf({ ...option, fits: isOption }, 'options')),
  /** Used where no answer is given. */
  defaultValue: optional(CODE, anything),
};

const bound: Shape<number | string> = { ...either(number, text), wanted: 'bound' };
const size: Shape<number> = {
  wanted: 'size',
  fits: (value) => Number.isInteger(value) && Number(value) >= 0,
  json: { type: 'integer', minimum: 0 },
};
const RULE = { ...IN_FORM, gives: 'truth' } as const;

const groupFields: Shape<readonly Field[]> = {
  wanted: 'fields',
  fits: (value) => isList(value) && value.every((item) => isObject(item) && text.fits(item['name'] ?? null)),
  json: { type: 'array', items: { $ref: '#/definitions/field' } },
};

const rows: Shape<readonly ListRow[]> = {
  wanted: 'rows',
  fits: (value) => isList(value) && value.every(isListRow),
  json: { type: 'array', items: { type: 'object', required: ['key', 'label'] } },
};

const columnType = oneOf(...COLUMN_TYPES);
const column = object({
  /** The column's member in a row. */
  name: required(CODE, text),
  /** The name by default. */
  label: optional(CODE, text),
  /** text by default. */
  type: optional(CODE, columnType),
});
const isColumn = (value: Json) =>
  isObject(value) &&
  text.fits(value['name'] ?? null) &&
  text.fits(value['label'] ?? '') &&
  columnType.fits(value['type'] ?? 'text');
const columns = listOf({ ...column, fits: isColumn }, 'columns');

const ADDED_MEMBERS = {
  /** An expression that gives the default. Where it gives null, defaultValue applies. */
  defaultFrom: optional(CODE, expression('defaultFrom', { roots: [...STEP_ROOTS, 'today'] })),
  /** An expression that gives the value. Nobody is asked, and a value in the answer is ignored. */
  calculate: optional(CODE, expression('calculate', IN_FORM)),
  /** A calculated field is saved, but not drawn in the form. */
  hidden: optional(CODE, flag),
  /** What a note says: Markdown with ${expression} holes. */
  body: optional(CODE, withHoles),
  /** A condition over context, branch, form and, in a repeating group, item. */
  showIf: optional(CODE, expression('showIf', RULE)),
  /** A condition that makes the field required. */
  requiredIf: optional(CODE, expression('requiredIf', RULE)),
  /** A condition that an answer must meet. It is tested only once the field has an answer. */
  validIf: optional(CODE, expression('validIf', RULE)),
  /** Shown when validIf fails. */
  invalidMessage: optional(CODE, liveText),
  /** The lowest number or earliest date or time. */
  min: optional(CODE, bound),
  /** The highest number or latest date or time. */
  max: optional(CODE, bound),
  /** Whole numbers only. */
  integer: optional(CODE, flag),
  /** Shown beside a number; no part of the value. */
  unit: optional(CODE, text),
  /** Fewest characters. */
  minLength: optional(CODE, size),
  /** Most characters. */
  maxLength: optional(CODE, size),
  /** A photo, file or picker field takes several. */
  multiple: optional(CODE, flag),
  /** A photo or file field keeps pictures at full size, with their metadata and their names. */
  keepOriginals: optional(CODE, flag),
  /** Fewest choices, attachments or entries. */
  minItems: optional(CODE, size),
  /** Most choices, attachments or entries. */
  maxItems: optional(CODE, size),
  /** What each entry of a repeating group asks, or a checklist about each item that fails. */
  fields: optional(CODE, groupFields),
  /** The id of the list that a picker chooses from, or @team for the people of the team. */
  list: optional(CODE, text),
  /** A picker's own rows, in place of a list. Each has a key, a label and its cells by column. */
  rows: optional(CODE, rows),
  /** A condition over row, and all that showIf reads. A picker offers and takes only the rows that meet it. */
  rowIf: optional(CODE, expression('rowIf', { ...RULE, roots: [...RULE.roots, 'row'] })),
  /** The columns of a picker's rows that conditions offer and the CSV has. */
  columns: optional(CODE, columns),
  /** What one entry is called. */
  itemLabel: optional(CODE, text),
};

/** Another kind of field may have these for a program's own use, as a text area has `rows`. */
const PICKER_MEMBERS = ['list', 'rows', 'columns'];

export const FIELD_MEMBERS = { ...APITOMY_MEMBERS, ...ADDED_MEMBERS };
const { name: _, ...MEMBERS_IN_GROUP } = FIELD_MEMBERS;
const fieldShape = object(FIELD_MEMBERS);

/** One start input, or one output of a task or an action. */
export interface Field extends ObjectOf<typeof FIELD_MEMBERS> {}

export type FieldOption = NonNullable<Field['options']>[number];
export type OptionValue = NonNullable<FieldOption['value']>;

/** The fields of a node. `code` is the one that Apitomy gives for a faulty field in that place. */
export function fieldList(code: string): Shape<readonly Field[]> {
  const recoded = Object.entries(APITOMY_MEMBERS).map(([name, member]) => [name, { ...member, code }] as const);
  const withOptions = (items: Shape): Members => ({
    ...Object.fromEntries(recoded),
    options: optional(code, entriesOf(OPTION_CODE, items)),
  });
  // As in Apitomy, an option's value is text, except in the fields that can hold numbers.
  const [withNumbers, withTexts] = [withOptions(option), withOptions(optionWith(text))];
  const list = entriesOf<Field>(code, {
    ...fieldShape,
    checkParts(field, path, report) {
      if (!isObject(field)) return;
      const holdsNumbers = field['type'] === 'number' || field['widget'] === 'multiselect';
      checkMembers(field, holdsNumbers ? withNumbers : withTexts, `${path}.`, report);
      checkAddedMembers(field, 0, report);
    },
    rewrite: (field, visit) => rewriteField(field, [], visit),
  });
  return hinted(list, groupFields.json);
}

/** In a repeating group, it checks Apitomy's members too. Messages name the field, since its path can be long. */
function checkAddedMembers(declared: JsonObject, depth: number, report: Report): void {
  const { name, fields } = declared;
  const field = typeof name === 'string' ? clip(name) : '';
  if (isList(fields) && depth === MAX_GROUP_DEPTH) {
    return report.error('INVALID_FIELD_GROUP', 'declaration.tooDeep', { field, limit: MAX_GROUP_DEPTH });
  }
  const members: Members = depth === 0 ? ADDED_MEMBERS : MEMBERS_IN_GROUP;
  for (const member in members) {
    const [shape, value] = [members[member]?.shape, declared[member]];
    if (declared['widget'] !== 'picker' && PICKER_MEMBERS.includes(member)) continue;
    if (!shape || value == null || shape.fits(value)) continue;
    report.error(CODE, 'shape.fieldMember', { field, member, wanted: shape.wanted });
  }
  if (isList(fields)) for (const inner of fields.filter(isObject)) checkAddedMembers(inner, depth + 1, report);
}

/** Visits the field's own expressions, without those of the fields in its group. */
export function rewriteRules<T extends Field | JsonObject>(field: T, visit: Visit): T {
  return rewritten(fieldShape, field, visit);
}

function rewriteField(field: Json, groups: readonly JsonObject[], visit: Visit): Json {
  if (!isObject(field)) return field;
  const chain = [...groups, field];
  const own = rewriteRules(field, (slot, source) => visit(slot, source, chain));
  const { fields } = field;
  if (!isList(fields)) return own;
  const inner = mapped(fields, (each) => rewriteField(each, chain, visit));
  return inner === fields ? own : { ...own, fields: inner };
}

export function labelOf(field: Field): string {
  return hasText(field.label) ? withoutHoles(field.label) : field.name;
}

/** The context key that the field's value is stored under. */
export function keyOf(field: Field): string {
  return hasText(field.contextKey) ? field.contextKey : field.name;
}

/** The options that can be chosen, each with a label. */
export function optionsOf(field: Field): { readonly label: string; readonly value: OptionValue }[] {
  return (field.options ?? []).flatMap(({ label, value }) =>
    typeof value === 'number' || hasText(value) ? [{ label: hasText(label) ? label : String(value), value }] : [],
  );
}
