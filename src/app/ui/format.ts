// Dates and numbers follow the device's region; words are English, like the sentences around them.
import { html, type TemplateResult } from 'lit';

/** Epoch milliseconds or an ISO instant. */
export type Instant = number | string;

const UNITS = [
  ['day', 86_400_000],
  ['hour', 3_600_000],
  ['minute', 60_000],
  ['second', 1000],
] as const;

export const formatNumber = (value: number): string => value.toLocaleString();

/** A count where room is short: "12", "1.2K". */
export const formatCount = (count: number): string => count.toLocaleString('en', { notation: 'compact' });

/** "1 task", "2 tasks". */
export function plural(count: number, one: string, many = `${one}s`): string {
  return `${formatNumber(count)} ${count === 1 ? one : many}`;
}

/** "Chair, Treasurer and Secretary". */
export function formatList(items: readonly string[], joiner: 'and' | 'or' = 'and'): string {
  return new Intl.ListFormat('en-GB', { type: joiner === 'and' ? 'conjunction' : 'disjunction' }).format(items);
}

/** Making a formatter costs more than drawing a row. One keeps its time zone, so they are held by UTC offset. */
const dateTimeFormats = new Map<number, Intl.DateTimeFormat>();

export function formatDateTime(at: Instant): string {
  const date = new Date(at);
  const offset = date.getTimezoneOffset();
  if (Number.isNaN(offset)) return String(at);
  const format =
    dateTimeFormats.get(offset) ?? new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'short' });
  dateTimeFormats.set(offset, format);
  return format.format(date);
}

/** A calendar date (YYYY-MM-DD), which is the same day in every time zone. */
export function formatDate(date: string): string {
  // A year that was typed short must not pass for 2027.
  if (date.startsWith('0')) return date;
  return new Date(date).toLocaleDateString(undefined, { dateStyle: 'medium', timeZone: 'UTC' });
}

/** "in 3 hours", "2 days ago", "just now". */
export function formatRelative(at: Instant, now = Date.now()): string {
  const ahead = new Date(at).getTime() - now;
  const distance = Math.abs(ahead);
  if (distance < 60_000) return ahead > 0 ? 'in under a minute' : 'just now';
  // A deadline set two days ahead should not read "in 1 day" a moment later, so this rounds.
  const [unit, size] = UNITS.find(([, size]) => distance >= size * 0.99) ?? UNITS[2];
  const amount = plural(Math.round(distance / size), unit);
  return ahead > 0 ? `in ${amount}` : `${amount} ago`;
}

/** How long ago something happened. What a wrong clock has put in the future gets its date, and never "in 3 days". */
export function formatPast(at: Instant, now = Date.now()): string {
  const ahead = new Date(at).getTime() - now;
  return ahead >= 60_000 ? `on ${formatDateTime(at)}` : formatRelative(at, now + Math.max(ahead, 0));
}

/** The same, with the exact time on hover. */
export function timeAgo(at: Instant): TemplateResult {
  return html`<time datetime=${new Date(at).toJSON()} title=${formatDateTime(at)}>${formatPast(at)}</time>`;
}

/** "1 day 12 hours". */
export function formatDuration(milliseconds: number): string {
  if (milliseconds < 1000) return plural(milliseconds / 1000, 'second');
  const parts: string[] = [];
  let left = milliseconds;
  for (const [unit, size] of UNITS) {
    if (left >= size) parts.push(plural(Math.floor(left / size), unit));
    left %= size;
  }
  return parts.slice(0, 2).join(' ');
}

/** "2.4 MB". */
export function formatSize(bytes: number): string {
  const units = ['kB', 'MB', 'GB', 'TB'];
  const power = Math.min(Math.floor(Math.log10(Math.max(bytes, 1)) / 3), units.length);
  if (power === 0) return plural(bytes, 'byte');
  return `${(bytes / 1000 ** power).toLocaleString(undefined, { maximumFractionDigits: 1 })} ${units[power - 1]}`;
}
