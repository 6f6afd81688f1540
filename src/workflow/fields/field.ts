import type { Json } from '../../expression/json.js';
import { hasText, type Optional } from '../optional.js';

/** Numbers are for a choice whose type is `number`, and for a multiple choice. */
export type OptionValue = string | number;

export interface FieldOption {
  readonly label?: Optional<string>;
  readonly value?: Optional<OptionValue>;
}

/** One start input, or one output of a task or an action. */
export interface Field {
  readonly name: string;
  /** `string` (the default), `number`, `boolean` or `object`. A value of any other type goes unchecked. */
  readonly type?: Optional<string>;
  /** Picks among the kinds of one type: see `KINDS`. Any other widget is ignored. */
  readonly widget?: Optional<string>;
  readonly label?: Optional<string>;
  /** Help, shown under the label. */
  readonly description?: Optional<string>;
  readonly required?: Optional<boolean>;
  readonly options?: Optional<readonly FieldOption[]>;
  readonly defaultValue?: Json | undefined;
  readonly contextKey?: Optional<string>;

  /** An expression over `context` and `branch`. Where it gives null, `defaultValue` applies. */
  readonly defaultFrom?: Optional<string>;
  /** This and the next two are conditions over `context`, `branch`, `form` and, in a repeating group, `item`. */
  readonly showIf?: Optional<string>;
  readonly requiredIf?: Optional<string>;
  /** Tested only once the field has an answer. */
  readonly validIf?: Optional<string>;
  readonly invalidMessage?: Optional<string>;
  /** Inclusive bounds of a number, a date, or a date and time. */
  readonly min?: Optional<number | string>;
  readonly max?: Optional<number | string>;
  readonly integer?: Optional<boolean>;
  /** Shown beside a number; no part of the value. */
  readonly unit?: Optional<string>;
  readonly minLength?: Optional<number>;
  readonly maxLength?: Optional<number>;
  /** A photo or file field takes a list of attachments. */
  readonly multiple?: Optional<boolean>;
  /** A photo or file field keeps pictures byte for byte: at full size, with their metadata and their names. */
  readonly keepOriginals?: Optional<boolean>;
  readonly minItems?: Optional<number>;
  readonly maxItems?: Optional<number>;
  /** What each entry of a repeating group asks, and what one entry is called. */
  readonly fields?: Optional<readonly Field[]>;
  readonly itemLabel?: Optional<string>;
}

export interface FieldProblem {
  /** The field's name or, inside a repeating group, its path: `findings[0].photo`. */
  readonly field: string;
  /** A sentence to show at the field. */
  readonly message: string;
}

/** How each kind of field is declared. */
export const KINDS = {
  text: { type: 'string' },
  'long-text': { type: 'string', widget: 'textarea' },
  choice: { type: 'string', widget: 'radio' },
  date: { type: 'string', widget: 'date' },
  datetime: { type: 'string', widget: 'datetime' },
  number: { type: 'number' },
  'yes-no': { type: 'boolean' },
  choices: { type: 'object', widget: 'multiselect' },
  photo: { type: 'object', widget: 'photo' },
  file: { type: 'object', widget: 'file' },
  signature: { type: 'object', widget: 'signature' },
  location: { type: 'object', widget: 'location' },
  repeat: { type: 'object', widget: 'repeat' },
  json: { type: 'object' },
} as const;

export type FieldKind = keyof typeof KINDS;

/** What the designer and its messages call each kind. */
export const KIND_NAMES: Readonly<Record<FieldKind, string>> = {
  text: 'Text',
  'long-text': 'Long text',
  number: 'Number',
  'yes-no': 'Yes or no',
  choice: 'One choice',
  choices: 'Several choices',
  date: 'Date',
  datetime: 'Date and time',
  photo: 'Photo',
  file: 'File',
  signature: 'Signature',
  location: 'Location',
  repeat: 'Repeating group',
  json: 'JSON',
};

const OBJECT_WIDGETS = new Map<Optional<string>, FieldKind>([
  ['multiselect', 'choices'],
  ['photo', 'photo'],
  ['file', 'file'],
  ['signature', 'signature'],
  ['location', 'location'],
  ['repeat', 'repeat'],
]);

export function kindOf(field: Field): FieldKind {
  const { type, widget } = field;
  if (type === 'number') return field.options?.some(({ value }) => typeof value === 'number') ? 'choice' : 'number';
  if (type === 'boolean') return 'yes-no';
  if (type === 'object') return OBJECT_WIDGETS.get(widget) ?? 'json';
  if (widget === 'textarea') return 'long-text';
  if (widget === 'date' || widget === 'datetime') return widget;
  if (widget === 'radio' || widget === 'select') return 'choice';
  if (widget !== 'text' && field.options?.some(({ value }) => typeof value === 'number' || hasText(value)))
    return 'choice';
  return (hasText(type) ? undefined : OBJECT_WIDGETS.get(widget)) ?? 'text';
}

/** Whether the widget is one that belongs on an object, and so is no mismatch there. */
export function hasObjectWidget(field: Field): boolean {
  return OBJECT_WIDGETS.get(field.widget) === kindOf(field);
}

export function labelOf(field: Field): string {
  return hasText(field.label) ? field.label : field.name;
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

/** What the paths of the fields in one entry of a repeating group begin with. */
export function entryPath(groupPath: string, index: number): string {
  return `${groupPath}[${index}].`;
}

/** "Finding 2": one entry of a repeating group. */
export function entryLabel(group: Field, index: number): string {
  return `${hasText(group.itemLabel) ? group.itemLabel : 'Entry'} ${index + 1}`;
}
