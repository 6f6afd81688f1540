// The schemas only check. Readers keep the value that they were given, since valibot's copy of an
// object lacks keys such as `__proto__`, and a checksum must cover the file as it is.
import * as v from 'valibot';
import { text } from '../../engine/schema-parts.js';
import { fact } from '../../messages/fact.js';
import { excerpt, FileError } from '../file-error.js';

export const hash = v.pipe(text, v.regex(/^[0-9a-f]{64}$/));
/** Whatever a `Date` can hold. */
export const deadline = v.pipe(v.number(), v.minValue(-8.64e15), v.maxValue(8.64e15));
export const dateTime = v.pipe(
  text,
  v.check((value) => !Number.isNaN(Date.parse(value))),
);

export function checkShape<T>(schema: v.GenericSchema<unknown, T>, input: unknown): asserts input is T {
  const [issue] = v.safeParse(schema, input, { abortEarly: true }).issues ?? [];
  if (!issue) return;
  const path = v.getDotPath(issue) ?? undefined;
  if (issue.input === undefined) throw new FileError('DAMAGED', fact('file.missingMember', { path }));
  throw new FileError('DAMAGED', fact('file.wrongMember', { path, found: excerpt(issue.received) }));
}
