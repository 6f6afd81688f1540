import { html, noChange, nothing, type TemplateResult } from 'lit';
import { live } from 'lit/directives/live.js';
import { t } from '../../../messages/t.js';
import { faultOf } from '../../../workflow/fields/check-value.js';
import { readMoment } from '../../../workflow/fields/dates.js';
import { foreignZone, localTime, wallClock, withOffset } from '../local-time.js';
import { describedBy, type FieldView, fieldButton, frame, invalid, suggestions } from './frame.js';

type MomentKind = 'date' | 'datetime';

/** The browser gives a half-typed date as blank. This is no date, so it is questioned and not dropped. */
export const UNFINISHED = 'unfinished';

/** The picker knows only this device's clock. */
function bound(limit: unknown): string | undefined {
  const instant = readMoment('datetime', limit)?.instant;
  if (instant !== undefined) return wallClock(localTime(instant));
  return typeof limit === 'string' ? wallClock(limit) : undefined;
}

/** What a year of two digits could mean, within the field's limits. */
function fullYears({ field }: FieldView, kind: MomentKind, stored: string) {
  if (!stored.startsWith('00')) return [];
  return ['20', '19']
    .map((century) => century + wallClock(stored).slice(2))
    .map((date) => ({ text: date.slice(0, 4), value: kind === 'datetime' ? withOffset(date) : date }))
    .filter(({ value }) => !faultOf(field, kind, value));
}

export function dateControl(view: FieldView, kind: MomentKind): TemplateResult {
  const { id, field } = view;
  const hasTime = kind === 'datetime';
  const stored = typeof view.value === 'string' ? view.value : '';
  const now = () => localTime(Date.now()).slice(0, hasTime ? undefined : 10);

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
        .value=${stored === UNFINISHED ? noChange : live(wallClock(stored))} ?data-blank=${!stored} ?readonly=${view.readonly}
        aria-required=${view.required} aria-invalid=${invalid(view)} aria-describedby=${describedBy(view, 'note')}
        @input=${take} @keyup=${take} @blur=${take}>
      <span class="muted small" id="${id}-note">${foreignZone(stored)}</span>
      ${fieldButton(view, hasTime ? t('Now') : t('Today'), () => view.set(now()))}
    </div>
    ${suggestions(view, view.problem ? fullYears(view, kind, stored) : [])}`,
  );
}
