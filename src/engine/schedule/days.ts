// Calendar days. A date is written `2027-03-28`, and counted as a day number, from 1 January 1970.
import { instantIn, offsetAt } from '../time/local-time.js';

const DAY = 86_400_000;

export const dayOf = (date: string): number => Date.parse(`${date}T00:00Z`) / DAY;

export const dateOf = (day: number): string => new Date(day * DAY).toISOString().slice(0, 10);

export const addDays = (date: string, days: number): string => dateOf(dayOf(date) + days);

/** False for a day that no calendar has, such as 30 February. */
export function isDate(text: string): boolean {
  return /^[2-8]\d{3}-\d\d-\d\d$/.test(text) && !Number.isNaN(dayOf(text)) && dateOf(dayOf(text)) === text;
}

/** From 1 for Monday to 7 for Sunday. */
export const weekdayOf = (day: number): number => ((day + 3) % 7) + 1;

/** Counted from January of the year 0. */
export function monthOf(day: number): number {
  const date = new Date(day * DAY);
  return date.getUTCFullYear() * 12 + date.getUTCMonth();
}

export const firstDayOf = (month: number): number => Date.UTC(Math.floor(month / 12), month % 12) / DAY;

/** The day that it is in the zone at that instant. */
export const dayAt = (timeZone: string, instant: number): number =>
  Math.floor((instant + offsetAt(instant, timeZone)) / DAY);

/** When the zone's clocks show `time`, as in `07:00`, on that day. */
export function instantOn(timeZone: string, day: number, time: string): number {
  return instantIn(timeZone, day * DAY + Date.parse(`1970-01-01T${time}Z`));
}

export function isTimeZone(timeZone: string): boolean {
  try {
    offsetAt(0, timeZone);
    // A fixed offset would ignore daylight saving, and not every browser takes one.
    return /^[a-z]/i.test(timeZone);
  } catch {
    return false;
  }
}
