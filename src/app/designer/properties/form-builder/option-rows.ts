import { html, type TemplateResult } from 'lit';
import { live } from 'lit/directives/live.js';
import { t } from '../../../../messages/t.js';
import { type Field, type FieldOption, kindOf } from '../../../../workflow/fields/field.js';
import { toast } from '../../../ui/toast.js';
import { withOptionLabel } from '../answers/options.js';
import type { FieldSite } from '../answers/questions.js';
import { KEPT_TEXT, parsedField, section, valueOf } from '../controls/basic.js';
import { following } from '../controls/following.js';
import { group, rows } from '../controls/rows.js';
import type { PanelContext } from '../context.js';
import type { Binding } from '../binding.js';
import { isUnnamed, valueFor } from './naming.js';
import { labelsIn, withLabelsAdded } from './pasted-options.js';

/** The pasted lines take the place of unnamed options. `after` is the option that they were pasted into. */
function addLines(options: Binding<readonly FieldOption[]>, text: string, after?: FieldOption): void {
  const [all, labels] = [options.value ?? [], labelsIn(text)];
  if (labels.length === 0) return;
  const kept = all.filter((option) => typeof option.value === 'number' || !isUnnamed(option));
  const at = after && all.slice(0, all.indexOf(after) + 1).filter((option) => kept.includes(option)).length;
  const next = withLabelsAdded(kept, labels, at);
  const count = kept.length + labels.length - next.length;
  options.memory.forget(`${options.path}-`);
  options.set(next, { label: t('Paste lines'), focus: `${options.path}-add` });
  if (count > 0)
    toast(t('{count, plural, one {# line was} other {# lines were}} left out, being in the list already.', { count }));
}

function pasteBox(options: Binding<readonly FieldOption[]>, label: string): TemplateResult {
  const { memory } = options;
  const id = `${options.path}-lines`;
  const text = memory.recall(id) ?? '';
  return html`<div class="field">
      <label for=${id}>${label}</label>
      <textarea id=${id} rows="5" .value=${live(text)} @input=${(event: Event) => memory.keep(id, valueOf(event))}></textarea>
    </div>
    <div><button class="small" aria-disabled=${text.trim() === ''} @click=${() => addLines(options, text)}>${t('Add these lines')}</button></div>`;
}

export function optionRows(panel: PanelContext, field: Binding<Field>, question: FieldSite): TemplateResult {
  const options = field.at('options');
  const values = options.value?.map(({ value }) => value ?? '') ?? [];
  const isChecklist = kindOf(question.field) === 'checklist';
  const unnamed = (number: number) => (isChecklist ? t('Item {number}', { number }) : t('Option {number}', { number }));
  const render = (option: Binding<FieldOption>, number: number) => {
    const label = following(panel, option.at('label'), (text = '') => withOptionLabel(question, number - 1, text));
    // A one-line control would run the lines together.
    const paste = (event: ClipboardEvent) => {
      const text = event.clipboardData?.getData('text/plain') ?? '';
      if (labelsIn(text).length < 2) return;
      event.preventDefault();
      addLines(options, text, option.value);
    };
    return html`<div @paste=${paste}>${parsedField(label, KEPT_TEXT, {
      label: unnamed(number),
      quiet: true,
      placeholder: String(option.value?.value ?? ''),
    })}</div>`;
  };
  const create = (): FieldOption => {
    const label = valueFor(unnamed(values.length + 1), values.map(String));
    const numbers = values.filter((value) => typeof value === 'number');
    return { label, value: numbers.length > 0 ? Math.max(...numbers) + 1 : label };
  };
  const box = pasteBox(options, isChecklist ? t('Items, one on each line') : t('Options, one on each line'));
  return group(isChecklist ? t('Items to check') : t('Options'), undefined, [
    rows(options, {
      noun: isChecklist ? t('item ## follows “Add” and “Remove”') : t('option ## follows “Add” and “Remove”'),
      create,
      render,
    }),
    values.length === 0 ? box : section(t('Paste a list'), false, box),
  ]);
}
