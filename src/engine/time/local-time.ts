// Turns a reading of the clock in a named time zone into an instant.
const DAY = 86_400_000;

const formats = new Map<string, Intl.DateTimeFormat>();

/** Milliseconds by which the zone's clocks are ahead of UTC at that instant. */
export function offsetAt(instant: number, timeZone: string): number {
  const format = formats.get(timeZone) ?? new Intl.DateTimeFormat('en', { timeZone, timeZoneName: 'longOffset' });
  formats.set(timeZone, format);
  const [, sign, hours = 0, minutes = 0, seconds = 0] =
    /GMT([+-])(\d\d):(\d\d)(?::(\d\d))?/.exec(format.format(instant)) ?? [];
  return (sign === '-' ? -1000 : 1000) * (Number(hours) * 3600 + Number(minutes) * 60 + Number(seconds));
}

/**
 * `reading` is the local date and time, in milliseconds as if it were UTC. A reading that the clocks
 * show twice means the later time, and one that they skip is moved forward by the gap, so nothing is due early.
 */
export function instantIn(timeZone: string, reading: number): number {
  if (timeZone === 'UTC') return reading;
  const byOffsetAfter = reading - offsetAt(reading + DAY, timeZone);
  const fits = byOffsetAfter + offsetAt(byOffsetAfter, timeZone) === reading;
  return fits ? byOffsetAfter : reading - offsetAt(reading - DAY, timeZone);
}

/** The date, such as `2027-01-05`, that the zone's calendars show at the instant. */
export function dayIn(timeZone: string, instant: number): string {
  return new Date(instant + (timeZone === 'UTC' ? 0 : offsetAt(instant, timeZone))).toISOString().slice(0, 10);
}
