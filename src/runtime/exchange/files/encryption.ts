// AES-256-GCM under a key from PBKDF2, a chunk at a time. Each file has its own salt and so its own
// key, which lets a chunk's number be its nonce: chunks cannot be dropped, swapped or cut off.
import { toBase64 } from '../../../crypto/encoding.js';
import { fact } from '../../../messages/fact.js';
import type { Message } from '../../../messages/message.js';
import { FileError, truncated } from '../../../snapshot/file-error.js';
import { checkShape } from '../../../snapshot/schema/basics.js';
import { ENCRYPTED, encryptedHeadSchema, encryptedPartSchema, FORMAT_VERSION } from '../../../snapshot/schema/files.js';
import { fromBase64 } from './base64.js';
import { chunksOf, keptBlob, type OnFraction, writeList } from './blobs.js';

const ITERATIONS = 600_000;
const NOTHING = new Uint8Array();

async function deriveKey(passphrase: string, salt: BufferSource, iterations: number): Promise<CryptoKey> {
  // Keyboards differ in how they compose accents, and phones add a space after a word.
  const typed = new TextEncoder().encode(passphrase.normalize('NFKC').trim());
  const secret = await crypto.subtle.importKey('raw', typed, 'PBKDF2', false, ['deriveKey']);
  const derivation = { name: 'PBKDF2', hash: 'SHA-256', salt, iterations };
  return crypto.subtle.deriveKey(derivation, secret, { name: 'AES-GCM', length: 256 }, false, ['encrypt', 'decrypt']);
}

function cipherFor(chunk: number, last = false): AesGcmParams {
  const iv = new DataView(new ArrayBuffer(12));
  iv.setUint32(7, chunk);
  iv.setUint8(11, Number(last));
  return { name: 'AES-GCM', iv };
}

export function encrypt(file: Blob, passphrase: string, onFraction: OnFraction): Promise<Blob> {
  async function* parts() {
    const salt = crypto.getRandomValues(new Uint8Array(16));
    const key = await deriveKey(passphrase, salt, ITERATIONS);
    let chunk = 0;
    const lock = async (bytes: BufferSource, last = false) =>
      toBase64(new Uint8Array(await crypto.subtle.encrypt(cipherFor(chunk++, last), key, bytes)));
    // The empty first chunk tells a wrong passphrase from a damaged file.
    yield {
      format: ENCRYPTED,
      version: FORMAT_VERSION,
      iterations: ITERATIONS,
      salt: toBase64(salt),
      check: await lock(NOTHING),
    };
    for await (const bytes of chunksOf(file, onFraction)) yield { data: await lock(bytes) };
    yield { data: await lock(NOTHING, true), last: true };
  }
  return writeList(parts());
}

function unlock(key: CryptoKey, chunk: number, data: string, last?: boolean): Promise<ArrayBuffer | undefined> {
  return crypto.subtle.decrypt(cipherFor(chunk, last), key, fromBase64(data)).catch(() => undefined);
}

/** The key of whichever passphrase opens the file. */
async function findKey(head: unknown, passphrases: readonly string[]): Promise<CryptoKey> {
  checkShape(encryptedHeadSchema, head);
  if (passphrases.length === 0) throw new FileError('NEEDS_PASSPHRASE', fact('file.needsPassphrase'));
  for (const passphrase of passphrases) {
    const key = await deriveKey(passphrase, fromBase64(head.salt), head.iterations);
    if (await unlock(key, 0, head.check)) return key;
  }
  throw new FileError('WRONG_PASSPHRASE', fact('file.wrongPassphrase'));
}

export async function decrypt(
  head: unknown,
  parts: AsyncIterable<unknown>,
  passphrases: readonly string[],
): Promise<Blob> {
  const key = await findKey(head, passphrases);
  const blobs: Blob[] = [];
  for await (const part of parts) {
    checkShape(encryptedPartSchema, part);
    const bytes = await unlock(key, blobs.length + 1, part.data, part.last);
    if (!bytes) throw new FileError('CHECKSUM', fact('file.changedSinceEncrypted'));
    if (part.last) return new Blob(blobs);
    blobs.push(await keptBlob(bytes));
  }
  throw truncated();
}

/** A file's name is not encrypted, so it tells only when the file was made. A random mark tells apart files of one minute. */
export function encryptedTitle(now: number): Message {
  const local = new Date(now - new Date(now).getTimezoneOffset() * 60_000).toISOString();
  const time = `${local.slice(0, 10)} ${local.slice(11, 13)}${local.slice(14, 16)}`;
  return fact('fileName.encrypted', { time, mark: crypto.randomUUID().slice(0, 6) });
}
