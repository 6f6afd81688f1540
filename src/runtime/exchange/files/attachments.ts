// Attachments' bytes in a file. Each goes in stretches, a part for each, so it is never in memory whole as text.
/// <reference lib="es2024.arraybuffer" />
import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex } from '@noble/hashes/utils.js';
import { toBase64 } from '../../../crypto/encoding.js';
import { fact } from '../../../messages/fact.js';
import { FileError } from '../../../snapshot/file-error.js';
import type { PackedAttachment } from '../../../snapshot/schema/files.js';
import type { Attachment } from '../../../workflow/fields/attachment.js';
import type { Database } from '../../store/database.js';
import { fromBase64 } from './base64.js';
import type { PartInFile } from './parts.js';

/** In base64 this many bytes just fit into a part that needs no pieces. */
const STRETCH = 750_000;

/** The attachments whose bytes some files carry, by hash, each with a way to read them. */
export type Carried = Map<string, () => Promise<Uint8Array<ArrayBuffer>>>;

/** Reads one stretch of an attachment from its file, in base64. */
type ReadStretch = () => Promise<string>;

/** The parts for these attachments. One whose bytes are not on this device is added to `missing` instead. */
export async function* attachmentParts(
  database: Database,
  attachments: Iterable<Attachment>,
  missing: Attachment[],
  onWritten: () => void,
): AsyncGenerator<{ readonly attachments: readonly PackedAttachment[] }> {
  for (const attachment of attachments) {
    const { hash } = attachment;
    const bytes = await database.read(({ tables }) => tables.bytes.get(hash));
    if (!bytes) {
      missing.push(attachment);
      continue;
    }
    let at = 0;
    do {
      const data = toBase64(bytes.subarray(at, at + STRETCH));
      at += STRETCH;
      yield { attachments: [at < bytes.length ? { hash, data, more: true } : { hash, data }] };
    } while (at < bytes.length);
    freeBytes(bytes);
    onWritten();
  }
}

/** Gives their memory back at once. The garbage collector would let several large attachments pile up first. */
export function freeBytes(bytes: Uint8Array<ArrayBuffer>): void {
  // Node 20 has no `transfer`.
  bytes.buffer.transfer?.(0);
}

/** Checks the attachments of one file as their stretches come, and notes how to read each again. */
export class AttachmentChecker {
  readonly carried: Carried = new Map();
  #digest = sha256.create();
  #size = 0;
  #stretches: ReadStretch[] = [];

  addPart(attachments: readonly PackedAttachment[], readAgain: PartInFile['readAgain']): void {
    for (const [at, stretch] of attachments.entries()) this.add(stretch, stretchReader(readAgain, at));
  }

  add({ hash, data, more }: PackedAttachment, read: ReadStretch): void {
    const bytes = fromBase64(data);
    this.#digest.update(bytes);
    this.#size += bytes.length;
    this.#stretches.push(read);
    if (more) return;
    // Bytes are stored under their hash, so wrong ones would stand in for the right ones for good.
    if (bytesToHex(this.#digest.digest()) !== hash) throw wrongBytes();
    this.carried.set(hash, bytesReader(hash, this.#size, this.#stretches));
    this.#digest = sha256.create();
    this.#size = 0;
    this.#stretches = [];
  }
}

/** These two are functions of their own, so that what they return keeps none of the bytes alive. */
function stretchReader(readAgain: PartInFile['readAgain'], at: number): ReadStretch {
  return async () => (await readAgain()).attachments?.[at]?.data ?? '';
}

function bytesReader(hash: string, size: number, stretches: readonly ReadStretch[]) {
  return async () => {
    const bytes = new Uint8Array(size);
    const digest = sha256.create();
    let filled = 0;
    for (const read of stretches) {
      const stretch = fromBase64(await read());
      bytes.set(stretch, filled);
      digest.update(stretch);
      filled += stretch.length;
    }
    if (bytesToHex(digest.digest()) !== hash) throw wrongBytes();
    return bytes;
  };
}

function wrongBytes(): FileError {
  return new FileError('CHECKSUM', fact('file.wrongAttachment'));
}
