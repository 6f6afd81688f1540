// A roster's entry as it lies on the server: encrypted, beside the keys that it wraps and the locker of a code.
import * as v from 'valibot';
import { parseBase64Url, toBase64Url } from '../../crypto/encoding.js';
import { keyId } from '../../crypto/key-id.js';
import type { KeyPair } from '../../crypto/keys.js';
import { createSecret, seal, unseal } from '../../crypto/seal.js';
import { sign } from '../../crypto/sign.js';
import { copyJson } from '../../workflow/json.js';
import { jsonBytes, nonce, parseAs } from '../bytes.js';
import type { Document } from '../mailbox/mailbox.js';
import { type Entry, type Identity, type SignedEntry, signedEntrySchema } from './entries.js';
import { type Keyring, teamKeyId, unwrapKeys, wrapKeys } from './keyring.js';

export const sealedEntrySchema = v.object({
  /** The id of the code that the entry makes, if it makes one. */
  tag: v.string(),
  /** The id of the team key that opens `data`. */
  key: v.string(),
  data: v.string(),
  /** The keyring, by the id of each sealing key that it is wrapped for. */
  wraps: v.record(v.string(), v.string()),
  locker: v.optional(v.string()),
});

export type SealedEntry = v.InferOutput<typeof sealedEntrySchema>;

export interface Draft extends Omit<Entry, 'newKey' | 'grant'> {
  /** The key to encrypt with. Without one, the entry brings in a new key. */
  readonly key: string | undefined;
  /** The devices that are given the keyring. */
  readonly recipients: readonly Identity[];
}

/** Binds the open parts to the encrypted one, so that the server cannot take one away unnoticed. */
const aboutOf = ({ tag, wraps, locker }: Omit<SealedEntry, 'key' | 'data'>) => [tag, wraps, locker ?? null];

/** `codeFor` is given the finished entry, since the first one's hash is the team's id, which its locker holds. */
export async function sealEntry(
  { key: given, recipients, ...draft }: Draft,
  signing: KeyPair,
  known: Keyring,
  codeFor?: (entry: Entry) => Promise<{ readonly tag: string; readonly locker: string }>,
): Promise<{ readonly signed: SignedEntry; readonly sealed: SealedEntry; readonly keyring: Keyring }> {
  const secret = known.get(given ?? '') ?? createSecret();
  const key = await teamKeyId(secret);
  const keyring = new Map([...known, [key, secret]]);
  const grant = recipients.length > 0 ? { keys: [...keyring.keys()], to: recipients.map(({ id }) => id) } : undefined;
  const entry: Entry = copyJson({ ...draft, grant, newKey: key === given ? undefined : key });
  const signed = { entry, signature: await sign(signing, 'roster-entry', entry) };
  const wraps = await Promise.all(
    recipients.map(async ({ sealing }) => [keyId(sealing), await wrapKeys(keyring, sealing)] as const),
  );
  const open = { tag: '', wraps: Object.fromEntries(wraps), ...(await codeFor?.(entry)) };
  const data = toBase64Url(await seal(secret, 'roster-document', jsonBytes(signed), aboutOf(open)));
  return { signed, sealed: { ...open, key, data }, keyring };
}

export function keysIn({ wraps }: SealedEntry, sealing: KeyPair): Promise<Keyring> {
  return unwrapKeys(sealing, wraps[keyId(sealing.publicKey)]);
}

export async function openEntry(sealed: SealedEntry, keyring: Keyring): Promise<SignedEntry | undefined> {
  const [secret, data] = [keyring.get(sealed.key), parseBase64Url(sealed.data)];
  return secret && data && parseAs(signedEntrySchema, await unseal(secret, 'roster-document', data, aboutOf(sealed)));
}

export function documentOf(sealed: SealedEntry): Document {
  return { _id: `roster:${sealed.tag}:${nonce()}`, ...sealed };
}
