// On which days a schedule falls.
import { dayOf, firstDayOf, monthOf, weekdayOf } from './days.js';

/** Weekdays run from 1 for Monday to 7 for Sunday. */
export type Repeat =
  | { readonly unit: 'day'; readonly every: number }
  /** Weeks begin on Monday. */
  | { readonly unit: 'week'; readonly every: number; readonly weekdays: readonly number[] }
  /** A month that is too short for `day` has it on its last day. */
  | { readonly unit: 'month'; readonly every: number; readonly day: number }
  /** The first to fourth such weekday of the month, or with -1 the last. */
  | { readonly unit: 'month'; readonly every: number; readonly nth: number; readonly weekday: number };

export interface Timing {
  /** `every` counts from the first day on or after `from` that fits the rest. */
  readonly repeat: Repeat;
  /** As in `07:00`, by the clocks of `timeZone`. */
  readonly time: string;
  /** An IANA name, such as `Europe/Oslo`. */
  readonly timeZone: string;
  /** The first and the last date on which it may fall. */
  readonly from: string;
  readonly until?: string | undefined;
  /** How many days an occurrence stays due, if that is less than the time to the next. */
  readonly withinDays?: number | undefined;
}

const mondayOf = (day: number) => day - weekdayOf(day) + 1;

/** The number of the day, week or month that a day lies in. */
function periodOf({ unit }: Repeat, day: number): number {
  if (unit === 'day') return day;
  return unit === 'week' ? (mondayOf(day) + 3) / 7 : monthOf(day);
}

/** The days of one period that fit, in order. */
function daysIn(repeat: Repeat, period: number): number[] {
  if (repeat.unit === 'day') return [period];
  if (repeat.unit === 'week') {
    return [...new Set(repeat.weekdays)].sort((a, b) => a - b).map((weekday) => period * 7 - 4 + weekday);
  }
  const [first, last] = [firstDayOf(period), firstDayOf(period + 1) - 1];
  if ('day' in repeat) return [Math.min(first + repeat.day - 1, last)];
  if (repeat.nth < 0) return [last - ((weekdayOf(last) - repeat.weekday + 7) % 7)];
  return [first + ((repeat.weekday - weekdayOf(first) + 7) % 7) + (repeat.nth - 1) * 7];
}

/** Its days from `earliest` on, without end: `until` is the caller's to heed. */
export function* daysFrom({ repeat, from }: Timing, earliest: number): Generator<number, never> {
  const start = dayOf(from);
  const opening = periodOf(repeat, start);
  const first = daysIn(repeat, opening).some((day) => day >= start) ? opening : opening + 1;
  const skipped = Math.max(0, Math.floor((periodOf(repeat, earliest) - first) / repeat.every));
  for (let period = first + skipped * repeat.every; ; period += repeat.every) {
    for (const day of daysIn(repeat, period)) if (day >= start && day >= earliest) yield day;
  }
}

/** No two of its days in a row are further apart than this. */
export function longestGap({ repeat }: Timing): number {
  return { day: 1, week: 7, month: 31 }[repeat.unit] * repeat.every + 7;
}
