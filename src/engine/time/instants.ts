import { parseDuration } from '../../workflow/duration.js';
import type { Optional } from '../../workflow/optional.js';

/** The last instant that a date can hold. */
const END_OF_TIME = 8.64e15;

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

/** Parsing is slow too, and is often of the text that was just made. */
export function fromIso(text: string): number {
  return text === lastText ? lastInstant : Date.parse(text);
}

/** A duration of the definition in milliseconds. An absent or negative one is zero. */
export function spanOf(duration: Optional<string>): number {
  return Math.max(0, parseDuration(duration ?? '') ?? 0);
}

export function later(instant: number, span: number): number {
  return Math.min(instant + Math.ceil(span), END_OF_TIME);
}
