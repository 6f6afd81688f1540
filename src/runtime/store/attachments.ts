// Bytes are written once, under their hash, and go when the last instance or draft that uses them does.
import { bytesToHex } from '@noble/hashes/utils.js';
import type { Json } from '../../expression/json.js';
import { fact } from '../../messages/fact.js';
import { type Attachment, attachmentsIn } from '../../workflow/fields/attachment.js';
import { HostError } from './failure.js';
import { only, within } from './ranges.js';
import type { DraftKey } from './schema.js';
import type { Transaction } from './transaction.js';

export const ATTACHMENT_COUNTER = 'attachments';

function countBytes(tx: Transaction, size: number, sign: 1 | -1): void {
  tx.counters.add(ATTACHMENT_COUNTER, 'files', sign);
  tx.counters.add(ATTACHMENT_COUNTER, 'bytes', sign * size);
  tx.touch('storage');
}

/** Call it before a transaction begins: awaiting a digest inside one would commit it early. */
export async function hashBytes(bytes: Uint8Array<ArrayBuffer>): Promise<string> {
  return bytesToHex(new Uint8Array(await crypto.subtle.digest('SHA-256', bytes)));
}

export async function storeBytes(tx: Transaction, hash: string, bytes: Uint8Array<ArrayBuffer>): Promise<void> {
  if (await tx.tables.attachments.get(hash)) return;
  tx.send(tx.tables.attachments.add({ hash, size: bytes.length }));
  tx.send(tx.tables.bytes.add(bytes, hash));
  countBytes(tx, bytes.length, 1);
}

export function keepAttachment(tx: Transaction, [instanceId, form]: DraftKey, hash: string): void {
  tx.send(tx.tables.uses.put({ instanceId, form, hash }));
}

/** Keeps every attachment that a plain JSON value refers to. */
export function keepAttachments(tx: Transaction, user: DraftKey, value: object): void {
  for (const { hash } of attachmentsIn(value as Json)) keepAttachment(tx, user, hash);
}

export async function requireAttachments(tx: Transaction, value: object): Promise<void> {
  const wanted = attachmentsIn(value as Json);
  if (wanted.length === 0) return;
  const stored = await tx.tables.attachments.getMany(wanted.map(({ hash }) => hash));
  const missing = wanted.find(({ size }, i) => stored[i]?.size !== size);
  if (missing) throw new HostError('ATTACHMENT_MISSING', fact('runtime.attachmentMissing', { name: missing.name }));
}

/** Ends the uses of one form or, without `form`, of an instance and all its forms. */
export async function releaseAttachments(tx: Transaction, ...user: [instanceId: string] | DraftKey): Promise<void> {
  const uses = await tx.tables.uses.keys(within(...user));
  for (const key of uses) tx.send(tx.tables.uses.delete(key));
  await freeUnused(
    tx,
    uses.map(([, , hash]) => hash),
  );
}

export async function freeUnused(tx: Transaction, hashes: Iterable<string>): Promise<void> {
  const { uses, attachments, bytes } = tx.tables;
  const free = async (hash: string) => {
    const [[use], row] = await Promise.all([
      uses.rows({ index: 'hash', ...only(hash), limit: 1 }),
      attachments.get(hash),
    ]);
    if (use || !row) return;
    tx.send(attachments.delete(hash));
    tx.send(bytes.delete(hash));
    countBytes(tx, row.size, -1);
  };
  await Promise.all([...new Set(hashes)].map(free));
}

/** Those of the attachments whose bytes are not on this device. */
export async function missingAttachments(tx: Transaction, attachments: readonly Attachment[]): Promise<Attachment[]> {
  const stored = await tx.tables.attachments.getMany(attachments.map(({ hash }) => hash));
  return attachments.filter((_, at) => !stored[at]);
}

/** Whether an instance or one of its drafts refers to an attachment whose bytes are not on this device. */
export async function lacksBytes({ tables }: Transaction, instanceId: string): Promise<boolean> {
  const uses = await tables.uses.keys(within(instanceId));
  return (await tables.attachments.getMany(uses.map(([, , hash]) => hash))).includes(undefined);
}
