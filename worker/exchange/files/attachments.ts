// Attachments' bytes in a file. Only one attachment is in memory at a time, on the way out and on the way in.
import { FileError } from '../../../src/snapshot/file-error.js';
import type { PackedAttachment } from '../../../src/snapshot/schema/files.js';
import type { Attachment } from '../../../src/workflow/fields/attachment.js';
import { hashBytes } from '../../store/attachments.js';
import type { Database } from '../../store/database.js';
import { fromBase64, toBase64 } from './base64.js';
import type { PartInFile } from './parts.js';

/** In base64 this many bytes just fit into one piece of a file. */
const BYTES_IN_A_TEXT = 750_000;

/** The attachments whose bytes some files carry, by hash, each with a way to read them. */
export type Carried = Map<string, () => Promise<Uint8Array<ArrayBuffer>>>;

/** A part for each attachment. One whose bytes are not on this device is added to `missing` instead. */
export async function* attachmentParts(
  database: Database,
  attachments: Iterable<Attachment>,
  missing: Attachment[],
): AsyncGenerator<{ readonly attachments: readonly PackedAttachment[] }> {
  for (const attachment of attachments) {
    const { hash } = attachment;
    const bytes = await database.read(({ tables }) => tables.bytes.get(hash));
    if (bytes) yield { attachments: [{ hash, data: packBytes(bytes) }] };
    else missing.push(attachment);
  }
}

function packBytes(bytes: Uint8Array): string[] {
  return Array.from({ length: Math.ceil(bytes.length / BYTES_IN_A_TEXT) }, (_, at) =>
    toBase64(bytes.subarray(at * BYTES_IN_A_TEXT, (at + 1) * BYTES_IN_A_TEXT)),
  );
}

/** Checks a part's attachments, and notes in `carried` how to read each again. */
export async function noteCarried(
  attachments: readonly PackedAttachment[],
  readAgain: PartInFile['readAgain'],
  carried: Carried,
): Promise<void> {
  for (const attachment of attachments) {
    await unpackBytes(attachment);
    carried.set(attachment.hash, bytesReader(attachment.hash, readAgain));
  }
}

/** A function of its own, so that what it returns keeps none of the bytes alive. */
function bytesReader(hash: string, readAgain: PartInFile['readAgain']) {
  return async () => {
    const { attachments = [] } = await readAgain();
    return unpackBytes(attachments.find((each) => each.hash === hash) ?? { hash, data: [] });
  };
}

/** Bytes are stored under their hash, so wrong ones would stand in for the right ones for good. */
export async function unpackBytes({ hash, data }: PackedAttachment): Promise<Uint8Array<ArrayBuffer>> {
  const bytes = fromBase64(data);
  if ((await hashBytes(bytes)) === hash) return bytes;
  throw new FileError(
    'CHECKSUM',
    'An attachment in the file is not the one that was attached. Have the file sent again.',
  );
}
