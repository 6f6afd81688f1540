// Each device, invitation and recovery key has an account on the server. Only its holder knows the password. The
// roster has the verifier, from which any admin's device can make the account again.
import { bytesToHex } from '@noble/hashes/utils.js';
import { type Bytes, toBase64Url, utf8 } from '../../crypto/encoding.js';
import { deriveSecret } from '../../crypto/seal.js';
import { hashJson, sameJson } from '../../workflow/json.js';
import { type Couch, jsonOf, type Login, troubleIn } from './couch.js';

/** A password's hash, as CouchDB stores it. */
export interface Verifier {
  readonly salt: string;
  readonly hash: string;
}

/** A steward, which is an admin's device or the office, also manages accounts. The first three reach the database. */
export type Standing = 'steward' | 'device' | 'invited' | 'removed' | 'expired' | 'revoked' | `used-by-${string}`;

export const OPEN_STANDINGS = ['steward', 'device', 'invited'] as const;

/** The password is 256 random bits, so stretching it would only slow every request. */
const ITERATIONS = 10;
const ATTEMPTS = 4;

export const roleOf = (database: string, standing: Standing): string => `${database}.${standing}`;

/** It covers the whole verifier, so nobody can ask for an account under another's name. */
export const accountId = (verifier: Verifier): string => hashJson([verifier.salt, verifier.hash]).slice(0, 32);

export async function accountOf(database: string, secret: Bytes): Promise<Login & { readonly verifier: Verifier }> {
  const password = toBase64Url(await deriveSecret(secret, 'server-password'));
  const salt = bytesToHex(await deriveSecret(secret, 'server-salt')).slice(0, 32);
  const key = await crypto.subtle.importKey('raw', utf8(password), 'PBKDF2', false, ['deriveBits']);
  // SHA-1 is the one hash that every CouchDB 3 reads here.
  const derivation = { name: 'PBKDF2', hash: 'SHA-1', salt: utf8(salt), iterations: ITERATIONS };
  const verifier = { salt, hash: bytesToHex(new Uint8Array(await crypto.subtle.deriveBits(derivation, key, 160))) };
  return { name: `${database}.${accountId(verifier)}`, password, verifier };
}

/**
 * Makes the account or changes its standing, and says whether it had to. A closed account stays closed, so a device
 * with an old roster cannot let a removed one back in.
 */
export async function putAccount(couch: Couch, verifier: Verifier, standing: Standing): Promise<boolean> {
  const { database } = couch.address;
  const name = `${database}.${accountId(verifier)}`;
  const path = `_users/org.couchdb.user:${name}`;
  const roles = [roleOf(database, standing)];
  for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
    const found = await couch.send('GET', path, { allow: [404] });
    const stored = found.status === 404 ? undefined : (jsonOf(found) as { _rev?: string; roles?: string[] });
    const isOpen = OPEN_STANDINGS.some((open) => stored?.roles?.includes(roleOf(database, open)));
    if (stored && (!isOpen || sameJson(stored.roles, roles))) return false;
    const password = {
      password_scheme: 'pbkdf2',
      iterations: ITERATIONS,
      salt: verifier.salt,
      derived_key: verifier.hash,
    };
    const json = { _rev: stored?._rev, type: 'user', name, roles, ...password };
    if ((await couch.send('PUT', path, { json, allow: [409] })).status !== 409) return true;
  }
  throw troubleIn('409 conflict');
}
