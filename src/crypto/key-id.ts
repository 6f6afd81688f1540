import { hashJson } from '../workflow/json.js';
import type { PublicKey } from './keys.js';

/** 128 bits of a key's hash, in hex. It is synchronous, so a transaction may call it. */
export function keyId(key: PublicKey): string {
  return hashJson(['anabranch', 'key-id', key]).slice(0, 32);
}

/** The start of a key's id, for people to compare by eye: `3f2a 91c0 77de 0b15 a4e2`. Code compares whole keys. */
export function keyLabel(key: PublicKey): string {
  return keyId(key)
    .slice(0, 20)
    .replace(/.{4}(?!$)/g, '$& ');
}
