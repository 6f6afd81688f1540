// ECDSA with SHA-256 over a JSON value. Signatures are random, so they must stay out of ids.
import { bytesToHex, hexToBytes } from '@noble/hashes/utils.js';
import { parseBase64Url, toBase64Url } from './encoding.js';
import { importPublicKey, type KeyPair, type PublicKey } from './keys.js';
import { bytesFor, type Purpose } from './purpose.js';

/** `r` and `s` in base64url, 86 characters long. */
export type Signature = string;

const ECDSA = { name: 'ECDSA', hash: 'SHA-256' };
const HALF = 32;

/**
 * The order of P-256. Anyone can turn a signature (r, s) into a second valid one, (r, ORDER - s). Only the one with the
 * lower `s` is made and accepted here, so that a changed signature never verifies.
 */
const ORDER = 0xffffffff00000000ffffffffffffffffbce6faada7179e84f3b9cac2fc632551n;

function sOf(signature: Uint8Array): bigint {
  return BigInt(`0x${bytesToHex(signature.subarray(HALF))}`);
}

export async function sign({ privateKey }: KeyPair, purpose: Purpose, value: unknown): Promise<Signature> {
  const signature = new Uint8Array(await crypto.subtle.sign(ECDSA, privateKey, bytesFor(purpose, value)));
  const s = sOf(signature);
  if (s > ORDER / 2n) signature.set(hexToBytes((ORDER - s).toString(16).padStart(2 * HALF, '0')), HALF);
  return toBase64Url(signature);
}

/** Importing a key costs as much as verifying with it, and a file has many signatures by few keys. */
const imported = new Map<PublicKey, Promise<CryptoKey | undefined>>();
const MOST_IMPORTED = 256;

function verifierOf(key: PublicKey): Promise<CryptoKey | undefined> {
  const verifier = imported.get(key) ?? importPublicKey('signing', key);
  if (imported.size >= MOST_IMPORTED) imported.clear();
  imported.set(key, verifier);
  return verifier;
}

/** A malformed key or signature gives `false`, like a wrong one. */
export async function verify(key: PublicKey, purpose: Purpose, value: unknown, signature: Signature): Promise<boolean> {
  const bytes = parseBase64Url(signature);
  if (bytes?.length !== 2 * HALF || sOf(bytes) > ORDER / 2n) return false;
  const verifier = await verifierOf(key);
  return verifier !== undefined && crypto.subtle.verify(ECDSA, verifier, bytes, bytesFor(purpose, value));
}
