// The settings of one field that depend on its kind.
import { html, nothing, type TemplateResult } from 'lit';
import type { Json } from '../../../../expression/json.js';
import { type Field, type FieldKind, type FieldOption, optionsOf } from '../../../../workflow/fields/field.js';
import { withOptionLabel } from '../answers/options.js';
import type { FieldSite } from '../answers/questions.js';
import {
  type Choice,
  checkbox,
  KEPT_TEXT,
  numberField,
  parsedField,
  selectField,
  TEXT,
  textField,
  YES_NO,
} from '../controls/basic.js';
import { following } from '../controls/following.js';
import { group, rows } from '../controls/rows.js';
import { asJson, asText, JSON_VALUE } from '../controls/value.js';
import type { PanelContext } from '../context.js';
import type { Binding } from '../binding.js';
import { valueFor } from './naming.js';

const COUNT = { whole: true, least: 0 };

function asNumber<T>(binding: Binding<T | number>): Binding<number> {
  return binding.as('number', typeof binding.value === 'number' ? binding.value : undefined, (number) => number);
}

function pair(first: unknown, second: unknown): TemplateResult {
  return html`<div class="pair">${first}${second}</div>`;
}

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

export function defaultField(field: Binding<Field>, kind: FieldKind): unknown {
  const binding = asJson(field.at('defaultValue'));
  const label = 'Starts as';
  const blank: Choice<Json> = [undefined, 'Blank'];
  const options = field.value ? optionsOf(field.value) : [];
  switch (kind) {
    case 'text':
    case 'long-text':
      return textField(asText(binding), { label });
    case 'date':
    case 'datetime':
      return textField(asText(binding), { label, type: kind === 'date' ? 'date' : 'datetime-local' });
    case 'number':
      return numberField(asNumber(binding), { label });
    case 'yes-no':
      return selectField<Json>(binding, [blank, ...YES_NO], { label });
    case 'choice':
      return selectField<Json>(
        binding,
        [blank, ...options.map((option): Choice<Json> => [option.value, option.label])],
        {
          label,
        },
      );
    case 'choices': {
      const chosen = [binding.value ?? []].flat();
      const boxes = options.map(({ value, label: text }, index) => {
        const others = chosen.filter((each) => each !== value);
        const toggled = (on: boolean | undefined) => (on ? [...others, value] : others.length > 0 ? others : undefined);
        return checkbox(binding.as(String(index), chosen.includes(value), toggled), { label: text });
      });
      return group(label, undefined, boxes);
    }
    case 'json':
      return parsedField<Json>(binding, JSON_VALUE, { label });
    default:
      return nothing;
  }
}

export function limitFields(field: Binding<Field>, kind: FieldKind): unknown {
  const counts = (noun: string) =>
    pair(
      numberField(field.at('minItems'), { ...COUNT, label: `Fewest ${noun}` }),
      numberField(field.at('maxItems'), { ...COUNT, label: `Most ${noun}` }),
    );
  switch (kind) {
    case 'text':
    case 'long-text':
      return pair(
        numberField(field.at('minLength'), { ...COUNT, label: 'Fewest letters' }),
        numberField(field.at('maxLength'), { ...COUNT, label: 'Most letters' }),
      );
    case 'number':
      return html`
        ${pair(numberField(asNumber(field.at('min')), { label: 'Lowest' }), numberField(asNumber(field.at('max')), { label: 'Highest' }))}
        ${parsedField(field.at('unit'), TEXT, { label: 'Unit', placeholder: 'kg' })}
        ${checkbox(field.at('integer'), { label: 'Whole numbers only' })}
      `;
    case 'date':
    case 'datetime': {
      const type = kind === 'date' ? 'date' : 'datetime-local';
      return [
        textField(asText(field.at('min')), { label: 'Earliest', type }),
        textField(asText(field.at('max')), { label: 'Latest', type }),
      ];
    }
    case 'choice': {
      const widget = field.at('widget');
      const dropsDown = widget.as('list', widget.value !== 'radio', (on) => (on ? 'select' : 'radio'));
      return checkbox(dropsDown, { label: 'Show as a drop-down list' });
    }
    case 'choices':
      return counts('choices');
    case 'photo':
    case 'file':
      return [
        checkbox(field.at('multiple'), { label: `Allow several ${kind}s` }),
        field.value?.multiple ? counts(`${kind}s`) : nothing,
        checkbox(field.at('keepOriginals'), {
          label: 'Keep photos as they were taken',
          help: 'At full size, and with any record of where they were taken.',
        }),
      ];
    case 'repeat':
      return html`${textField(field.at('itemLabel'), { label: 'One entry is called', placeholder: 'Entry' })}${counts('entries')}`;
    default:
      return nothing;
  }
}
