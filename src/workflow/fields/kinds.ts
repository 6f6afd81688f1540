// Every kind of field: how it is declared, and the rules that its value must meet whatever the rest of the form says.
import { toText } from '../../expression/index.js';
import { isList, isObject, type Json } from '../../expression/json.js';
import { charactersOf } from '../../expression/unicode.js';
import type { Counted } from '../../messages/en/fields.js';
import { fact } from '../../messages/fact.js';
import type { Fact } from '../../messages/message.js';
import { hasText } from '../optional.js';
import { isAttachment } from './attachment.js';
import { checklistFault, checklistParts } from './checklist.js';
import { hasShortYear, isBefore, isImpossibleDate, isTimeOfDay, readMoment } from './dates.js';
import { type Field, optionsOf } from './declaration.js';
import { isLocation } from './location.js';
import { optionKey } from './options.js';
import { pickFault, rowFields } from './picker.js';

type Fault = Fact | undefined;

export interface FieldKindDescriptor {
  /** A field with this type and widget is of this kind. */
  readonly declared: { readonly type: 'string' | 'number' | 'boolean' | 'object'; readonly widget?: string };
  /** What its answer is to an expression. No test suits `other`, and every test suits `any`. */
  readonly sort: 'text' | 'number' | 'truth' | 'date' | 'list' | 'other' | 'any';
  /** What is wrong with an answer, if anything. A group's entries are not looked into. */
  readonly faultOf: (field: Field, value: NonNullable<Json>) => Fault;
  /** Its answer is free text, so blank text is stored as it is and not as null. */
  readonly isText?: true;
  /** Its answer can be a list of items, and an empty list is then no answer. */
  readonly hasItems?: true;
  /** Its answer is one or several of the field's `options`. */
  readonly hasOptions?: true;
  /** Its answer is a list of entries, each of which answers the field's `fields`. */
  readonly hasEntries?: true;
  /** The members of an answer that is an object. Any other member is dropped. */
  readonly parts?: readonly string[];
  /** The members of its answer that an expression can read, such as `score` in `context.checks.score`. */
  readonly members?: (field: Field) => readonly Field[];
  /** It only arranges or explains the form, and has no answer. */
  readonly isLayout?: true;
  /** Its value can come from `calculate`. */
  readonly canBeCalculated?: true;
}

const DESCRIPTORS = {
  text: { declared: { type: 'string' }, sort: 'text', isText: true, canBeCalculated: true, faultOf: textFault },
  'long-text': {
    declared: { type: 'string', widget: 'textarea' },
    sort: 'text',
    isText: true,
    canBeCalculated: true,
    faultOf: textFault,
  },
  choice: {
    declared: { type: 'string', widget: 'radio' },
    sort: 'text',
    hasOptions: true,
    canBeCalculated: true,
    faultOf: (field, value) => (optionsOf(field).length > 0 ? optionFault(field, [value]) : textFault(field, value)),
  },
  date: {
    declared: { type: 'string', widget: 'date' },
    sort: 'date',
    canBeCalculated: true,
    faultOf: (field, value) => dateFault(field, 'date', value),
  },
  datetime: {
    declared: { type: 'string', widget: 'datetime' },
    sort: 'date',
    canBeCalculated: true,
    faultOf: (field, value) => dateFault(field, 'datetime', value),
  },
  time: { declared: { type: 'string', widget: 'time' }, sort: 'text', canBeCalculated: true, faultOf: timeFault },
  number: { declared: { type: 'number' }, sort: 'number', canBeCalculated: true, faultOf: numberFault },
  'yes-no': {
    declared: { type: 'boolean' },
    sort: 'truth',
    canBeCalculated: true,
    faultOf: (_, value) => (typeof value === 'boolean' ? undefined : fact('field.notYesNo')),
  },
  choices: {
    declared: { type: 'object', widget: 'multiselect' },
    sort: 'list',
    hasItems: true,
    hasOptions: true,
    faultOf: (field, value) =>
      isList(value) ? (optionFault(field, value) ?? countFault(field, value, 'options')) : fact('field.notOptions'),
  },
  lines: {
    declared: { type: 'object', widget: 'lines' },
    sort: 'list',
    canBeCalculated: true,
    hasItems: true,
    faultOf: (field, value) =>
      isList(value) && value.every((line) => typeof line === 'string' && hasText(line))
        ? countFault(field, value, 'lines')
        : fact('field.notLines'),
  },
  photo: {
    declared: { type: 'object', widget: 'photo' },
    sort: 'other',
    hasItems: true,
    faultOf: (field, value) => attachmentFault(field, 'photo', value),
  },
  file: {
    declared: { type: 'object', widget: 'file' },
    sort: 'other',
    hasItems: true,
    faultOf: (field, value) => attachmentFault(field, 'file', value),
  },
  signature: {
    declared: { type: 'object', widget: 'signature' },
    sort: 'other',
    faultOf: (_, value) => (isAttachment(value) ? undefined : fact('field.notSignature')),
  },
  location: {
    declared: { type: 'object', widget: 'location' },
    sort: 'other',
    parts: ['latitude', 'longitude', 'accuracy'],
    faultOf: (_, value) => (isLocation(value) ? undefined : fact('field.notLocation')),
  },
  repeat: {
    declared: { type: 'object', widget: 'repeat' },
    sort: 'other',
    hasItems: true,
    hasEntries: true,
    faultOf: (field, value) =>
      isList(value) && value.every(isObject) ? countFault(field, value, 'entries') : fact('field.notEntries'),
  },
  checklist: {
    declared: { type: 'object', widget: 'checklist' },
    sort: 'other',
    members: checklistParts,
    faultOf: checklistFault,
  },
  picker: {
    declared: { type: 'object', widget: 'picker' },
    sort: 'other',
    hasItems: true,
    members: (field) => (field.multiple ? [] : rowFields(field)),
    faultOf: (field, value) =>
      pickFault(field, value) ?? (isList(value) ? countFault(field, value, 'options') : undefined),
  },
  section: { declared: { type: 'string', widget: 'section' }, sort: 'other', isLayout: true, faultOf: () => undefined },
  note: { declared: { type: 'string', widget: 'note' }, sort: 'other', isLayout: true, faultOf: () => undefined },
  json: {
    declared: { type: 'object' },
    sort: 'any',
    canBeCalculated: true,
    faultOf: (_, value) => (typeof value === 'object' ? undefined : fact('field.notJson')),
  },
} satisfies Record<string, FieldKindDescriptor>;

export type FieldKind = keyof typeof DESCRIPTORS;

export const FIELD_KINDS: Readonly<Record<FieldKind, FieldKindDescriptor>> = DESCRIPTORS;

function textFault({ type, minLength, maxLength }: Field, value: Json): Fault {
  if (typeof value !== 'string') return hasText(type) && type !== 'string' ? undefined : fact('field.notText');
  if (minLength == null && maxLength == null) return undefined;
  const { length } = charactersOf(value);
  if (minLength != null && length < minLength) return fact('field.tooShort', { limit: minLength, length });
  if (maxLength != null && length > maxLength) return fact('field.tooLong', { limit: maxLength, length });
  return undefined;
}

function numberFault({ min, max, integer }: Field, value: Json): Fault {
  if (typeof value !== 'number' || !Number.isFinite(value)) return fact('field.notNumber');
  if (integer && !Number.isInteger(value)) return fact('field.notWhole');
  if (typeof min === 'number' && value < min) return fact('field.tooLow', { limit: toText(min) });
  if (typeof max === 'number' && value > max) return fact('field.tooHigh', { limit: toText(max) });
  return undefined;
}

function dateFault({ min, max }: Field, kind: 'date' | 'datetime', value: Json): Fault {
  if (isImpossibleDate(value)) return fact('field.noSuchDay', { day: value.slice(0, 10) });
  const moment = readMoment(kind, value);
  if (!moment) return fact(kind === 'date' ? 'field.notDate' : 'field.notDateAndTime');
  // A field that is meant for the first thousand years says so with its `min`.
  if (hasShortYear(toText(value)) && !hasShortYear(toText(min))) return fact('field.shortYear');
  const earliest = readMoment(kind, min);
  const latest = readMoment(kind, max);
  if (earliest && isBefore(moment, earliest)) return fact('field.tooEarly', { limit: String(min) });
  if (latest && isBefore(latest, moment)) return fact('field.tooLate', { limit: String(max) });
  return undefined;
}

function timeFault({ min, max }: Field, value: Json): Fault {
  if (!isTimeOfDay(value)) return fact('field.notTime');
  if (isTimeOfDay(min) && value < min) return fact('field.tooEarly', { limit: min });
  if (isTimeOfDay(max) && value > max) return fact('field.tooLate', { limit: max });
  return undefined;
}

const MOST_OPTIONS_NAMED = 10;

function optionFault(field: Field, chosen: readonly Json[]): Fault {
  const offered = optionsOf(field).map((option) => option.value);
  const left = new Set(offered.map(optionKey));
  for (const value of chosen.map(optionKey)) {
    if (left.delete(value)) continue;
    if (offered.some((option) => optionKey(option) === value)) return fact('field.optionTwice');
    return fact('field.notOffered', { first: offered.slice(0, MOST_OPTIONS_NAMED), total: offered.length });
  }
  return undefined;
}

function attachmentFault(field: Field, kind: 'photo' | 'file', value: Json): Fault {
  if (!field.multiple) return isAttachment(value) ? undefined : fact('field.notAttachment', { kind });
  if (!isList(value) || !value.every(isAttachment)) return fact('field.notAttachments', { kind });
  return countFault(field, value, 'attachments');
}

function countFault({ minItems, maxItems }: Field, { length }: readonly Json[], of: Counted): Fault {
  if (minItems != null && length < minItems) return fact('field.tooFew', { of, limit: minItems });
  if (maxItems != null && length > maxItems) return fact('field.tooMany', { of, limit: maxItems });
  return undefined;
}
