// The settings of the fields that ask nothing: a calculated value and a note.
import { t } from '../../../../messages/t.js';
import { type Field, type FieldKind, KIND_NAMES, kindOf } from '../../../../workflow/fields/field.js';
import { FIELD_KINDS } from '../../../../workflow/fields/kinds.js';
import { patched } from '../../edits/members.js';
import { withKind } from '../../kinds/field-kinds.js';
import type { Binding } from '../binding.js';
import { checkbox, type Choice, KEPT_TEXT, selectField } from '../controls/basic.js';
import { expressionField } from '../controls/expression.js';
import type { Vocabulary } from '../vocabulary/vocabulary.js';

/** The builder offers a calculation among the kinds, though in the format it is a setting of several. */
export type BuilderKind = FieldKind | 'calculated';

export function builderKindOf(field: Field): BuilderKind {
  return field.calculate == null ? kindOf(field) : 'calculated';
}

export function builderKindName(kind: BuilderKind): string {
  return kind === 'calculated' ? t('Calculated') : KIND_NAMES[kind];
}

export function withBuilderKind(field: Field, kind: BuilderKind): Field {
  if (kind !== 'calculated') return patched(withKind(field, kind), { calculate: undefined, hidden: undefined });
  const unasked = { required: undefined, requiredIf: undefined, defaultFrom: undefined, defaultValue: undefined };
  return patched(kindOf(field) === 'number' ? field : withKind(field, 'number'), { ...unasked, calculate: '' });
}

export function calculationFields(binding: Binding<Field>, field: Field, known: Vocabulary): unknown {
  const kinds = (Object.keys(KIND_NAMES) as FieldKind[])
    .filter((kind) => FIELD_KINDS[kind].canBeCalculated)
    .map((kind): Choice<FieldKind> => [kind, KIND_NAMES[kind]]);
  const help = t('Type a question’s first letters to use its answer, as in form.length * form.width.');
  return [
    expressionField(binding.at('calculate'), { label: t('Calculation'), help, known }, KEPT_TEXT),
    selectField(
      binding.as('result', kindOf(field), (next) => withKind(field, next ?? 'number')),
      kinds,
      { label: t('The result is') },
    ),
    checkbox(binding.at('hidden'), { label: t('Save it without showing it in the form') }),
  ];
}

export function noteField(binding: Binding<Field>, known: Vocabulary): unknown {
  return expressionField(binding.at('body'), { label: t('Text of the note'), known, template: true, tall: true });
}
