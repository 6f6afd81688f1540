// The part of the schedule's form that says when.
import { html, nothing, type TemplateResult } from 'lit';
import { dateOf, dayAt } from '../../engine/schedule/days.js';
import { windowsOf } from '../../engine/schedule/slots.js';
import { longestGap } from '../../engine/schedule/timing.js';
import { t } from '../../messages/t.js';
import { type Choice, type Editing, input, noteOn, select } from './controls.js';
import { type Entries, timingFaults, timingOf } from './entries.js';
import { dateWords, timingWords, WEEKDAYS, weekdayName } from './words.js';

const PREVIEWED = 3;

function weekdays(editing: Editing) {
  const { entries, faults, set } = editing;
  const toggle = (day: number) =>
    set({ weekdays: WEEKDAYS.filter((each) => entries.weekdays.includes(each) !== (each === day)) });
  return html`<fieldset aria-describedby="weekdays-note">
    <legend>${t('On ## which days')}</legend>
    <div class="days">${WEEKDAYS.map(
      (day) => html`<label class="choice">
        <input type="checkbox" .checked=${entries.weekdays.includes(day)} aria-invalid=${faults.weekdays ? 'true' : nothing} @change=${() => toggle(day)} />${weekdayName(day)}
      </label>`,
    )}</div>
    ${noteOn(editing, 'weekdays')}
  </fieldset>`;
}

function dayOfMonth(editing: Editing) {
  const { nth, day } = editing.entries;
  const nths: Choice[] = [
    ['1', t('The first ## weekday of a month')],
    ['2', t('The second ## weekday of a month')],
    ['3', t('The third ## weekday of a month')],
    ['4', t('The fourth ## weekday of a month')],
    ['-1', t('The last ## weekday of a month')],
  ];
  const days = Array.from(
    { length: 31 },
    (_, at): Choice => [String(at + 1), at === 30 ? t('31, or the last') : String(at + 1)],
  );
  const names = WEEKDAYS.map((weekday): Choice => [String(weekday), weekdayName(weekday)]);
  const short = Number(day) > 28 ? t('A shorter month has it on its last day.') : undefined;
  return html`<div class="pair">
    ${select(editing, 'nth', t('On ## which days'), [['day', t('A day of the month')], ...nths])}
    ${nth === 'day' ? select(editing, 'day', t('Day'), days, short) : select(editing, 'weekday', t('Weekday'), names)}
  </div>`;
}

export function timingFields(editing: Editing): TemplateResult {
  const { unit, every, timeZone } = editing.entries;
  const count = Number(every) || 1;
  const units: Choice[] = [
    ['day', t('{count, plural, one {day} other {days}}', { count })],
    ['week', t('{count, plural, one {week} other {weeks}}', { count })],
    ['month', t('{count, plural, one {month} other {months}}', { count })],
  ];
  const zones = [...new Set([timeZone, 'UTC', ...Intl.supportedValuesOf('timeZone')])].sort();
  return html`<div class="pair">${input(editing, 'every', t('Every ## before a number and a period, as in every 2 weeks'), { type: 'number' })}${select(editing, 'unit', t('Period ## days, weeks or months'), units)}</div>
    ${unit === 'week' ? weekdays(editing) : nothing} ${unit === 'month' ? dayOfMonth(editing) : nothing}
    <div class="pair">
      ${input(editing, 'time', t('At ## a time of day'), { type: 'time' })}
      ${select(
        editing,
        'timeZone',
        t('Time zone'),
        zones.map((zone): Choice => [zone, zone.replaceAll('_', ' ')]),
      )}
    </div>`;
}

export function limitFields(editing: Editing): TemplateResult {
  return html`<div class="pair">
      ${input(editing, 'from', t('First date'), { type: 'date' })}${input(editing, 'until', t('Last date'), { type: 'date' })}
    </div>
    ${input(editing, 'withinDays', t('Days to do it in'), { type: 'number', help: t('After that it counts as missed. With none, it is due until the next date.') })}`;
}

/** The timing in words, and its next few dates. A new schedule has the date that is open already. */
export function preview(entries: Entries, isNew: boolean): string {
  if (Object.keys(timingFaults(entries)).length > 0) return '';
  const timing = timingOf(entries);
  const now = Date.now();
  const dates: string[] = [];
  for (const { day, opensAt, closesAt } of windowsOf(timing, dayAt(timing.timeZone, now) - longestGap(timing))) {
    if ((isNew ? closesAt : opensAt) > now) dates.push(dateWords(dateOf(day)));
    if (dates.length === PREVIEWED) break;
  }
  return `${timingWords(timing)} ${dates.length > 0 ? t('Next: {when}.', { when: dates.join(' · ') }) : t('It has no dates left.')}`;
}
