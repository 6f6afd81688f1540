// The schemas only check. Readers keep the value that they were given, since valibot's copy of an
// object lacks keys such as `__proto__`, and a checksum must cover the file as it is.
import * as v from 'valibot';
import { isObject, type JsonObject } from '../../expression/json.js';
import { FileError } from '../file-error.js';

/** Makes the compiler ask for a schema of each member that a type has. */
export type Members<T> = Record<keyof T, v.GenericSchema>;

/** The last instant of the year 9999: any clock's reading, with room to add a duration. */
const LAST_INSTANT = 253_402_300_799_999;

export const text = v.string();
export const texts = v.array(text);
export const count = v.pipe(v.number(), v.safeInteger(), v.minValue(0));
export const hash = v.pipe(text, v.regex(/^[0-9a-f]{64}$/));
export const instant = v.pipe(v.number(), v.minValue(-LAST_INSTANT), v.maxValue(LAST_INSTANT));
/** Whatever a `Date` can hold. */
export const deadline = v.pipe(v.number(), v.minValue(-8.64e15), v.maxValue(8.64e15));
export const dateTime = v.pipe(
  text,
  v.check((value) => !Number.isNaN(Date.parse(value)), 'Expected a date and time'),
);
export const values = v.custom<JsonObject>(isObject, 'Expected an object');
export const maybe = v.exactOptional;
export const flag = maybe(v.literal(true));

export function checkShape<T>(schema: v.GenericSchema<unknown, T>, input: unknown): asserts input is T {
  const [issue] = v.safeParse(schema, input, { abortEarly: true }).issues ?? [];
  if (!issue) return;
  const place = v.getDotPath(issue) ?? 'its top';
  const fault = issue.input === undefined ? 'it is missing' : issue.message.slice(0, 200);
  throw new FileError('DAMAGED', `The file is damaged at ${place}: ${fault}. Have it exported again.`);
}
