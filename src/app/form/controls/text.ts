import { html, nothing, type TemplateResult } from 'lit';
import { live } from 'lit/directives/live.js';
import { isList, type Json } from '../../../expression/json.js';
import { charactersOf } from '../../../expression/unicode.js';
import { t } from '../../../messages/t.js';
import { readLines } from '../read-value.js';
import { describedBy, type FieldView, frame, invalid, typedIn } from './frame.js';

function textOf(value: Json): string {
  if (value === null) return '';
  return typeof value === 'string' ? value : JSON.stringify(value, null, 2);
}

/** Counts, where `maxlength` would cut a pasted text short without a word. */
function counter({ id, field: { maxLength }, value }: FieldView) {
  if (typeof maxLength !== 'number') return html`<span id="${id}-note" hidden></span>`;
  return html`<p class="help count" id="${id}-note">${t('{count} of {maxLength} characters', { count: charactersOf(textOf(value)).length, maxLength })}</p>`;
}

export function textControl(view: FieldView): TemplateResult {
  return frame(
    view,
    html`<input id=${view.id} type="text" dir="auto" autocomplete="off" .value=${live(textOf(view.value).replaceAll(/\r?\n/g, ' '))} ?readonly=${view.readonly}
        aria-required=${view.required} aria-invalid=${invalid(view)} aria-describedby=${describedBy(view, 'note')}
        @input=${(event: Event) => view.set(typedIn(event))}>
      ${counter(view)}`,
  );
}

export const longTextControl = (view: FieldView) => areaControl(view, false);
export const codeControl = (view: FieldView) => areaControl(view, true);

/** The count shows at once if several entries were typed on one line. */
export function linesControl(view: FieldView): TemplateResult {
  const value = isList(view.value) ? view.value.map(textOf).join('\n') : view.value;
  const lines = readLines(value);
  const count =
    isList(lines) && lines.length > 0
      ? t('{count, plural, one {# entry} other {# entries}}', { count: lines.length })
      : t('One on each line');
  return areaControl({ ...view, value }, false, html`<p class="help count" id="${view.id}-note">${count}</p>`, 6);
}

function areaControl(view: FieldView, isCode: boolean, note = counter(view), rows = 3): TemplateResult {
  return frame(
    view,
    html`<textarea id=${view.id} rows=${rows} class=${isCode ? 'code' : ''} dir=${isCode ? 'ltr' : 'auto'} spellcheck=${!isCode}
        autocapitalize=${isCode ? 'off' : nothing} placeholder=${isCode ? '{ "key": "value" }' : nothing}
        .value=${live(textOf(view.value))} ?readonly=${view.readonly}
        aria-required=${view.required} aria-invalid=${invalid(view)} aria-describedby=${describedBy(view, 'note')}
        @input=${(event: Event) => view.set(typedIn(event))}></textarea>
      ${note}`,
  );
}
