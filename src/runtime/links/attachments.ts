import type { Json } from '../../expression/json.js';
import { attachmentsIn } from '../../workflow/fields/attachment.js';
import type { Transaction } from '../store/transaction.js';
import type { AttachmentBytes } from './bundle.js';

/** The bytes that this device has of the attachments that a plain JSON value refers to. */
export async function readBytesOf(tx: Transaction, value: object): Promise<AttachmentBytes> {
  const hashes = attachmentsIn(value as Json).map(({ hash }) => hash);
  const stored = await tx.tables.bytes.getMany(hashes);
  return new Map(hashes.flatMap((hash, at) => (stored[at] ? [[hash, stored[at]]] : [])));
}
