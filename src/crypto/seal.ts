// Authenticated encryption, under a shared secret or to a public key. Every message has an AES-256-GCM key of its own,
// from HKDF-SHA-256, so one secret can seal any number of messages with no risk of a nonce being used twice.
import { type Bytes, concatBytes, parseBase64Url, randomBytes, toBase64Url } from './encoding.js';
import { createPair, importPublicKey, type KeyPair, POINT_BYTES, type PublicKey } from './keys.js';
import { bytesFor, type Purpose } from './purpose.js';

const SECRET_BYTES = 32;
const SALT_BYTES = 24;
const NO_SALT = new Uint8Array();

export function createSecret(): Bytes {
  return randomBytes(SECRET_BYTES);
}

async function expand(secret: BufferSource, salt: Bytes, info: Bytes): Promise<Bytes> {
  const material = await crypto.subtle.importKey('raw', secret, 'HKDF', false, ['deriveBits']);
  const derivation = { name: 'HKDF', hash: 'SHA-256', salt, info };
  return new Uint8Array(await crypto.subtle.deriveBits(derivation, material, 8 * SECRET_BYTES));
}

/** Another secret, which is always the same for the same arguments. `secret` must be random, and not a passphrase. */
export function deriveSecret(secret: Bytes, purpose: Purpose, about?: unknown): Promise<Bytes> {
  return expand(secret, NO_SALT, bytesFor(purpose, ['derived', about]));
}

/** The nonce can be constant, since each key encrypts once. */
async function cipher(way: 'encrypt' | 'decrypt', oneOffKey: Bytes, bytes: Bytes, additionalData: Bytes) {
  const key = await crypto.subtle.importKey('raw', oneOffKey, 'AES-GCM', false, [way]);
  const parameters = { name: 'AES-GCM', iv: new Uint8Array(12), additionalData };
  return new Uint8Array(await crypto.subtle[way](parameters, key, bytes));
}

/** Adds 40 bytes. `about` is any JSON that the message belongs to: it is not sent, and the reader must give the same. */
export async function seal(secret: Bytes, purpose: Purpose, plain: Bytes, about?: unknown): Promise<Bytes> {
  const salt = randomBytes(SALT_BYTES);
  const key = await expand(secret, salt, bytesFor(purpose, ['sealed']));
  return concatBytes(salt, await cipher('encrypt', key, plain, bytesFor(purpose, about)));
}

/** Nothing, if the message was changed, or sealed with another secret, purpose or `about`. */
export async function unseal(
  secret: Bytes,
  purpose: Purpose,
  sealed: Bytes,
  about?: unknown,
): Promise<Bytes | undefined> {
  const key = await expand(secret, sealed.subarray(0, SALT_BYTES), bytesFor(purpose, ['sealed']));
  return cipher('decrypt', key, sealed.subarray(SALT_BYTES), bytesFor(purpose, about)).catch(() => undefined);
}

async function agree(own: KeyPair, other: PublicKey, info: Bytes): Promise<Bytes | undefined> {
  const key = await importPublicKey('sealing', other);
  if (!key) return undefined;
  return expand(await crypto.subtle.deriveBits({ name: 'ECDH', public: key }, own.privateKey, 256), NO_SALT, info);
}

/**
 * Seals to a `sealing` key, through ECDH with a one-off pair. Adds 81 bytes. It does not say who sealed: sign for that.
 * Throws a `RangeError` if `recipient` is not a key.
 */
export async function sealTo(recipient: PublicKey, purpose: Purpose, plain: Bytes, about?: unknown): Promise<Bytes> {
  const oneOff = await createPair('sealing');
  const key = await agree(oneOff, recipient, bytesFor(purpose, ['sealed-to', oneOff.publicKey, recipient]));
  const point = parseBase64Url(oneOff.publicKey);
  if (!key || !point) throw new RangeError('The recipient is not a P-256 public key.');
  return concatBytes(point, await cipher('encrypt', key, plain, bytesFor(purpose, about)));
}

/** Nothing, if the message was changed, or sealed to another key, or with another purpose or `about`. */
export async function unsealWith(
  own: KeyPair,
  purpose: Purpose,
  sealed: Bytes,
  about?: unknown,
): Promise<Bytes | undefined> {
  const oneOff = toBase64Url(sealed.subarray(0, POINT_BYTES));
  const key = await agree(own, oneOff, bytesFor(purpose, ['sealed-to', oneOff, own.publicKey]));
  return key && cipher('decrypt', key, sealed.subarray(POINT_BYTES), bytesFor(purpose, about)).catch(() => undefined);
}
