// Lists of named values: a step's inputs, and the mappings of an event or a join.
import { html, type TemplateResult } from 'lit';
import type { Json, JsonObject } from '../../../../expression/json.js';
import { t } from '../../../../messages/t.js';
import type { Mapping } from '../../../../workflow/format.js';
import { keysFor, namer } from '../../edits/create.js';
import type { Binding } from '../binding.js';
import type { PanelContext } from '../context.js';
import type { Vocabulary } from '../vocabulary/vocabulary.js';
import { type Codec, KEY, type Labelled, parsedField } from './basic.js';
import { expressionField } from './expression.js';
import { savedKeyBinding } from './following.js';
import { rows } from './rows.js';
import { asJson, computedField, inputField } from './value.js';

interface Input {
  readonly name: string;
  readonly value?: Json | undefined;
}

export interface InputOptions {
  readonly noun: string;
  /** What an input's name is to the person: "Label", "Name". */
  readonly naming: string;
  /** Inputs to offer in turn, each until its name is taken. */
  readonly offers: readonly Input[];
}

function nameCodec(others: readonly string[]): Codec<string> {
  return {
    write: String,
    read: (text) => {
      const name = text.trim();
      // JSON objects put such keys first, which would move the row while it is typed in.
      if (/^\d*$/.test(name)) return { fault: t('Enter a name with a letter in it.') };
      return others.includes(name) ? { fault: t('Another row has this name.') } : { value: name };
    },
  };
}

export function inputRows(
  panel: PanelContext,
  binding: Binding<JsonObject>,
  known: Vocabulary,
  { noun, naming, offers }: InputOptions,
): TemplateResult {
  const inputs = Object.entries(binding.value ?? {}).map(([name, value]) => ({ name, value }));
  const names = inputs.map(({ name }) => name);
  const list = binding.as<readonly Input[]>('list', inputs, (next = []) =>
    Object.fromEntries(next.map(({ name, value }) => [name, value ?? null])),
  );
  return rows(list, {
    noun,
    boxed: true,
    create: () =>
      offers.find(({ name }) => !names.includes(name)) ?? { name: namer(names, '')(noun.replaceAll(' ', '')) },
    render: (input, number) => html`
      ${parsedField(savedKeyBinding(panel, input.at('name')), nameCodec(names.toSpliced(number - 1, 1)), { label: `${naming} ${number}` })}
      ${inputField(asJson(input.at('value')), known, { label: t('Value {number}', { number }) })}
    `,
  });
}

/** Nothing is known of an event's members, so there is no list to pick from. */
function eventValue(binding: Binding<string>, known: Vocabulary, options: Labelled): TemplateResult {
  return expressionField(binding, { ...options, known });
}

export function mappingRows(
  panel: PanelContext,
  binding: Binding<readonly Mapping[]>,
  known: Vocabulary,
  kind: 'value' | 'list',
  first: Mapping,
): TemplateResult {
  return rows(binding, {
    noun: kind === 'list' ? t('list ## follows “Add” and “Remove”') : t('value ## follows “Add” and “Remove”'),
    boxed: true,
    create: () => ({ ...first, contextKey: keysFor(panel.workflow)(first.contextKey ?? kind) }),
    render: (mapping, number) => html`
      ${(known.roots.includes('event') ? eventValue : computedField)(mapping.at('expression'), known, { label: t('Value {number}', { number }) })}
      ${parsedField(savedKeyBinding(panel, mapping.at('contextKey')), KEY, { label: kind === 'list' ? t('Save list {number} as', { number }) : t('Save value {number} as', { number }) })}
    `,
  });
}
