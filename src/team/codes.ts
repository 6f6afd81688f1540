// An invitation's code and a recovery key are both a database's address and a secret. The secret gives an account on
// the server, and opens a locker there that holds the rest, so a code is short enough for a QR code or for paper.
import { bytesToHex } from '@noble/hashes/utils.js';
import * as v from 'valibot';
import { type Bytes, parseBase64Url, toBase64Url, utf8 } from '../crypto/encoding.js';
import { deriveSecret, seal, unseal } from '../crypto/seal.js';
import { fact } from '../messages/fact.js';
import { jsonBytes, parseAs } from './bytes.js';
import { type Address, parseAddress, urlOf } from './mailbox/couch.js';
import type { Mailbox } from './mailbox/mailbox.js';
import { notAllowed } from './trouble.js';

export interface Code {
  readonly kind: 'invitation' | 'recovery';
  readonly address: Address;
  readonly secret: Bytes;
}

const pair = v.object({ publicKey: v.string(), secret: v.string() });

const lockerSchema = v.object({
  team: v.string(),
  teamName: v.string(),
  signing: pair,
  /** Only the recovery key has one. */
  sealing: v.optional(pair),
  people: v.array(v.string()),
  expiresAt: v.optional(v.number()),
});

export type Locker = v.InferOutput<typeof lockerSchema>;

export function writeCode({ kind, address, secret }: Code): string {
  return `${kind}.${toBase64Url(utf8(urlOf(address)))}.${toBase64Url(secret)}`;
}

/** Mail may have wrapped and quoted the text. */
export function readCode(text: string): Code {
  const joined = String(text).replaceAll(/[\s>]+/g, '');
  const [, kind, url = '', encoded = ''] = /(invitation|recovery)\.([\w-]{1,2000})\.([\w-]{43})/.exec(joined) ?? [];
  const secret = parseBase64Url(encoded);
  if (!secret || (kind !== 'invitation' && kind !== 'recovery')) throw notAllowed(fact('team.noCode'));
  return { kind, address: parseAddress(new TextDecoder().decode(parseBase64Url(url))), secret };
}

/** Names a code in the open: in the roster, and in the ids of its locker and its requests. */
export async function codeId(secret: Bytes): Promise<string> {
  return bytesToHex(await deriveSecret(secret, 'code-id')).slice(0, 32);
}

export async function sealLocker(secret: Bytes, locker: Locker): Promise<string> {
  return toBase64Url(await seal(secret, 'locker', jsonBytes(locker)));
}

/** A locker is part of the roster's document that made the code. */
export async function openLocker(mailbox: Mailbox, secret: Bytes): Promise<Locker> {
  for (const { locker } of await mailbox.under([`roster:${await codeId(secret)}:`])) {
    const sealed = typeof locker === 'string' ? parseBase64Url(locker) : undefined;
    const opened = sealed && parseAs(lockerSchema, await unseal(secret, 'locker', sealed));
    if (opened) return opened;
  }
  throw notAllowed(fact('team.noLocker'));
}
