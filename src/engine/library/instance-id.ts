// Chromium's `crypto.randomUUID` is slow beside a short instance's whole run, so this draws its random bytes in bulk.

declare const crypto: { getRandomValues(bytes: Uint8Array): unknown };

/** `x` is any hex digit, and `y` one from 8 to b. */
const PATTERN = 'xxxxxxxx-xxxx-4xxx-yxxx-xxxxxxxxxxxx';
const DIGITS = Array.from('0123456789abcdef', (digit) => digit.charCodeAt(0));

const codes = Array.from(PATTERN, (letter) => letter.charCodeAt(0));
const ANY_PLACES = codes.flatMap((_, at) => (PATTERN[at] === 'x' ? at : []));
const VARIANT_PLACE = PATTERN.indexOf('y');

const random = new Uint8Array(128 * 16);
let digitsUsed = 2 * random.length;

function randomDigit(): number {
  if (digitsUsed === 2 * random.length) {
    crypto.getRandomValues(random);
    digitsUsed = 0;
  }
  const byte = random[digitsUsed >> 1] ?? 0;
  return digitsUsed++ & 1 ? byte & 15 : byte >> 4;
}

/** A random UUID, of version 4. */
export function newInstanceId(): string {
  for (const at of ANY_PLACES) codes[at] = DIGITS[randomDigit()] ?? 0;
  codes[VARIANT_PLACE] = DIGITS[8 + (randomDigit() & 3)] ?? 0;
  return String.fromCharCode.apply(null, codes);
}
