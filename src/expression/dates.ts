// Dates are text. They are read as they are written, so no result depends on the device's time zone.

export interface Moment {
  /** The written date and time in epoch milliseconds, as if it were UTC. */
  readonly wall: number;
  /** The real instant, if an offset was written. */
  readonly instant: number | undefined;
  readonly hasTime: boolean;
}

const DAY = 86_400_000;
const FORM =
  /^(\d{4}-(?:0[1-9]|1[0-2])-(?:0[1-9]|[12]\d|3[01]))(?:T((?:[01]\d|2[0-3]):[0-5]\d(?::[0-5]\d(?:\.\d{1,9})?)?)(Z|[+-](?:[01]\d|2[0-3]):[0-5]\d)?)?$/;

/** Whether the text is written like a date, with or without a time. So is 30 February. */
export function looksLikeDate(text: string): boolean {
  return text[4] === '-' && FORM.test(text);
}

/** Reads `2027-01-05` or `2027-01-05T14:30`, the latter with optional seconds and offset. */
export function momentOf(text: string): Moment | undefined {
  const match = text[4] === '-' ? FORM.exec(text) : null;
  if (!match) return undefined;
  const [, day, time, offset] = match;
  const wall = Date.parse(`${day}T${time ?? '00:00'}Z`);
  // Date.parse rolls 30 February over into March.
  if (new Date(wall).getUTCDate() !== Number(text.slice(8, 10))) return undefined;
  return { wall, instant: offset ? Date.parse(text) : undefined, hasTime: time !== undefined };
}

/**
 * Negative when `a` comes first. Two times with offsets compare by instant, and otherwise by their clocks.
 * Beside a plain date, a time counts as its own day.
 */
export function compareMoments(a: Moment, b: Moment): number {
  if (!a.hasTime || !b.hasTime) return Math.sign(Math.floor(a.wall / DAY) - Math.floor(b.wall / DAY));
  return Math.sign(a.instant !== undefined && b.instant !== undefined ? a.instant - b.instant : a.wall - b.wall);
}

/** Days since 1970 began, by the clock as it is written. Null for text that is no date. */
export function daysOf(text: string): number | null {
  const moment = momentOf(text);
  return moment ? moment.wall / DAY : null;
}

/** The day that so many days after 1970 began fall in. Null outside the years 0 to 9999. */
export function dateOfDays(days: number): string | null {
  const date = (new Date(Math.floor(days) * DAY).toJSON() ?? '').slice(0, 10);
  return looksLikeDate(date) ? date : null;
}
