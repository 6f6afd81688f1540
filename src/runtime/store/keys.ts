// The order of keys, and how they are taken from rows. A store that has no such order of its own is built on these.
import type { IndexLayout, Key, KeyPath } from './store.js';

export function isKey(value: unknown): value is Key {
  if (Array.isArray(value)) return value.every(isKey);
  return typeof value === 'string' || (typeof value === 'number' && !Number.isNaN(value));
}

const rankOf = (key: Key) => (typeof key === 'number' ? 0 : typeof key === 'string' ? 1 : 2);

/** Negative if `a` sorts first, positive if `b` does, and zero if they are the same key. */
export function compareKeys(a: Key, b: Key): number {
  if (typeof a !== typeof b) return rankOf(a) - rankOf(b);
  if (typeof a !== 'object' || typeof b !== 'object') return a < b ? -1 : a > b ? 1 : 0;
  for (let at = 0; at < a.length && at < b.length; at++) {
    const order = compareKeys(a[at] as Key, b[at] as Key);
    if (order !== 0) return order;
  }
  return a.length - b.length;
}

export function valueAt(path: KeyPath, row: unknown): unknown {
  const members = row as Readonly<Record<string, unknown>>;
  return typeof path === 'string' ? members[path] : path.map((name) => members[name]);
}

/** The distinct keys under which an index lists a row. A row that lacks the member has none. */
export function indexKeys({ path, each }: IndexLayout, row: unknown): Key[] {
  const value = valueAt(path, row);
  if (!each || !Array.isArray(value)) return isKey(value) ? [value] : [];
  const sorted = value.filter(isKey).sort(compareKeys);
  return sorted.filter((key, at) => at === 0 || compareKeys(key, sorted[at - 1] as Key) !== 0);
}

const SIGN_BIT = 1n << 63n;

/** A text of ASCII digits and letters that sorts as the key does, for a database that orders only texts or bytes. */
export function sortableKey(key: Key): string {
  if (typeof key === 'object') return `3${key.map(sortableKey).join('')}0`;
  if (typeof key === 'string') {
    const units = key.split('').map((unit) => `1${unit.charCodeAt(0).toString(16).padStart(4, '0')}`);
    return `2${units.join('')}0`;
  }
  // A double's bits sort as it does once a positive number's sign is flipped, and all of a negative one's bits.
  const view = new DataView(new ArrayBuffer(8));
  view.setFloat64(0, key + 0);
  const bits = view.getBigUint64(0);
  const flipped = key < 0 ? BigInt.asUintN(64, ~bits) : bits | SIGN_BIT;
  return `1${flipped.toString(16).padStart(16, '0')}`;
}
