// What the rest of the product asks about a field.
import { FIELD_KIND_NAMES } from '../../messages/en/controls.js';
import { t } from '../../messages/t.js';
import type { Message } from '../../messages/message.js';
import { hasText, type Optional } from '../optional.js';
import type { Field } from './declaration.js';
import { FIELD_KINDS, type FieldKind, type FieldKindDescriptor } from './kinds.js';

export { type FieldOption, keyOf, labelOf, type OptionValue, optionsOf } from './declaration.js';
export type { Field, FieldKind };

export interface FieldProblem {
  /** The field's name or, inside a repeating group, its path: `findings[0].photo`. */
  readonly field: string;
  /** What to show at the field. An author's own `invalidMessage` is text. */
  readonly message: Message;
}

const ALL_KINDS = Object.keys(FIELD_KINDS) as FieldKind[];

/** How each kind of field is declared. */
export const KINDS = Object.fromEntries(ALL_KINDS.map((kind) => [kind, FIELD_KINDS[kind].declared])) as Readonly<
  Record<FieldKind, FieldKindDescriptor['declared']>
>;

/** What the designer and its messages call each kind. */
export const KIND_NAMES: Readonly<Record<FieldKind, string>> = FIELD_KIND_NAMES;

const BY_WIDGET = new Map<Optional<string>, FieldKind>(
  ALL_KINDS.filter((kind) => KINDS[kind].widget).map((kind) => [KINDS[kind].widget, kind]),
);

/** The type decides first, and the widget among the kinds of that type. An unknown type counts as `string`. */
export function kindOf({ type, widget, options }: Field): FieldKind {
  const knownType = type === 'number' || type === 'boolean' || type === 'object' ? type : 'string';
  const named = widget ? BY_WIDGET.get(widget) : undefined;
  if (named && KINDS[named].type === knownType) return named;
  if (type === 'number') return options?.some(({ value }) => typeof value === 'number') ? 'choice' : 'number';
  if (type === 'boolean') return 'yes-no';
  if (type === 'object') return 'json';
  if (widget === 'select') return 'choice';
  if (widget !== 'text' && options?.some(({ value }) => typeof value === 'number' || hasText(value))) return 'choice';
  return (hasText(type) ? undefined : named) ?? 'text';
}

/** False for a section and a note. */
export function holdsAnswer(field: Field): boolean {
  return !FIELD_KINDS[kindOf(field)].isLayout;
}

export function isCalculated(field: Field): boolean {
  return hasText(field.calculate) && FIELD_KINDS[kindOf(field)].canBeCalculated === true;
}

/** Whether a person gives its value. */
export function isAsked(field: Field): boolean {
  return holdsAnswer(field) && !isCalculated(field);
}

/** The members of its answer that an expression can read, such as a checklist's `score`. */
export function membersOf(field: Field): readonly Field[] {
  return FIELD_KINDS[kindOf(field)].members?.(field) ?? [];
}

/** Whether the widget makes the field a kind whose value is not text. In Apitomy, only text has widgets. */
export function hasObjectWidget(field: Field): boolean {
  const named = BY_WIDGET.get(field.widget);
  return named === kindOf(field) && KINDS[named].type !== 'string';
}

/** What the paths of the fields in one entry of a repeating group begin with. */
export function entryPath(groupPath: string, index: number): string {
  return `${groupPath}[${index}].`;
}

/** "Finding 2": one entry of a repeating group. */
export function entryLabel(group: Field, index: number): string {
  return `${hasText(group.itemLabel) ? group.itemLabel : t('Entry')} ${index + 1}`;
}
