// A checklist's answer to read: its score and its failures first, and the other items folded away.
import { html, nothing, type TemplateResult } from 'lit';
import type { JsonObject } from '../../expression/json.js';
import { ITEM_RESULT_NAMES } from '../../messages/en/controls.js';
import { t } from '../../messages/t.js';
import { type ChecklistAnswer, itemsOf, resultOf } from '../../workflow/fields/checklist.js';
import type { Field } from '../../workflow/fields/field.js';
import { scoreText } from './checklist-text.js';

export function renderChecklist(
  field: Field,
  answer: ChecklistAnswer,
  unfolded: boolean,
  renderFollowUps: (values: JsonObject) => unknown,
): TemplateResult {
  const items = itemsOf(field);
  const labels = new Map(items.map(({ item, label }) => [item, label]));
  const failures = answer.failures.map(
    ({ item, label, ...followUps }) => html`<li class="failure">
      <strong><span class="fail">${ITEM_RESULT_NAMES.fail}</span> ${labels.get(item) ?? label}</strong>${renderFollowUps(followUps)}
    </li>`,
  );
  const others = items.flatMap(({ item, label }) => {
    const result = resultOf(answer, item);
    if (result === 'fail') return [];
    return html`<div><dt>${label}</dt><dd>${result ? ITEM_RESULT_NAMES[result] : t('Not checked')}</dd></div>`;
  });
  const list = html`<dl class="results">${others}</dl>`;
  const summary = t('{count, plural, one {# item that did not fail} other {# items that did not fail}}', {
    count: others.length,
  });
  return html`<div class="stack tight">
    <strong>${scoreText(answer)}</strong>
    ${failures.length > 0 ? html`<ol class="entries stack">${failures}</ol>` : nothing}
    ${others.length === 0 ? nothing : unfolded ? list : html`<details><summary>${summary}</summary>${list}</details>`}
  </div>`;
}
