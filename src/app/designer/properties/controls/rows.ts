import { html, nothing, type TemplateResult } from 'lit';
import { t } from '../../../../messages/t.js';
import { icon } from '../../../ui/icons.js';
import { itemsOf, type Binding } from '../binding.js';

interface RowOptions<T> {
  /** What one item is called, in lower case. */
  readonly noun: string;
  /** Without it, nothing can be added. */
  readonly create: (() => T) | undefined;
  readonly render: (item: Binding<T>, number: number) => unknown;
  /** Each item is several controls, so it gets a frame. */
  readonly boxed?: boolean;
}

export function addItem<T>(list: Binding<readonly T[]>, item: T, noun: string): void {
  const items = list.value ?? [];
  list.set([...items, item], { label: t('Add {noun}', { noun }), focus: `${list.path}-${items.length}-row` });
}

export function addButton<T>(list: Binding<readonly T[]>, noun: string, add: () => void): TemplateResult {
  return html`<button id="${list.path}-add" class="small add" @click=${add}>${icon('add')}${t('Add {noun}', { noun })}</button>`;
}

export function removeButton<T>(
  list: Binding<readonly T[]>,
  item: Binding<T>,
  noun: string,
  name: string,
): TemplateResult {
  const remove = () => {
    list.memory.forget(`${list.path}-`);
    item.set(undefined, { label: t('Remove {noun}', { noun }), focus: `${list.path}-add` });
  };
  return html`<button class="quiet small icon-only" aria-label=${t('Remove {name}', { name })} title=${t('Remove')} @click=${remove}>${icon('trash')}</button>`;
}

/** A list that can be added to and taken from. */
export function rows<T>(list: Binding<readonly T[]>, { noun, create, render, boxed }: RowOptions<T>): TemplateResult {
  return html`<div class="stack tight">
    ${itemsOf(list).map(
      (item, index) => html`<div id="${item.path}-row" class="item ${boxed ? 'boxed' : ''}">
        <div class="stack tight grow">${render(item, index + 1)}</div>
        ${removeButton(list, item, noun, `${noun} ${index + 1}`)}
      </div>`,
    )}
    ${create ? addButton(list, noun, () => addItem(list, create(), noun)) : nothing}
  </div>`;
}

export function group(legend: string, help: string | undefined, content: unknown): TemplateResult {
  return html`<fieldset>
    <legend>${legend}</legend>
    <div class="stack tight">${help ? html`<p class="help">${help}</p>` : nothing}${content}</div>
  </fieldset>`;
}
