/** Small enough to pass as arguments, and a multiple of three so that the pieces' base64 joins up. */
const PIECE = 3 * 4096;

/** Spreading the bytes would go through an iterator, which is several times slower. */
export function toBase64(bytes: Uint8Array): string {
  const pieces: string[] = [];
  for (let at = 0; at < bytes.length; at += PIECE)
    pieces.push(btoa(Reflect.apply(String.fromCharCode, undefined, bytes.subarray(at, at + PIECE)) as string));
  return pieces.join('');
}
