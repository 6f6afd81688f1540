import { type Field, type FieldKind, KINDS, kindOf } from '../../../../workflow/fields/field.js';
import { patched } from '../../edits/members.js';
import { nameFor } from './naming.js';

const TEXT_MEMBERS = ['minLength', 'maxLength'] as const;
const COUNTS = ['minItems', 'maxItems'] as const;

/** The members that keep their meaning from one kind to another that lists them too. */
const PORTABLE: Partial<Record<FieldKind, readonly (keyof Field)[]>> = {
  text: [...TEXT_MEMBERS, 'defaultValue'],
  'long-text': [...TEXT_MEMBERS, 'defaultValue'],
  choice: ['options'],
  choices: ['options'],
  photo: ['multiple', 'keepOriginals', ...COUNTS],
  file: ['multiple', 'keepOriginals', ...COUNTS],
};
const BOUND_TO_KIND: readonly (keyof Field)[] = [
  ...TEXT_MEMBERS,
  ...COUNTS,
  ...([
    'widget',
    'options',
    'defaultValue',
    'min',
    'max',
    'integer',
    'unit',
    'multiple',
    'keepOriginals',
    'fields',
    'itemLabel',
  ] as const),
];

export function newField(taken: readonly string[]): Field {
  const label = `FieldSite ${taken.length + 1}`;
  return { name: nameFor(label, taken), label, ...KINDS.text };
}

/** Changes a field's kind, and drops the settings that would be wrong for the new one. */
export function withKind(field: Field, kind: FieldKind): Field {
  const kept = PORTABLE[kindOf(field)]?.filter((member) => PORTABLE[kind]?.includes(member)) ?? [];
  const dropped = BOUND_TO_KIND.filter((member) => !kept.includes(member));
  const next: Field = {
    ...patched(field, Object.fromEntries(dropped.map((member) => [member, undefined]))),
    ...KINDS[kind],
  };
  if (kind === 'repeat') return { ...next, fields: [newField([])] };
  if (kind === 'choice' && next.options?.some(({ value }) => typeof value === 'number'))
    return { ...next, type: 'number' };
  if ((kind !== 'choice' && kind !== 'choices') || next.options?.length) return next;
  return { ...next, options: ['Option 1', 'Option 2'].map((label) => ({ label, value: label })) };
}
