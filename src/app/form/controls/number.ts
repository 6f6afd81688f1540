import { html, nothing, type TemplateResult } from 'lit';
import { live } from 'lit/directives/live.js';
import type { Json } from '../../../expression/json.js';
import { t } from '../../../messages/t.js';
import { readNumber, writeNumber } from '../read-number.js';
import { describedBy, type FieldView, frame, invalid, suggestions, typedIn } from './frame.js';

export function numberText(value: Json | undefined): string {
  if (typeof value === 'number') return writeNumber(value);
  return typeof value === 'string' ? value : '';
}

/** A phone's number pad may have no minus key. */
export function signButton(view: FieldView, value: Json | undefined, set: (value: Json) => void) {
  if (view.readonly) return nothing;
  const text = numberText(value).trim();
  const flipped = text.startsWith('-') ? text.slice(1) : `-${text}`;
  return html`<button type="button" class="icon-only touch-only" @pointerdown=${(event: Event) => event.preventDefault()}
    @click=${() => set(typeof value === 'number' ? -value : flipped)}>
    <span aria-hidden="true">±</span><span class="visually-hidden">${t('Change the sign')}</span>
  </button>`;
}

/** A text input, because `type="number"` drops a comma that it does not expect and so reads 1,5 as 15. */
export function numberControl(view: FieldView): TemplateResult {
  const { id, field, value } = view;
  const reading = typeof value === 'string' ? readNumber(value) : undefined;
  const readings = reading && 'fault' in reading ? (reading.readings ?? []) : [];
  return frame(
    view,
    html`<div class="line">
        <input id=${id} class="short" type="text" inputmode=${field.integer ? 'numeric' : 'decimal'} autocomplete="off"
          .value=${live(numberText(value))} ?readonly=${view.readonly}
          aria-required=${view.required} aria-invalid=${invalid(view)} aria-describedby=${describedBy(view, 'note')}
          @input=${(event: Event) => view.set(typedIn(event))}>
        <span class="muted" id="${id}-note">${field.unit}</span>
        ${Number(field.min ?? -1) < 0 ? signButton(view, value, view.set) : nothing}
      </div>
      ${suggestions(
        view,
        readings.map((number) => ({ text: writeNumber(number), value: number })),
      )}`,
  );
}
