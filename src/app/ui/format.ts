// Dates, numbers and lists, as the page's language and the device's region write them.
import { html, type TemplateResult } from 'lit';
import { formatter, language, wordsLocale } from '../../messages/language.js';
import { t } from '../../messages/t.js';

export { formatList, formatNumber } from '../../messages/language.js';

/** Epoch milliseconds or an ISO instant. */
export type Instant = number | string;

const UNITS = [
  ['day', 86_400_000],
  ['hour', 3_600_000],
  ['minute', 60_000],
  ['second', 1000],
] as const;

const formatUnit = (value: number, unit: string): string =>
  formatter(unit, () => new Intl.NumberFormat(wordsLocale(), { style: 'unit', unit, unitDisplay: 'long' })).format(
    value,
  );

/** A count where room is short: "12", "1.2K". */
export const formatCount = (count: number): string => count.toLocaleString(wordsLocale(), { notation: 'compact' });

export function formatDateTime(at: Instant): string {
  const date = new Date(at);
  const offset = date.getTimezoneOffset();
  if (Number.isNaN(offset)) return String(at);
  // A formatter keeps the time zone that it was made in, so there is one for each UTC offset.
  const make = (locale: string) => new Intl.DateTimeFormat(locale, { dateStyle: 'medium', timeStyle: 'short' });
  return formatter(`time-${offset}`, make).format(date);
}

/** A calendar date (YYYY-MM-DD), which is the same day in every time zone. */
export function formatDate(date: string): string {
  // A year that was typed short must not pass for 2027.
  if (date.startsWith('0')) return date;
  return new Date(date).toLocaleDateString(language.locale, { dateStyle: 'medium', timeZone: 'UTC' });
}

/** "in 3 hours", "2 days ago", "just now". */
export function formatRelative(at: Instant, now = Date.now()): string {
  const ahead = new Date(at).getTime() - now;
  const distance = Math.abs(ahead);
  if (distance < 60_000) return ahead > 0 ? t('in under a minute') : t('just now');
  // A deadline set two days ahead should not read "in 1 day" a moment later, so this rounds.
  const [unit, size] = UNITS.find(([, size]) => distance >= size * 0.99) ?? UNITS[2];
  const relative = formatter('relative', () => new Intl.RelativeTimeFormat(wordsLocale()));
  return relative.format(Math.sign(ahead) * Math.round(distance / size), unit);
}

/** How long ago something happened. What a wrong clock has put in the future gets its date, and never "in 3 days". */
export function formatPast(at: Instant, now = Date.now()): string {
  const ahead = new Date(at).getTime() - now;
  return ahead >= 60_000
    ? t('on {date} ## in place of “2 days ago”', { date: formatDateTime(at) })
    : formatRelative(at, now + Math.max(ahead, 0));
}

/** The same, with the exact time on hover. */
export function timeAgo(at: Instant): TemplateResult {
  return html`<time datetime=${new Date(at).toJSON()} title=${formatDateTime(at)}>${formatPast(at)}</time>`;
}

/** "1 day 12 hours". */
export function formatDuration(milliseconds: number): string {
  if (milliseconds < 1000) return formatUnit(milliseconds / 1000, 'second');
  const parts: string[] = [];
  let left = milliseconds;
  for (const [unit, size] of UNITS) {
    if (left >= size) parts.push(formatUnit(Math.floor(left / size), unit));
    left %= size;
  }
  return parts.slice(0, 2).join(' ');
}

/** "2.4 MB". */
export function formatSize(bytes: number): string {
  const units = ['kilobyte', 'megabyte', 'gigabyte', 'terabyte'];
  const power = Math.min(Math.floor(Math.log10(Math.max(bytes, 1)) / 3), units.length);
  if (power === 0) return formatUnit(bytes, 'byte');
  const options = { style: 'unit', unit: units[power - 1], maximumFractionDigits: 1 } as const;
  return (bytes / 1000 ** power).toLocaleString(wordsLocale(), options);
}
