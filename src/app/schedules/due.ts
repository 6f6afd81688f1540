// The inbox's part for schedules: a few rows of each date that is due, and a count of what was missed.
import { html, nothing, type TemplateResult } from 'lit';
import { repeat } from 'lit/directives/repeat.js';
import { t } from '../../messages/t.js';
import { word } from '../../messages/word.js';
import type { Due } from '../../protocol/schedules.js';
import { paths, type Query } from '../paths.js';
import { formatDateTime } from '../ui/format.js';
import { banner } from '../ui/marks.js';
import './occurrence-list.js';
import { nameAndDate } from './words.js';

function renderDate(due: Due['dates'][number], narrowing: Query) {
  const { scheduleId, scheduleName, date, closesAt, counts, items } = due;
  const heading = nameAndDate(scheduleName, date);
  const total = counts.due + counts.done;
  const when = formatDateTime(closesAt);
  const all = paths.schedule(scheduleId, { ...narrowing, from: date, to: date, status: 'due' });
  return html`<section class="stack tight">
    <div>
      <h2>${heading}</h2>
      <p class="small muted">
        ${total > 1 ? t('{due, number} of {total, number} to do by {when}', { due: counts.due, total, when }) : t('To do by {when}', { when })}
      </p>
    </div>
    <ab-occurrence-list .heading=${heading} .occurrences=${items}></ab-occurrence-list>
    ${counts.due > items.length ? html`<a class="button" href=${all}>${t('See all {count, number}', { count: counts.due })}<span class="visually-hidden">: ${heading}</span></a>` : nothing}
  </section>`;
}

function renderMissed({ scheduleId, scheduleName, count, from, to }: Due['missed'][number], narrowing: Query) {
  const which = paths.schedule(scheduleId, { ...narrowing, from, to, status: 'missed' });
  return banner(
    'warning',
    t('{name}: {count, plural, one {# was} other {# were}} missed in the last five weeks.', {
      name: scheduleName,
      count,
    }),
    html`<a class="button small" href=${which}>${t('See which')}<span class="visually-hidden">: ${scheduleName}</span></a>`,
  );
}

/** `narrowing` takes the inbox's view and search along to the whole list. */
export function renderDue({ dates, missed, problems }: Due, narrowing: Query): TemplateResult {
  return html`${problems.map((problem) => banner('warning', word(problem)))}
    ${missed.map((each) => renderMissed(each, narrowing))}
    ${repeat(
      dates,
      ({ scheduleId, date }) => `${scheduleId} ${date}`,
      (date) => renderDate(date, narrowing),
    )}`;
}
