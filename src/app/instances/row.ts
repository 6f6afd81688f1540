import { html, nothing, type TemplateResult } from 'lit';
import { BUTTON_WORDS } from '../../messages/en/buttons.js';
import { t } from '../../messages/t.js';
import type { InstanceSummary } from '../../protocol/instances.js';
import { statusMarks } from '../instance/standing.js';
import { paths, type Query } from '../paths.js';
import { formatList, timeAgo } from '../ui/format.js';
import { badge } from '../ui/marks.js';
import { titleText } from '../ui/title.js';

export function position({ status, steps, openTasks }: InstanceSummary): string {
  if (steps.length === 0) return '';
  if (status !== 'waiting') return formatList(steps);
  return openTasks > steps.length
    ? t('Waiting for: {list} ({openTasks, plural, one {# open task} other {# open tasks}})', {
        list: formatList(steps, 'none'),
        openTasks,
      })
    : t('Waiting for: {list}', { list: formatList(steps, 'none') });
}

function concerns({ attention: { incidents, held, setAside, unsent, latePresses } }: InstanceSummary): TemplateResult {
  return html`${latePresses > 0 ? badge(BUTTON_WORDS.lateCount(latePresses), 'danger', 'alert') : nothing}
    ${incidents > 0 ? badge(t('{count, plural, one {# problem} other {# problems}}', { count: incidents }), 'danger', 'alert') : nothing}
    ${held > 0 ? badge(t('Deadline passed'), 'warning', 'lock') : nothing}
    ${setAside > 0 ? badge(t('{setAside, plural, one {# answer} other {# answers}} set aside', { setAside }), 'warning', 'undo') : nothing}
    ${unsent > 0 ? badge(t('To send'), 'info', 'send') : nothing}`;
}

/** A link named by the instance's title alone. `lead` goes before it, and `values` under it. */
export function instanceRow(
  instance: InstanceSummary,
  at: number,
  query: Query,
  lead: unknown,
  awaitsPermission = false,
  values: unknown = nothing,
): TemplateResult {
  const { id, title, attention, createdAt } = instance;
  const isGrave = attention.incidents + attention.latePresses + attention.stopped > 0;
  const tone = isGrave ? 'danger' : attention.held > 0 || awaitsPermission ? 'warning' : nothing;
  const where = position(instance);
  return html`<li class=${tone}>
    ${lead}
    <div class="grow">
      <div>
        <a class="cover" href=${paths.instance(id, query)} aria-describedby="marks-${at}">${titleText(title)}</a>
        <p class="small muted">${where ? t('{where} · started', { where }) : t('Started')} ${timeAgo(createdAt)}</p>
        ${values}
      </div>
      <div class="row badges" id="marks-${at}">
        ${awaitsPermission ? badge(t('Waiting for permission to send'), 'warning', 'globe') : nothing}
        ${concerns(instance)} ${statusMarks(instance)}
      </div>
    </div>
  </li>`;
}
