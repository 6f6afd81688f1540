import type { OnProgress } from '../../../protocol/exchange.js';
import type { Edition } from '../../../snapshot/editions.js';
import type { Parcel } from '../../../snapshot/pack.js';
import { snapshotParts } from '../../../snapshot/parts.js';
import type { Attachment } from '../../../workflow/fields/attachment.js';
import { signParcels } from '../../signing/records.js';
import { deviceSigner } from '../../signing/signer.js';
import type { Database } from '../../store/database.js';
import { attachmentParts } from './attachments.js';
import { writeParts } from './parts.js';

/** Writes the parcels, and the bytes of `attachments`. `missing` are those whose bytes are not on this device. */
export async function writeSnapshotFile(
  database: Database,
  parcels: readonly Parcel[],
  attachments: readonly Attachment[],
  onProgress: OnProgress,
  editions: readonly Edition[] = [],
): Promise<{ readonly blob: Blob; readonly missing: readonly Attachment[] }> {
  const missing: Attachment[] = [];
  const signer = await deviceSigner(database);
  const signed = await signParcels(signer, parcels);
  let done = 0;
  async function* parts() {
    yield* snapshotParts(signed, database.now());
    for (const edition of editions) yield { editions: [edition] };
    yield* attachmentParts(database, attachments, missing, () => done++);
  }
  const report = () => onProgress({ stage: 'exporting', fraction: done / Math.max(1, attachments.length) });
  return { blob: await writeParts(parts(), signer, report), missing };
}
