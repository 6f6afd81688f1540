// Where an instance stands as a whole, on its page and in its report.
import { html, nothing, type TemplateResult } from 'lit';
import { RECORD_WORDS } from '../../messages/en/record.js';
import { t } from '../../messages/t.js';
import { word } from '../../messages/word.js';
import type { InstanceDetail, InstanceSummary } from '../../protocol/instances.js';
import { answerText } from '../form/answer-text.js';
import { formatDateTime, formatList } from '../ui/format.js';
import { badge, banner, endMark, notConfirmedBadge, statusBadge, stoppedBadge } from '../ui/marks.js';
import type { InstanceView } from './view.js';

/** Answers given on a copy that home has yet to take, sent or not. */
export function pendingAnswers({ attention }: InstanceSummary): number {
  return attention.unsent + attention.unconfirmed;
}

export function statusMarks(instance: InstanceSummary): TemplateResult {
  const { status, good, stopped } = instance;
  return html`${stopped ? stoppedBadge() : nothing} ${stopped && status === 'waiting' ? nothing : statusBadge(status, good)}
    ${instance.home || instance.team ? nothing : badge(t('Copy ## a noun'), 'neutral', 'copy')}
    ${pendingAnswers(instance) > 0 ? notConfirmedBadge() : nothing}`;
}

/** A row for a `dl.facts`, if the instance has been moved. */
export function earlierVersions({ earlierVersions: versions }: InstanceDetail): TemplateResult | typeof nothing {
  if (versions.length === 0) return nothing;
  const names = versions.map(({ workflow }) => RECORD_WORDS.version(workflow.version));
  return html`<dt>${RECORD_WORDS.earlierVersions}</dt><dd>${formatList(names, 'none')}</dd>`;
}

/** Clocks that are set by hand differ by this much without anything being wrong. */
const CLOCK_SLACK = 10 * 60_000;

/** Time never runs backward in an instance, so one wrong clock holds up its timers until that time has really come. */
export function clockCaution({ status, updatedAt, home }: InstanceSummary): TemplateResult | typeof nothing {
  if (status !== 'waiting' || updatedAt <= Date.now() + CLOCK_SLACK) return nothing;
  const wayOut = home
    ? t(
        'If it is right, waits and deadlines here will run late. End each wait or close each deadline from its menu when its time has come.',
      )
    : t('If it is right, tell whoever has the device in charge.');
  return banner(
    'warning',
    html`<strong>${t('This instance’s time is ahead of this device’s clock.')}</strong> ${t('Its last change is dated {changed}, and this device says {now}. Check this device’s date and time.', { changed: formatDateTime(updatedAt), now: formatDateTime(Date.now()) })} ${wayOut}`,
  );
}

/** An end that is only called "End", in one of the app's languages, says nothing of how it went. */
export const isPlainEnd = (name: string): boolean => /^(end|ende|fin|(ال)?نهاية)?$/i.test(name);

/** How it ended, once it has. */
export function ending(view: InstanceView): TemplateResult | typeof nothing {
  const { state, updatedAt } = view.detail;
  const when = formatDateTime(updatedAt);
  switch (state.status) {
    case 'waiting':
      return nothing;
    case 'failed':
      return banner(
        'danger',
        html`<strong>${t('It failed on {when}.', { when })}</strong> ${word(state.failureReason ?? '')}`,
      );
    case 'cancelled':
      return banner('neutral', t('It was cancelled on {when}.', { when }));
    default: {
      const end = view.nodes.get(state.endNodeId ?? '');
      const config = end?.type === 'end' ? end.config : undefined;

      const name = (end && !isPlainEnd(view.nameOf(end.id)) ? view.nameOf(end.id) : '') || answerText(config?.outcome);
      const words = html`${name ? html`<strong>${name}.</strong>` : nothing} ${t('It ended on {when}.', { when })}`;
      return banner(pendingAnswers(view.detail) > 0 ? 'info' : endMark(config?.good)[0], words);
    }
  }
}
