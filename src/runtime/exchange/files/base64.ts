import { type Bytes, parseBase64 } from '../../../crypto/encoding.js';
import { fact } from '../../../messages/fact.js';
import { FileError } from '../../../snapshot/file-error.js';

export function fromBase64(data: string): Bytes {
  const bytes = parseBase64(data);
  if (!bytes) throw new FileError('DAMAGED', fact('file.notBase64'));
  return bytes;
}
