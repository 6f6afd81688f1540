// The fields that ask nothing: a section's heading, a note, and a calculated value.
import { html, nothing, type TemplateResult } from 'lit';
import { fillTemplate } from '../../../expression/index.js';
import { t } from '../../../messages/t.js';
import { hasText } from '../../../workflow/optional.js';
import '../markdown.js';
import { describedBy, type FieldView, frame } from './frame.js';

function help({ field: { description } }: FieldView) {
  return hasText(description) ? html`<p class="help">${description}</p>` : nothing;
}

export function sectionControl(view: FieldView): TemplateResult {
  const { field, path } = view;
  if (!hasText(field.label) && !hasText(field.description)) return html``;
  const heading = path === field.name ? html`<h2>${field.label}</h2>` : html`<h3>${field.label}</h3>`;
  return html`<div class="form-section">${hasText(field.label) ? heading : nothing}${help(view)}</div>`;
}

export function noteControl(view: FieldView): TemplateResult {
  const { label, body } = view.field;
  const filled = fillTemplate(body, view.roots());
  return html`<div class="note" role="note">
    ${hasText(label) ? html`<p class="label">${label}</p>` : nothing}
    ${hasText(body) ? html`<ab-markdown .text=${filled?.text ?? body} .holes=${filled?.holes}></ab-markdown>` : nothing}
    ${help(view)}
  </div>`;
}

/** A hidden one is drawn only to say what is wrong with it. */
export function calculatedControl(view: FieldView, text: string): TemplateResult {
  if (view.field.hidden && !view.problem) return html``;
  return frame(
    { ...view, required: false },
    html`<output id=${view.id} class=${text ? 'calculated' : 'muted'} tabindex="-1" dir="auto"
      aria-describedby=${describedBy(view)}>${text || t('No result yet')}</output>`,
  );
}
