import { fact } from '../../../messages/fact.js';
import { FileError } from '../../../snapshot/file-error.js';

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
