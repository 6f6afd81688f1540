// What the schedule's form holds, as it was typed, and the plan that it stands for.
import { dateOf, dayAt, isDate, isTimeZone, weekdayOf } from '../../engine/schedule/days.js';
import { t } from '../../messages/t.js';
import type { Plan, Repeat, Responsible, Timing } from '../../protocol/schedules.js';
import { groupsIn } from '../preferences/typed-names.js';

export interface Entries {
  readonly name: string;
  readonly unit: Repeat['unit'];
  readonly every: string;
  readonly weekdays: readonly number[];
  /** `day` for a day of the month, or else the `nth` of `weekday`. */
  readonly nth: string;
  readonly day: string;
  readonly weekday: string;
  readonly time: string;
  readonly timeZone: string;
  readonly from: string;
  readonly until: string;
  readonly withinDays: string;
  readonly listId: string;
  readonly who: 'anyone' | 'named' | 'column' | 'automatic';
  readonly person: string;
  readonly groups: string;
  readonly column: string;
}

export type Faults = Partial<Record<keyof Entries, string>>;

/** Weekly from today, so that a new schedule has something to show at once. */
export function newEntries(name: string): Entries {
  const { timeZone } = new Intl.DateTimeFormat().resolvedOptions();
  const today = dayAt(timeZone, Date.now());
  const repeat = { unit: 'week', every: 1, weekdays: [weekdayOf(today)] } as const;
  return entriesOf({ name, timing: { repeat, time: '07:00', timeZone, from: dateOf(today) } });
}

export function entriesOf({ name, timing, listId, for: who, automatic }: Omit<Plan, 'workflowId'>): Entries {
  const { repeat, time, timeZone, from, until = '', withinDays } = timing;
  const { person = '', groups = [], column = '' } = who ?? {};
  const named = person !== '' || groups.length > 0 ? 'named' : 'anyone';
  return {
    name,
    unit: repeat.unit,
    every: String(repeat.every),
    weekdays: repeat.unit === 'week' ? repeat.weekdays : [1],
    nth: 'nth' in repeat ? String(repeat.nth) : 'day',
    day: String('day' in repeat ? repeat.day : 1),
    weekday: String('nth' in repeat ? repeat.weekday : 1),
    time,
    timeZone,
    from,
    until,
    withinDays: String(withinDays ?? ''),
    listId: listId ?? '',
    who: automatic ? 'automatic' : column === '' ? named : 'column',
    person,
    groups: groups.join(', '),
    column,
  };
}

const isWhole = (text: string, most: number) => /^\d+$/.test(text) && Number(text) >= 1 && Number(text) <= most;

export function timingFaults({ every, unit, weekdays, time, timeZone, from, until, withinDays }: Entries): Faults {
  return {
    ...(!isWhole(every, 365) && { every: t('Enter a whole number from 1 to 365.') }),
    ...(unit === 'week' && weekdays.length === 0 && { weekdays: t('Choose at least one day.') }),
    ...(time === '' && { time: t('Enter a time of day.') }),
    ...(!isTimeZone(timeZone) && { timeZone: t('Choose a time zone.') }),
    ...(!isDate(from) && { from: t('Enter the first date, with all four digits of its year.') }),
    ...(until !== '' &&
      !(isDate(until) && until >= from) && { until: t('Enter a date that is not before the first, or none.') }),
    ...(withinDays !== '' && !isWhole(withinDays, 3650) && { withinDays: t('Enter a whole number of days, or none.') }),
  };
}

export function faultsOf(entries: Entries): Faults {
  const { name, who, column } = entries;
  return {
    ...(name.trim() === '' && { name: t('Give the schedule a name.') }),
    ...timingFaults(entries),
    ...(who === 'named' && !responsibleOf(entries) && { person: t('Name a person, a group, or both.') }),
    ...(who === 'column' && column === '' && { column: t('Choose the column that names a person or a group.') }),
  };
}

function repeatOf({ unit, weekdays, nth, day, weekday, ...entries }: Entries): Repeat {
  const every = Number(entries.every);
  if (unit === 'day') return { unit, every };
  if (unit === 'week') return { unit, every, weekdays };
  return nth === 'day'
    ? { unit, every, day: Number(day) }
    : { unit, every, nth: Number(nth), weekday: Number(weekday) };
}

export function timingOf(entries: Entries): Timing {
  const { time, timeZone, from, until, withinDays } = entries;
  return {
    repeat: repeatOf(entries),
    time: time.slice(0, 5),
    timeZone,
    from,
    until: until || undefined,
    withinDays: withinDays === '' ? undefined : Number(withinDays),
  };
}

function responsibleOf({ who, ...entries }: Entries): Responsible | undefined {
  if (who !== 'named' && who !== 'column') return undefined;
  const person = entries.person.trim() || undefined;
  const groups = groupsIn(entries.groups);
  const column = who === 'column' ? entries.column : undefined;
  return (person ?? column ?? groups[0]) === undefined
    ? undefined
    : { person, column, ...(groups.length > 0 && { groups }) };
}

export function planOf(workflowId: string, entries: Entries): Plan {
  return {
    workflowId,
    name: entries.name.trim(),
    timing: timingOf(entries),
    listId: entries.listId || undefined,
    for: responsibleOf(entries),
    automatic: entries.who === 'automatic' || undefined,
  };
}
