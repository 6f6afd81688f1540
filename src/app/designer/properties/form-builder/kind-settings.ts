// The controls for a field's default and limits, from which each kind of field picks its own.
import { html, nothing, type TemplateResult } from 'lit';
import type { Json } from '../../../../expression/json.js';
import { t, texts } from '../../../../messages/t.js';
import { type Field, optionsOf } from '../../../../workflow/fields/field.js';
import type { Binding } from '../binding.js';
import {
  checkbox,
  type Choice,
  numberField,
  parsedField,
  selectField,
  TEXT,
  textField,
  type TextOptions,
} from '../controls/basic.js';
import { group } from '../controls/rows.js';
import { asJson, asText, JSON_VALUE } from '../controls/value.js';

const STARTS_AS = texts({ label: 'Starts as' });
const COUNT = { whole: true, least: 0 };

const defaultOf = (field: Binding<Field>) => asJson(field.at('defaultValue'));

function asNumber<T>(binding: Binding<T | number>): Binding<number> {
  return binding.as('number', typeof binding.value === 'number' ? binding.value : undefined, (number) => number);
}

function pair(first: unknown, second: unknown): TemplateResult {
  return html`<div class="pair">${first}${second}</div>`;
}

export function optionChoices({ value }: Binding<Field>): Choice<Json>[] {
  return (value ? optionsOf(value) : []).map((option) => [option.value, option.label]);
}

export function textDefault(field: Binding<Field>, type?: TextOptions['type']): TemplateResult {
  return textField(asText(defaultOf(field)), { ...STARTS_AS, ...(type && { type }) });
}

export function numberDefault(field: Binding<Field>): TemplateResult {
  return numberField(asNumber(defaultOf(field)), STARTS_AS);
}

export function jsonDefault(field: Binding<Field>): TemplateResult {
  return parsedField<Json>(defaultOf(field), JSON_VALUE, STARTS_AS);
}

export function oneOfDefault(field: Binding<Field>, choices: readonly Choice<Json>[]): TemplateResult {
  return selectField<Json>(defaultOf(field), [[undefined, t('Blank')], ...choices], STARTS_AS);
}

export function severalOfDefault(field: Binding<Field>): TemplateResult {
  const binding = defaultOf(field);
  const chosen = [binding.value ?? []].flat();
  const boxes = (field.value ? optionsOf(field.value) : []).map(({ value, label }, index) => {
    const others = chosen.filter((each) => each !== value);
    const toggled = (on: boolean | undefined) => (on ? [...others, value] : others.length > 0 ? others : undefined);
    return checkbox(binding.as(String(index), chosen.includes(value), toggled), { label });
  });
  return group(STARTS_AS.label, undefined, boxes);
}

export function lengthLimits(field: Binding<Field>): TemplateResult {
  return pair(
    numberField(field.at('minLength'), { ...COUNT, label: t('Fewest letters') }),
    numberField(field.at('maxLength'), { ...COUNT, label: t('Most letters') }),
  );
}

/** `things` is what is counted, in the plural. */
export function countLimits(field: Binding<Field>, things: string): TemplateResult {
  return pair(
    numberField(field.at('minItems'), { ...COUNT, label: t('Fewest {things}', { things }) }),
    numberField(field.at('maxItems'), { ...COUNT, label: t('Most {things}', { things }) }),
  );
}

export function numberLimits(field: Binding<Field>): unknown {
  return [
    pair(
      numberField(asNumber(field.at('min')), { label: t('Lowest') }),
      numberField(asNumber(field.at('max')), { label: t('Highest') }),
    ),
    parsedField(field.at('unit'), TEXT, { label: t('Unit'), placeholder: 'kg' }),
    checkbox(field.at('integer'), { label: t('Whole numbers only') }),
  ];
}

export function dateLimits(field: Binding<Field>, type: NonNullable<TextOptions['type']>): unknown {
  return [
    textField(asText(field.at('min')), { label: t('Earliest'), type }),
    textField(asText(field.at('max')), { label: t('Latest'), type }),
  ];
}

export function fileLimits(field: Binding<Field>, things: string): unknown {
  return [
    checkbox(field.at('multiple'), { label: t('Allow several {things}', { things }) }),
    field.value?.multiple ? countLimits(field, things) : nothing,
    checkbox(field.at('keepOriginals'), {
      label: t('Keep photos as they were taken'),
      help: t('At full size, and with any record of where they were taken.'),
    }),
  ];
}

export function dropDownSetting(field: Binding<Field>): TemplateResult {
  const widget = field.at('widget');
  const dropsDown = widget.as('list', widget.value !== 'radio', (on) => (on ? 'select' : 'radio'));
  return checkbox(dropsDown, { label: t('Show as a drop-down list') });
}
