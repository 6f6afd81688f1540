import type { OnProgress } from '../../../src/protocol/exchange.js';
import type { Parcel } from '../../../src/snapshot/pack.js';
import { writeSnapshot } from '../../../src/snapshot/whole-snapshot.js';
import type { Attachment } from '../../../src/workflow/fields/attachment.js';
import type { Database } from '../../store/database.js';
import { toBase64 } from './base64.js';
import { jsonBlob } from './parts.js';

/** Writes the parcels, and the bytes of `attachments`. `missing` are those whose bytes are not on this device. */
export async function writeSnapshotFile(
  database: Database,
  parcels: readonly Parcel[],
  attachments: readonly Attachment[],
  onProgress: OnProgress,
): Promise<{ readonly blob: Blob; readonly missing: readonly Attachment[] }> {
  const packed = [];
  const missing: Attachment[] = [];
  for (const [at, attachment] of attachments.entries()) {
    onProgress({ stage: 'exporting', fraction: at / attachments.length });
    const bytes = await database.read(({ tables }) => tables.bytes.get(attachment.hash));
    if (bytes) packed.push({ hash: attachment.hash, data: toBase64(bytes) });
    else missing.push(attachment);
  }
  return { blob: jsonBlob([writeSnapshot(parcels, packed, database.now())]), missing };
}
