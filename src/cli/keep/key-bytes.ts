// Keys as bytes that sort as the keys do. No key's bytes begin with another's, so several can be put end to end.
import type { Key } from '../../runtime/store/store.js';

const [END, NUMBER, TEXT, LIST] = [0, 1, 2, 3];
/** In a text, it comes before the two bytes of a code unit that does not fit in one. */
const WIDE = 0x80;
/** Sorts after the first byte of any key. */
const PAST = 0xff;

const double = new DataView(new ArrayBuffer(8));

function write(key: Key, bytes: number[]): void {
  if (typeof key === 'number') {
    // A double's bits sort as it does once a positive number's sign is flipped, and all of a negative one's bits.
    double.setFloat64(0, key + 0);
    bytes.push(NUMBER);
    for (let at = 0; at < 8; at++) bytes.push(double.getUint8(at) ^ flipAt(at, key < 0));
    return;
  }
  if (typeof key === 'string') {
    bytes.push(TEXT);
    for (let at = 0; at < key.length; at++) {
      const unit = key.charCodeAt(at);
      if (unit + 1 < WIDE) bytes.push(unit + 1);
      else bytes.push(WIDE, unit >> 8, unit & 0xff);
    }
  } else {
    bytes.push(LIST);
    for (const item of key) write(item, bytes);
  }
  bytes.push(END);
}

const flipAt = (at: number, isNegative: boolean) => (isNegative ? 0xff : at === 0 ? 0x80 : 0);

export function keyBytes(...keys: readonly Key[]): Uint8Array {
  const bytes: number[] = [];
  for (const key of keys) write(key, bytes);
  return new Uint8Array(bytes);
}

/** Sorts after all that begins with these keys, and before whatever is greater than they are. */
export function bytesPast(...keys: readonly Key[]): Uint8Array {
  return Uint8Array.of(...keyBytes(...keys), PAST);
}

/** The keys that `keyBytes` was given. */
export function keysIn(bytes: Uint8Array): Key[] {
  let position = 0;
  const next = () => bytes[position++] ?? END;

  function readNumber(): number {
    const isNegative = (bytes[position] ?? 0) < 0x80;
    for (let at = 0; at < 8; at++) double.setUint8(at, next() ^ flipAt(at, isNegative));
    return double.getFloat64(0);
  }

  function readText(): string {
    let text = '';
    for (let byte = next(); byte !== END; byte = next())
      text += String.fromCharCode(byte === WIDE ? (next() << 8) | next() : byte - 1);
    return text;
  }

  function readList(): Key[] {
    const items: Key[] = [];
    for (let kind = next(); kind !== END; kind = next())
      items.push(kind === NUMBER ? readNumber() : kind === TEXT ? readText() : readList());
    return items;
  }

  return readList();
}
