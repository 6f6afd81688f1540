import { compareMoments, looksLikeDate, type Moment, momentOf } from '../../expression/dates.js';

/** The value of a date field, or of a date-and-time field. A day that the calendar does not have is neither. */
export function readMoment(kind: 'date' | 'datetime', value: unknown): Moment | undefined {
  const moment = typeof value === 'string' ? momentOf(value) : undefined;
  return moment?.hasTime === (kind === 'datetime') ? moment : undefined;
}

export function isBefore(a: Moment, b: Moment): boolean {
  return compareMoments(a, b) < 0;
}

/** Such as 30 February. */
export function isImpossibleDate(value: unknown): value is string {
  return typeof value === 'string' && looksLikeDate(value) && !momentOf(value);
}

/** `07:30`. With two digits for the hour, times are ordered as their texts are. */
export function isTimeOfDay(value: unknown): value is string {
  return typeof value === 'string' && /^(?:[01]\d|2[0-3]):[0-5]\d$/.test(value);
}

/** A year typed as "27" arrives as 0027, and one with a digit missing as 0207. */
export function hasShortYear(date: string): boolean {
  return /^0\d{3}-/.test(date);
}
