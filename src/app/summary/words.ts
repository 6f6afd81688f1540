import { dayOf, firstDayOf, monthOf } from '../../engine/schedule/days.js';
import { language } from '../../messages/language.js';
import type { Dates } from './periods.js';

/** "83.3%", "12 points". */
export function scoreWords(score: number, unit: string): string {
  const digits = { maximumFractionDigits: 1 };
  if (unit === '%') return score.toLocaleString(language.locale, { ...digits, style: 'unit', unit: 'percent' });
  return `${score.toLocaleString(language.locale, { maximumSignificantDigits: 4, ...digits, roundingPriority: 'morePrecision' })} ${unit}`.trim();
}

const beginsMonth = (day: number) => firstDayOf(monthOf(day)) === day;

/** "March 2027" for whole months, and otherwise "15 – 21 Mar 2027". */
export function datesWords({ from, to }: Dates): string {
  const isMonths = beginsMonth(dayOf(from)) && beginsMonth(dayOf(to) + 1);
  const parts = isMonths ? ({ month: 'long' } as const) : ({ day: 'numeric', month: 'short' } as const);
  const format = new Intl.DateTimeFormat(language.locale, { ...parts, year: 'numeric', timeZone: 'UTC' });
  return format.formatRange(new Date(from), new Date(to));
}
