import { html, nothing, type TemplateResult } from 'lit';
import type { Status } from '../../engine/state.js';
import { t } from '../../messages/t.js';
import type { Optional } from '../../workflow/optional.js';
import { icon, type IconName } from './icons.js';

export type Tone = 'neutral' | 'accent' | 'info' | 'success' | 'warning' | 'danger';

export function badge(label: string, tone: Tone = 'neutral', symbol?: IconName): TemplateResult {
  return html`<span class="badge ${tone}">${symbol ? icon(symbol) : nothing}${label}</span>`;
}

const statuses = (): Record<Status, [string, Tone, IconName]> => ({
  waiting: [t('Running'), 'accent', 'play'],
  completed: [t('Completed'), 'neutral', 'flag'],
  failed: [t('Failed'), 'danger', 'alert'],
  cancelled: [t('Cancelled'), 'neutral', 'cancelled'],
});

/** An end is green with a tick only if its author calls it good (`config.good`). */
export function endMark(good: Optional<boolean>): readonly [Tone, IconName] {
  if (good === true) return ['success', 'check'];
  return good === false ? ['warning', 'close'] : ['neutral', 'flag'];
}

/** `good` is what the end of a completed instance says of itself. */
export function statusBadge(status: Status, good?: Optional<boolean>): TemplateResult {
  const [label, ...mark] = statuses()[status];
  return badge(label, ...(status === 'completed' ? endMark(good) : mark));
}

/** Marks whatever rests on answers that the home device has yet to take. */
export const notConfirmedBadge = (): TemplateResult => badge(t('Not confirmed'), 'info', 'device');

/** Marks an instance whose work a button has stopped, and its tasks. */
export const stoppedBadge = (): TemplateResult => badge(t('Stopped'), 'danger', 'cancelled');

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
