import { html, noChange, nothing, type TemplateResult } from 'lit';
import { live } from 'lit/directives/live.js';
import { t } from '../../../messages/t.js';
import { isTimeOfDay } from '../../../workflow/fields/dates.js';
import { localTime } from '../local-time.js';
import { UNFINISHED } from './date.js';
import { describedBy, type FieldView, fieldButton, frame, invalid } from './frame.js';

export function timeControl(view: FieldView): TemplateResult {
  const { min, max } = view.field;
  const stored = typeof view.value === 'string' ? view.value : '';

  function take(event: Event): void {
    const { value, validity } = event.target as HTMLInputElement;
    const typed = validity.badInput ? UNFINISHED : value;
    if (typed !== stored && !view.readonly) view.set(typed);
  }

  return frame(
    view,
    html`<div class="line">
      <input id=${view.id} class="short" type="time" min=${isTimeOfDay(min) ? min : nothing} max=${isTimeOfDay(max) ? max : nothing}
        .value=${stored === UNFINISHED ? noChange : live(stored)} ?data-blank=${!stored} ?readonly=${view.readonly}
        aria-required=${view.required} aria-invalid=${invalid(view)} aria-describedby=${describedBy(view)}
        @input=${take} @keyup=${take} @blur=${take}>
      ${fieldButton(view, t('Now'), () => view.set(localTime(Date.now()).slice(11, 16)))}
    </div>`,
  );
}
