// The team's keys. A device keeps every one that it was given, so that it can read old documents.
import { bytesToHex } from '@noble/hashes/utils.js';
import { type Bytes, concatBytes, parseBase64Url, toBase64Url } from '../../crypto/encoding.js';
import type { KeyPair, PublicKey } from '../../crypto/keys.js';
import { deriveSecret, sealTo, unsealWith } from '../../crypto/seal.js';

/** Keys by their ids. */
export type Keyring = Map<string, Bytes>;

const KEY_BYTES = 32;

/** An id is derived from its key, so no other key can be passed off under it. */
export async function teamKeyId(key: Bytes): Promise<string> {
  return bytesToHex(await deriveSecret(key, 'team-key-id')).slice(0, 32);
}

export async function wrapKeys(keyring: Keyring, recipient: PublicKey): Promise<string> {
  return toBase64Url(await sealTo(recipient, 'team-keys', concatBytes(...keyring.values())));
}

/** Empty, unless they were wrapped for this pair. */
export async function unwrapKeys(own: KeyPair, wrapped: string | undefined): Promise<Keyring> {
  const sealed = wrapped === undefined ? undefined : parseBase64Url(wrapped);
  const bytes = (sealed && (await unsealWith(own, 'team-keys', sealed))) ?? new Uint8Array();
  const keyring: Keyring = new Map();
  for (let at = 0; at + KEY_BYTES <= bytes.length; at += KEY_BYTES) {
    const key = bytes.slice(at, at + KEY_BYTES);
    keyring.set(await teamKeyId(key), key);
  }
  return keyring;
}
