import { type TemplateResult } from 'lit';
import { type Field, type FieldOption } from '../../../../workflow/fields/field.js';
import { withOptionLabel } from '../answers/options.js';
import type { FieldSite } from '../answers/questions.js';
import { KEPT_TEXT, parsedField } from '../controls/basic.js';
import { following } from '../controls/following.js';
import { group, rows } from '../controls/rows.js';
import type { PanelContext } from '../context.js';
import type { Binding } from '../binding.js';
import { valueFor } from './naming.js';

export function optionRows(panel: PanelContext, field: Binding<Field>, question: FieldSite): TemplateResult {
  const options = field.at('options');
  const values = options.value?.map(({ value }) => value ?? '') ?? [];
  const render = (option: Binding<FieldOption>, number: number) => {
    const label = following(panel, option.at('label'), (text = '') => withOptionLabel(question, number - 1, text));
    return parsedField(label, KEPT_TEXT, {
      label: `Option ${number}`,
      quiet: true,
      placeholder: String(option.value?.value ?? ''),
    });
  };
  const create = (): FieldOption => {
    const label = valueFor(`Option ${values.length + 1}`, values.map(String));
    const numbers = values.filter((value) => typeof value === 'number');
    return { label, value: numbers.length > 0 ? Math.max(...numbers) + 1 : label };
  };
  return group('Options', undefined, rows(options, { noun: 'option', create, render }));
}
