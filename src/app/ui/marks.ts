import { html, nothing, type TemplateResult } from 'lit';
import type { Status } from '../../engine/state.js';
import { type IconName, icon } from './icons.js';

export type Tone = 'neutral' | 'accent' | 'info' | 'success' | 'warning' | 'danger';

export function badge(label: string, tone: Tone = 'neutral', symbol?: IconName): TemplateResult {
  return html`<span class="badge ${tone}">${symbol ? icon(symbol) : nothing}${label}</span>`;
}

const STATUSES: Record<Status, [string, Tone, IconName]> = {
  waiting: ['Running', 'accent', 'play'],
  completed: ['Completed', 'success', 'check'],
  failed: ['Failed', 'danger', 'alert'],
  cancelled: ['Cancelled', 'neutral', 'cancelled'],
};

export const statusBadge = (status: Status): TemplateResult => badge(...STATUSES[status]);

/** Marks whatever rests on answers that the home device has yet to take. */
export const notConfirmedBadge = (): TemplateResult => badge('Not confirmed', 'info', 'device');

const BANNER_ICONS: Record<Tone, IconName> = {
  neutral: 'info',
  accent: 'info',
  info: 'info',
  success: 'done',
  warning: 'alert',
  danger: 'alert',
};

/** A message in the flow of a page. A `danger` one is read out when it appears. */
export function banner(tone: Tone, content: unknown, actions?: TemplateResult): TemplateResult {
  return html`<div class="banner ${tone}" role=${tone === 'danger' ? 'alert' : nothing}>
    ${icon(BANNER_ICONS[tone])}
    <div class="grow">${content}</div>
    ${actions ? html`<div class="row no-print">${actions}</div>` : nothing}
  </div>`;
}
