import { bytesToHex } from '@noble/hashes/utils.js';
import * as v from 'valibot';
import { type Bytes, randomBytes, utf8 } from '../crypto/encoding.js';

export function jsonBytes(value: unknown): Bytes {
  return utf8(JSON.stringify(value));
}

/** Nothing, unless the bytes are JSON of that shape. The value is the parsed one, so that its hash stays the same. */
export function parseAs<T>(schema: v.GenericSchema<unknown, T>, bytes: Uint8Array | undefined): T | undefined {
  try {
    const value: unknown = JSON.parse(new TextDecoder().decode(bytes));
    return v.safeParse(schema, value, { abortEarly: true }).success ? (value as T) : undefined;
  } catch {
    return undefined;
  }
}

/** Ends every document's id, so that a document which was spoilt on the server never blocks its replacement. */
export function nonce(): string {
  return bytesToHex(randomBytes(12));
}
