// The parts that the schemas of commands, states and files are made of.
import { isObject, type Json, type JsonObject } from '../expression/json.js';

import * as v from 'valibot';

/** Makes the compiler ask for a schema of each member that a type has. */
export type Members<T> = Record<keyof T, v.GenericSchema>;

/** The last instant of the year 9999: any clock's reading, with room to add a duration. */
const LAST_INSTANT = 253_402_300_799_999;

export const text = v.string();
export const texts = v.array(text);
export const count = v.pipe(v.number(), v.safeInteger(), v.minValue(0));
export const instant = v.pipe(v.number(), v.minValue(-LAST_INSTANT), v.maxValue(LAST_INSTANT));
export const values = v.custom<JsonObject>(isObject, 'Expected an object');
/** Whatever a JSON file holds is a JSON value. */
export const json = v.unknown() as v.GenericSchema<Json>;
export const nodeMap = v.custom<Readonly<Record<string, string>>>(
  (input) => isObject(input) && Object.values(input).every((id) => typeof id === 'string'),
  'Expected node ids',
);
export const maybe = v.exactOptional;
export const flag = maybe(v.literal(true));
export const message = v.union([text, v.object({ code: text, params: maybe(values) })]);
