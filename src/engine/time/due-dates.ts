// Reads a due date or a deadline that an expression gave.
import type { Json } from '../../expression/json.js';
import { fact } from '../../messages/fact.js';
import { parseDuration } from '../../workflow/duration.js';
import { readMoment } from '../../workflow/fields/dates.js';
import { FactError } from '../refusal.js';
import type { Run } from '../run/run.js';
import { later } from './instants.js';
import { instantIn } from './local-time.js';

const DATE_AND_TIME = /^\d{4}-\d\d-\d\d(?<time>T\d\d:\d\d(?::\d\d(?:\.\d+)?)?(?<offset>Z|[+-]\d\d:\d\d)?)?$/;

/** A date alone means the end of that day, and a blank means never. */
export function dueIn(value: Json, run: Run): number | undefined {
  const text = typeof value === 'string' ? value.trim() : JSON.stringify(value);
  if (value === null || text === '') return undefined;
  const span = parseDuration(text);
  if (span !== undefined) return later(run.clock, Math.max(0, span));
  const parts = DATE_AND_TIME.exec(text)?.groups;
  const local = `${text}${parts?.['time'] ? '' : 'T23:59:59.999'}Z`;
  const reading = Date.parse(parts?.['offset'] ? text : local);
  if (!parts) throw new FactError(fact('error.noDueDate', { value: text }));
  if (Number.isNaN(reading) || !readMoment('date', text.slice(0, 10)))
    throw new FactError(fact('error.notInCalendar', { value: text }));
  return parts['offset'] ? reading : instantIn(run.host.timeZone, reading);
}
