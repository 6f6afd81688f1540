import { fact } from '../../../messages/fact.js';
import { FileError } from '../../../snapshot/file-error.js';

/** Small enough to pass as arguments, and a multiple of three so that the pieces' base64 joins up. */
const PIECE = 3 * 4096;

/** Spreading the bytes would go through an iterator, which is several times slower. */
export function toBase64(bytes: Uint8Array): string {
  const pieces: string[] = [];
  for (let at = 0; at < bytes.length; at += PIECE)
    pieces.push(btoa(Reflect.apply(String.fromCharCode, undefined, bytes.subarray(at, at + PIECE)) as string));
  return pieces.join('');
}

export function fromBase64(data: string): Uint8Array<ArrayBuffer> {
  const binary = decode(data);
  const bytes = new Uint8Array(binary.length);
  for (let at = 0; at < bytes.length; at++) bytes[at] = binary.charCodeAt(at);
  return bytes;
}

function decode(data: string): string {
  try {
    return atob(data);
  } catch {
    throw new FileError('DAMAGED', fact('file.notBase64'));
  }
}
