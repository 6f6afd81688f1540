import { parseDuration } from '../../workflow/duration.js';
import type { Optional } from '../../workflow/optional.js';

/** The last instant that a date can hold. */
const END_OF_TIME = 8.64e15;

const PLAIN_LENGTH = '2000-01-01T00:00:00.000Z'.length;

let lastInstant = Number.NaN;
let lastText = '';

/** ISO-8601. Formatting is slow and one step stamps many entries alike, so the last answer is kept. */
export function toIso(instant: number): string {
  if (instant !== lastInstant) {
    lastText = new Date(instant).toISOString();
    lastInstant = instant;
  }
  return lastText;
}

/** Whether a date can hold it. */
export function isInstant(at: number): boolean {
  return Math.abs(at) <= END_OF_TIME;
}

/** The later of an instant and an ISO-8601 time. Parsing is slow too, and times with plain years in UTC sort as text. */
export function laterOf(instant: number, text: string): number {
  const own = isInstant(instant) ? toIso(instant) : '';
  const sortAsText = own.length === PLAIN_LENGTH && text.length === PLAIN_LENGTH && text[PLAIN_LENGTH - 1] === 'Z';
  if (sortAsText && text <= own) return instant;
  const other = Date.parse(text);
  return instant < other ? other : instant;
}

/** A duration of the definition in milliseconds. An absent or negative one is zero. */
export function spanOf(duration: Optional<string>): number {
  return Math.max(0, parseDuration(duration ?? '') ?? 0);
}

export function later(instant: number, span: number): number {
  return Math.min(instant + Math.ceil(span), END_OF_TIME);
}
