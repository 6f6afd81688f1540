// A visit's id says how its token got there, so every device and every order of events gives the same.

const ALPHABET = '0123456789abcdefghjkmnpqrstvwxyz';

/** Ways of deriving an id other than by an edge, whose slots count up from zero. */
export const Slot = {
  start: -1,
  join: -2,
  jump: -3,
  incident: -4,
  adopted: -5,
  content: -6,
  scope: -7,
  item: -8,
} as const;

function stir(value: number, factor: number): number {
  const product = Math.imul(value, factor);
  return product ^ (product >>> 15);
}

/** The letters of the id that is being made. One list serves all, since ids are a good part of a step's work. */
const codes = Array.from({ length: 20 }, () => 0);

function spell(at: number, bits: number): void {
  codes[at] = ALPHABET.charCodeAt((bits >>> 5) & 31);
  codes[at + 1] = ALPHABET.charCodeAt(bits & 31);
  codes[at + 2] = ALPHABET.charCodeAt((bits >>> 15) & 31);
  codes[at + 3] = ALPHABET.charCodeAt((bits >>> 10) & 31);
}

/** 100 bits of a 128-bit hash. It only has to keep honest visits apart, so it is fast and not cryptographic. */
export function deriveId(parent: string, label: string, slot = 0): string {
  let a = parent.length ^ 0x243f6a88;
  let b = label.length ^ 0x85a308d3;
  let c = slot ^ 0x13198a2e;
  let d = (slot / 2 ** 32) ^ 0x03707344;
  const length = parent.length + label.length;
  // The three rounds past the end spread the last letters over all four words.
  for (let i = 0; i < length + 3; i++) {
    const code = i < parent.length ? parent.charCodeAt(i) : i < length ? label.charCodeAt(i - parent.length) : 0;
    a = stir(a + d + code, 0x9e3779b1);
    b = stir(b + a, 0x85ebca77);
    c = stir(c + b, 0xc2b2ae3d);
    d = stir(d + c, 0x27d4eb2f);
  }
  const rest = (a >>> 20) | ((b >>> 20) << 12);
  spell(0, a);
  spell(4, b);
  spell(8, c);
  spell(12, d);
  spell(16, rest);
  // Joined with `+` it would be a rope, and one rope sends a whole instance down the slow path of `JSON.stringify`.
  return String.fromCharCode.apply(null, codes);
}

/** A number from 0 up to 1 that the id decides: randomness that every device agrees on. */
export function fractionOf(id: string): number {
  return (ALPHABET.indexOf(id.charAt(0)) * 32 + ALPHABET.indexOf(id.charAt(1))) / 1024;
}
