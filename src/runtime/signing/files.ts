// The device that writes a file signs its last part, and with it the chain of checksums that covers all the others.
import { sign, verify } from '../../crypto/sign.js';
import type { JsonObject } from '../../expression/json.js';
import { fact } from '../../messages/fact.js';
import { FileError } from '../../snapshot/file-error.js';
import { LAST_PART } from '../../snapshot/parts.js';
import type { Signer } from './commands.js';

const PURPOSE = 'file';

/** `checksum` is that of the item before it. */
export async function signedLastPart({ pair }: Signer, checksum: string): Promise<object> {
  const part = { ...LAST_PART, key: pair.publicKey };
  return { ...part, sig: await sign(pair, PURPOSE, [checksum, part]) };
}

/** Throws a `FileError` if the part is signed, and the file is not as its key signed it. */
export async function checkLastPart({ sig, ...part }: JsonObject, checksum: string): Promise<void> {
  const { key } = part;
  if (sig === undefined && key === undefined) return;
  if (typeof key === 'string' && typeof sig === 'string' && (await verify(key, PURPOSE, [checksum, part], sig))) return;
  throw new FileError('SIGNATURE', fact('signature.file'));
}
