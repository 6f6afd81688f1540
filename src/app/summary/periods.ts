// The days, weeks, months or years into which a summary divides its range.
import { dateOf, dayOf, firstDayOf, monthOf, weekdayOf } from '../../engine/schedule/days.js';

export interface Dates {
  readonly from: string;
  readonly to: string;
}

/** The date that it is on this device at that instant. */
export function localDate(at: number): string {
  const time = new Date(at);
  return dateOf(Date.UTC(time.getFullYear(), time.getMonth(), time.getDate()) / 86_400_000);
}

/** Whole months, counted from the one that `today` is in. */
export function monthsAround(today: string, first: number, last = first): Dates {
  const month = monthOf(dayOf(today));
  return { from: dateOf(firstDayOf(month + first)), to: dateOf(firstDayOf(month + last + 1) - 1) };
}

/** Cuts the range before each day that `next` gives. */
export function cut({ from, to }: Dates, next: (day: number) => number): Dates[] {
  const parts: Dates[] = [];
  for (let day = dayOf(from); day <= dayOf(to); day = next(day)) {
    parts.push({ from: dateOf(day), to: dateOf(Math.min(next(day) - 1, dayOf(to))) });
  }
  return parts;
}

/** Weeks begin on Monday, as a schedule's do. The first and the last period may be parts of one. */
export function periodsOf(range: Dates): Dates[] {
  const days = dayOf(range.to) - dayOf(range.from) + 1;
  if (days <= 14) return cut(range, (day) => day + 1);
  if (days <= 100) return cut(range, (day) => day + 8 - weekdayOf(day));
  if (days <= 2 * 366) return cut(range, (day) => firstDayOf(monthOf(day) + 1));
  return cut(range, (day) => firstDayOf(monthOf(day) + 12 - (monthOf(day) % 12)));
}
