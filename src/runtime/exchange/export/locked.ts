import { fact } from '../../../messages/fact.js';
import type { ExportedFile, ExportOptions, OnProgress } from '../../../protocol/exchange.js';
import { HostError } from '../../store/failure.js';
import { encrypt, encryptedTitle } from '../files/encryption.js';

/** Makes a file and, given a passphrase, encrypts it. */
export async function locked(
  make: () => ExportedFile | Promise<ExportedFile>,
  { passphrase = '' }: ExportOptions,
  now: number,
  onProgress?: OnProgress,
): Promise<ExportedFile> {
  if (passphrase === '') return make();
  if (passphrase.trim() === '') throw new HostError('INVALID_COMMAND', fact('export.blankPassphrase'));
  const file = await make();
  return {
    ...file,
    // A title tells of the content, and a file's name is not encrypted.
    title: encryptedTitle(now),
    blob: await encrypt(file.blob, passphrase, (fraction) => onProgress?.({ stage: 'locking', fraction })),
    notes: [...file.notes, fact('export.encrypted')],
  };
}
