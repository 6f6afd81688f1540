// A schedule and its occurrences in words.
import { formatter, wordsLocale } from '../../messages/language.js';
import { t, texts } from '../../messages/t.js';
import type { Occurrence, OccurrenceStatus, Plan, Repeat, Timing } from '../../protocol/schedules.js';
import { formatDate, formatList } from '../ui/format.js';

export const WEEKDAYS = [1, 2, 3, 4, 5, 6, 7] as const;

/** 1 January 2024 was a Monday. */
export const weekdayName = (weekday: number): string =>
  new Date(Date.UTC(2024, 0, weekday)).toLocaleDateString(wordsLocale(), { weekday: 'long', timeZone: 'UTC' });

function repeatWords(repeat: Repeat): string {
  const { every } = repeat;
  if (repeat.unit === 'day') return t('{every, plural, =1 {Every day} other {Every # days}}', { every });
  if (repeat.unit === 'week') {
    const days = formatList(WEEKDAYS.filter((day) => repeat.weekdays.includes(day)).map(weekdayName));
    return t('{every, plural, =1 {Every {days}} other {Every # weeks on {days}}}', { every, days });
  }
  if ('nth' in repeat) {
    return t(
      '{every, plural, =1 {Every month} other {Every # months}} on the {nth, select, 1 {first} 2 {second} 3 {third} 4 {fourth} other {last}} {weekday}',
      { every, nth: repeat.nth, weekday: weekdayName(repeat.weekday) },
    );
  }
  return t(
    '{every, plural, =1 {Every month} other {Every # months}} on {day, select, 31 {the last day} other {day {day}}}',
    { every, day: repeat.day },
  );
}

/** "Every Monday at 07:00 (Europe/Oslo)." */
export function timingWords({ repeat, time, timeZone, until }: Timing): string {
  const values = { repeat: repeatWords(repeat), time, zone: timeZone.replaceAll('_', ' ') };
  return until === undefined
    ? t('{repeat} at {time} ({zone}). ## repeat is as in “Every Monday”', values)
    : t('{repeat} at {time} ({zone}), until {date}.', { ...values, date: formatDate(until) });
}

export function whoWords({ automatic, for: { person, groups = [], column } = {} }: Plan): string {
  if (automatic) return t('It starts by itself.');
  const names = formatList([person ?? [], groups].flat(), 'or');
  if (column === undefined) return names === '' ? t('For anyone.') : t('For {names}.', { names });
  return names === '' ? t('For whoever each row names.') : t('For whoever each row names, or {names}.', { names });
}

const DATE = { weekday: 'short', day: 'numeric', month: 'short', year: 'numeric', timeZone: 'UTC' } as const;

/** "Mon, 4 Jan 2027". */
export const dateWords = (date: string): string =>
  formatter('scheduled-date', (locale) => new Intl.DateTimeFormat(locale, DATE)).format(new Date(date));

export const nameAndDate = (name: string, date: string): string => t('{name}, {date}', { name, date: dateWords(date) });

export const titleOf = ({ label, scheduleName }: Occurrence): string => label ?? scheduleName;

/** In the order of their tabs. */
export const STATUS_NAMES = texts<OccurrenceStatus>({
  due: 'Due ## scheduled work that can be done now',
  missed: 'Missed',
  done: 'Done',
  late: 'Done late',
  upcoming: 'Upcoming',
  'called-off': 'Called off',
  unknown: 'Not known here',
});

/** What a schedule's screens show changes with these. */
export const SCHEDULE_TOPICS = ['editions', 'occurrences', 'instances', 'workflows'] as const;
