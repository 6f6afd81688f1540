// Dates are compared as they are written, so no result depends on the device's time zone.

export interface Moment {
  /** The written date and time in epoch milliseconds, as if it were UTC. */
  readonly wall: number;
  /** The real instant, if an offset was written. */
  readonly instant: number | undefined;
}

const FORMS = {
  date: /^(\d{4}-\d\d-\d\d)$/,
  datetime:
    /^(\d{4}-\d\d-\d\d)T((?:[01]\d|2[0-3]):[0-5]\d(?::[0-5]\d(?:\.\d{1,9})?)?)(Z|[+-](?:[01]\d|2[0-3]):[0-5]\d)?$/,
};

/** Reads `2027-01-05` or `2027-01-05T14:30`, the latter with optional seconds and offset. */
export function readMoment(kind: 'date' | 'datetime', value: unknown): Moment | undefined {
  const match = typeof value === 'string' ? FORMS[kind].exec(value) : null;
  if (!match) return undefined;
  const [text, day, time = '00:00', offset] = match;
  const wall = Date.parse(`${day}T${time}Z`);
  // Date.parse rolls 30 February over into March.
  if (Number.isNaN(wall) || new Date(wall).toISOString().slice(0, 10) !== day) return undefined;
  return { wall, instant: offset ? Date.parse(text) : undefined };
}

export function isBefore(a: Moment, b: Moment): boolean {
  return a.instant !== undefined && b.instant !== undefined ? a.instant < b.instant : a.wall < b.wall;
}
