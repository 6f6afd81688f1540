import { FileError } from '../../../src/snapshot/file-error.js';

/** Small enough to pass as arguments, and a multiple of three so that the pieces' base64 joins up. */
const PIECE = 3 * 4096;

/** Spreading the bytes would go through an iterator, which is several times slower. */
export function toBase64(bytes: Uint8Array): string {
  const pieces: string[] = [];
  for (let at = 0; at < bytes.length; at += PIECE)
    pieces.push(btoa(Reflect.apply(String.fromCharCode, undefined, bytes.subarray(at, at + PIECE)) as string));
  return pieces.join('');
}

/** The bytes of a text, or of several one after another. They are decoded in place, since they may be many megabytes. */
export function fromBase64(data: string | readonly string[]): Uint8Array<ArrayBuffer> {
  const texts = [data].flat();
  const bytes = new Uint8Array(texts.reduce((sum, text) => sum + countBytes(text), 0));
  let filled = 0;
  for (const text of texts) {
    const binary = decode(text);
    for (let at = 0; at < binary.length; at++) bytes[filled + at] = binary.charCodeAt(at);
    filled += binary.length;
  }
  return bytes;
}

function countBytes(text: string): number {
  const padding = Number(text.endsWith('=')) + Number(text.endsWith('=='));
  return Math.floor(((text.length - padding) * 3) / 4);
}

function decode(data: string): string {
  try {
    return atob(data);
  } catch {
    throw new FileError('DAMAGED', 'The file is damaged: some of its bytes are not in base64. Have it sent again.');
  }
}
