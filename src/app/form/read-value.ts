// Turns what was typed into one control into the value that it stands for.
import type { Json, JsonObject } from '../../expression/json.js';
import { t } from '../../messages/t.js';
import { messageOf } from '../ui/errors.js';
import { readDegrees, readNumber } from './read-number.js';

export interface ValueReading {
  /** Where there is a fault, this is the text as typed, which the field's rules then refuse. */
  readonly value: Json;
  /** Says better than those rules what is wrong. */
  readonly fault?: string;
}

export function readNumberText(typed: Json): ValueReading {
  if (typeof typed !== 'string') return { value: typed };
  const reading = readNumber(typed);
  return 'number' in reading ? { value: reading.number } : { value: typed, fault: reading.fault };
}

export function readJsonText(typed: Json): ValueReading {
  if (typeof typed !== 'string') return { value: typed };
  try {
    return { value: JSON.parse(typed, refuseInfinite) as Json };
  } catch (error) {
    return { value: typed, fault: t('This is not valid JSON. {cause}', { cause: messageOf(error) }) };
  }
}

/** A column pasted from a spreadsheet, or a list from a message, comes with blank lines and stray spaces. */
export function readLines(typed: Json): Json {
  if (typeof typed !== 'string') return typed;
  return typed.split(/[\n\r\u2028\u2029]/).flatMap((line) => line.trim() || []);
}

function refuseInfinite(_key: string, value: unknown): unknown {
  if (typeof value === 'number' && !Number.isFinite(value)) throw new RangeError(t('A number in it is too large.'));
  return value;
}

export function readPlace(place: JsonObject): Json {
  const [latitude = '', longitude = ''] = [place['latitude'], place['longitude']].map((part) =>
    typeof part === 'string' ? (readDegrees(part) ?? part.trim()) : part,
  );
  return latitude === '' && longitude === '' ? null : { ...place, latitude, longitude };
}
