// Durations as Java's `Duration.parse` reads them: days, hours, minutes and seconds.

const DURATION =
  /^([-+]?)P(?=.)(?:([-+]?\d+)D)?(?:T(?=.)(?:([-+]?\d+)H)?(?:([-+]?\d+)M)?(?:([-+]?\d+)(?:[.,](\d{0,9}))?S)?)?$/i;
const LONGEST_TEXT = 100;
const SECOND = 1_000_000_000n;
const MILLISECOND = 1_000_000n;
/** Java counts a duration's seconds in 64 bits. */
const OVERFLOW = 2n ** 63n * SECOND;

function toNanoseconds(text: string): bigint | undefined {
  const match = text.length <= LONGEST_TEXT && DURATION.exec(text);
  if (!match) return undefined;
  const [, sign, days = '0', hours = '0', minutes = '0', seconds = '0', decimals = ''] = match;
  const whole = ((BigInt(days) * 24n + BigInt(hours)) * 60n + BigInt(minutes)) * 60n + BigInt(seconds);
  const fraction = BigInt(decimals.padEnd(9, '0'));
  const total = whole * SECOND + (seconds.startsWith('-') ? -fraction : fraction);
  if (total >= OVERFLOW || total < -OVERFLOW) return undefined;
  return sign === '-' ? -total : total;
}

/** Whole milliseconds, rounded away from zero so that a positive duration stays positive. */
export function parseDuration(text: string): number | undefined {
  const nanoseconds = toNanoseconds(text);
  if (nanoseconds === undefined) return undefined;
  const rounding = nanoseconds < 0n ? 1n - MILLISECOND : MILLISECOND - 1n;
  return Number((nanoseconds + rounding) / MILLISECOND);
}

/** Nanoseconds, for the unsigned upper-case form that a retry policy takes. */
export function parseStrictDuration(text: string): bigint | undefined {
  return /^[\dPDTHMS.,]+$/.test(text) ? toNanoseconds(text) : undefined;
}
