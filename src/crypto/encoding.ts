// Bytes as text. Keys, signatures and sealed messages use base64url, which needs no escaping in a link or in JSON.

export type Bytes = Uint8Array<ArrayBuffer>;

/** Small enough to pass as arguments, and a multiple of three so that the pieces' base64 joins up. */
const PIECE = 3 * 4096;

/** Spreading the bytes would go through an iterator, which is several times slower. */
export function toBase64(bytes: Uint8Array): string {
  const pieces: string[] = [];
  for (let at = 0; at < bytes.length; at += PIECE)
    pieces.push(btoa(Reflect.apply(String.fromCharCode, undefined, bytes.subarray(at, at + PIECE)) as string));
  return pieces.join('');
}

/** Nothing, if the text is not base64. */
export function parseBase64(text: string): Bytes | undefined {
  let binary: string;
  try {
    binary = atob(text);
  } catch {
    return undefined;
  }
  const bytes = new Uint8Array(binary.length);
  for (let at = 0; at < bytes.length; at++) bytes[at] = binary.charCodeAt(at);
  return bytes;
}

export function toBase64Url(bytes: Uint8Array): string {
  return toBase64(bytes).replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '');
}

/** Nothing, unless `toBase64Url` would give exactly this text. So no key or signature has a second spelling. */
export function parseBase64Url(text: string): Bytes | undefined {
  const bytes = parseBase64(text.replaceAll('-', '+').replaceAll('_', '/'));
  return bytes && toBase64Url(bytes) === text ? bytes : undefined;
}

export function utf8(text: string): Bytes {
  return new TextEncoder().encode(text);
}

export function concatBytes(...parts: readonly Uint8Array[]): Bytes {
  const whole = new Uint8Array(parts.reduce((length, part) => length + part.length, 0));
  let at = 0;
  for (const part of parts) {
    whole.set(part, at);
    at += part.length;
  }
  return whole;
}

export function randomBytes(length: number): Bytes {
  return crypto.getRandomValues(new Uint8Array(length));
}
