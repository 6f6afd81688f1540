// The parts of a summary. One that has nothing to show is left out.
import { html, nothing } from 'lit';
import { t } from '../../messages/t.js';
import type { OccurrenceStatus, ScheduleDate } from '../../protocol/schedules.js';
import { isPlainEnd } from '../instance/standing.js';
import { statuses } from '../instances/filter.js';
import { STATUS_NAMES } from '../schedules/words.js';
import { formatDate, formatList, formatNumber } from '../ui/format.js';
import { endMark, type Tone } from '../ui/marks.js';
import { chart, type Row } from './chart.js';
import { localDate } from './periods.js';
import type { Summary } from './read-summary.js';
import type { Scores } from './tally.js';
import { datesWords, scoreWords } from './words.js';

const MOST_FAILING = 10;

const TONES = [
  ['done', 'success'],
  ['late', 'warning'],
  ['missed', 'danger'],
  ['due', 'neutral'],
  ['called-off', 'info'],
  ['unknown', 'accent'],
] as const satisfies readonly (readonly [OccurrenceStatus, Tone])[];

const sumOf = <T>(items: Iterable<T>, size: (item: T) => number) =>
  [...items].reduce((sum, item) => sum + size(item), 0);

const countIn = (dates: readonly ScheduleDate[], status: OccurrenceStatus) =>
  sumOf(dates, ({ counts }) => counts[status]);

const averageOf = (scores: readonly Scores[]) => sumOf(scores, ({ sum }) => sum) / sumOf(scores, ({ count }) => count);

const statusesIn = (scheduled: readonly ScheduleDate[]) =>
  TONES.filter(([status]) => status === 'done' || status === 'missed' || countIn(scheduled, status) > 0);

export function figures({ scheduled, tally, failing, overdue }: Summary) {
  const figure = (name: string, value: string) =>
    html`<div class="card"><dt class="small muted">${name}</dt><dd>${value}</dd></div>`;
  const count = (name: string, value: number) => figure(name, formatNumber(value));
  return html`<dl class="figures">
    ${scheduled.length > 0 ? statusesIn(scheduled).map(([status]) => count(STATUS_NAMES[status], countIn(scheduled, status))) : count(t('Started'), tally.instances.size)}
    ${[...tally.scores].map(([unit, periods]) => figure(t('Average score'), scoreWords(averageOf([...periods.values()]), unit)))}
    ${
      tally.items.size > 0
        ? count(
            t('Failures'),
            sumOf(failing, ({ failed }) => failed),
          )
        : nothing
    }
    ${count(
      t('Overdue actions'),
      sumOf(overdue, ({ count }) => count),
    )}
  </dl>`;
}

export function doneAndMissed({ scheduled, periods }: Summary) {
  const shown = statusesIn(scheduled);
  const rows = periods.flatMap((period): Row[] => {
    const dates = scheduled.filter(({ date }) => date >= period.from && date <= period.to);
    const bar = shown.map(([status, tone]) => [countIn(dates, status), tone] as const);
    const cells = bar.map(([count]) => formatNumber(count));
    return bar.some(([count]) => count > 0) ? [{ label: datesWords(period), cells, bar }] : [];
  });
  if (rows.length === 0) return nothing;
  const columns = shown.map(([status, tone]) => [STATUS_NAMES[status], tone] as const);
  return chart({ title: t('Done and missed'), of: t('Scheduled for'), columns, rows });
}

export function scoresOverTime({ tally, periods }: Summary) {
  return [...tally.scores].map(([unit, byPeriod]) => {
    const [first, last] = [
      periods.findIndex((each) => byPeriod.has(each)),
      periods.findLastIndex((each) => byPeriod.has(each)),
    ];
    const rows = periods.slice(first, last + 1).map((period): Row => {
      const scores = byPeriod.get(period);
      if (!scores) return { label: datesWords(period), cells: ['–', '–', formatNumber(0)], bar: [] };
      const average = averageOf([scores]);
      const cells = [scoreWords(average, unit), scoreWords(scores.lowest, unit), formatNumber(scores.count)];
      return { label: datesWords(period), cells, bar: [[average, 'accent']] };
    });
    return chart({
      title: tally.scores.size > 1 && unit ? t('Scores over time ({unit})', { unit }) : t('Scores over time'),
      of: t('Started'),
      columns: [[t('Average')], [t('Lowest')], [t('Forms ## how many were filled in')]],
      rows,
      full: unit === '%' ? 100 : undefined,
    });
  });
}

export function failingMost({ failing }: Summary) {
  if (failing.length === 0) return nothing;
  const others = failing.length - MOST_FAILING;
  return chart({
    title: t('Items that fail most'),
    note:
      others > 0
        ? t('{others, plural, one {# more item has} other {# more items have}} failed.', { others })
        : undefined,
    of: t('Item'),
    columns: [[t('Failures')], [t('Times checked')]],
    rows: failing.slice(0, MOST_FAILING).map(({ label, failed, checked }) => ({
      label,
      cells: [formatNumber(failed), formatNumber(checked)],
      bar: [[failed, 'danger']],
    })),
  });
}

export function overdueByPerson({ overdue }: Summary) {
  if (overdue.length === 0) return nothing;
  return chart({
    title: t('Overdue actions by person'),
    note: t('Tasks that are open and past their date now, also those from before these dates.'),
    of: t('Person'),
    columns: [[t('Overdue')], [t('Oldest was due')]],
    rows: overdue.map(({ names, count, since }) => ({
      label: names.length > 0 ? formatList(names, 'or') : t('For anyone'),
      // A task that is due on a date is due until that day's very end.
      cells: [formatNumber(count), formatDate(localDate(since - 1))],
      bar: [[count, 'danger']],
    })),
  });
}

export function endings({ tally }: Summary) {
  if (tally.endings.size === 0) return nothing;
  const names = new Map(statuses());
  const rows = [...tally.endings.values()]
    .sort((a, b) => b.count - a.count)
    .map(
      ({ status, name = '', good, count }): Row => ({
        label: isPlainEnd(name) ? names.get(status) : name,
        cells: [formatNumber(count)],
        bar: [[count, endMark(good)[0]]],
      }),
    );
  return chart({ title: t('How they stand'), of: t('Result'), columns: [[t('Instances')]], rows });
}
