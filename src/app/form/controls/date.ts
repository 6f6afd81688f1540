import { html, noChange, nothing, type TemplateResult } from 'lit';
import { live } from 'lit/directives/live.js';
import { kindOf } from '../../../workflow/fields/field.js';
import { foreignZone, localNow, wallClock, withOffset } from '../local-time.js';
import { describedBy, type FieldView, fieldButton, frame, invalid } from './frame.js';

/** The browser gives a half-typed date as blank. This is no date, so it is questioned and not dropped. */
const UNFINISHED = 'unfinished';

export function dateControl(view: FieldView): TemplateResult {
  const { id, field } = view;
  const hasTime = kindOf(field) === 'datetime';
  const stored = typeof view.value === 'string' ? view.value : '';
  const bound = (limit: unknown) => (typeof limit === 'string' ? wallClock(limit) : undefined);

  function take(event: Event): void {
    const { value, validity } = event.target as HTMLInputElement;
    const typed = validity.badInput ? UNFINISHED : value;
    if (typed !== wallClock(stored) && !view.readonly) view.set(hasTime && value ? withOffset(value) : typed);
  }

  return frame(
    view,
    html`<div class="line">
      <input id=${id} class="moment" type=${hasTime ? 'datetime-local' : 'date'}
        min=${bound(field.min) ?? nothing} max=${bound(field.max) ?? (hasTime ? '9999-12-31T23:59' : '9999-12-31')}
        .value=${stored === UNFINISHED ? noChange : live(wallClock(stored))} ?readonly=${view.readonly}
        aria-required=${view.required} aria-invalid=${invalid(view)} aria-describedby=${describedBy(view, 'note')}
        @input=${take} @keyup=${take} @blur=${take}>
      <span class="muted small" id="${id}-note">${foreignZone(stored)}</span>
      ${fieldButton(view, hasTime ? 'Now' : 'Today', () => view.set(hasTime ? localNow() : localNow().slice(0, 10)))}
    </div>`,
  );
}
