// A range of dates, as the list of instances, the CSV and the summary take it. Days are those of this device.
import { html, type TemplateResult } from 'lit';
import { addDays, isDate } from '../../engine/schedule/days.js';
import { t } from '../../messages/t.js';
import type { InstanceQuery } from '../../protocol/instances.js';
import type { Query } from '../paths.js';

/** Both dates are included. One that is absent leaves that end open. */
export type Range = { readonly from?: string | undefined; readonly to?: string | undefined };

export const readRange = ({ from = '', to = '' }: Query): Range => ({
  from: isDate(from) ? from : undefined,
  to: isDate(to) ? to : undefined,
});

const midnightOf = (date: string) => new Date(`${date}T00:00`).getTime();

export const startedIn = ({ from, to }: Range): Pick<InstanceQuery, 'startedFrom' | 'startedBefore'> => ({
  startedFrom: from === undefined ? undefined : midnightOf(from),
  startedBefore: to === undefined ? undefined : midnightOf(addDays(to, 1)),
});

export const rangeFault = ({ from, to }: Range): string | undefined =>
  from !== undefined && to !== undefined && from > to
    ? t('The first date is after the last. Change one of them.')
    : undefined;

/** Two fields. A year that is still being typed changes nothing. */
export function rangeFields(range: Range, set: (change: Range) => void): TemplateResult {
  const field = (label: string, key: keyof Range) => {
    const change = ({ target: { value, validity } }: Event & { target: HTMLInputElement }) => {
      if (isDate(value) || (value === '' && !validity.badInput)) set({ [key]: value || undefined });
    };
    return html`<label class="field small grow">${label}<input type="date" .value=${range[key] ?? ''} ?data-blank=${!range[key]} @change=${change} /></label>`;
  };
  return html`<div class="row">${field(t('From ## a range of dates'), 'from')}${field(t('To ## a range of dates'), 'to')}</div>`;
}
