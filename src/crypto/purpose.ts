import { canonicalJson } from '../workflow/json.js';
import { type Bytes, utf8 } from './encoding.js';

/**
 * What a signature, a sealed message or a derived key is for, such as `command`. Each use has a purpose of its own, so
 * that nothing which was made for one can pass for another.
 */
export type Purpose = string;

/** The bytes that stand for a JSON value under a purpose. Equal values give equal bytes, whatever the order of their keys. */
export function bytesFor(purpose: Purpose, value: unknown): Bytes {
  return utf8(canonicalJson(['anabranch', purpose, value]));
}
