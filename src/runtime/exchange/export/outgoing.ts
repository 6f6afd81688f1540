// An instance on its way into a file: worked out without a write, and stored only once the file is whole.
import { fact } from '../../../messages/fact.js';
import type { SnapshotOptions } from '../../../protocol/exchange.js';
import { type Home, homeOf } from '../../../snapshot/delivery.js';
import type { Parcel } from '../../../snapshot/pack.js';
import type { Custody } from '../../../snapshot/record.js';
import { send } from '../../../snapshot/send.js';
import { findSender, mayLack, senderOf, usualReceiver } from '../../../snapshot/senders.js';
import type { Attachment } from '../../../workflow/fields/attachment.js';
import { sameJson } from '../../../workflow/json.js';
import { readIssued } from '../../links/issued.js';
import { rememberNames } from '../../signing/known-names.js';
import { missingAttachments } from '../../store/attachments.js';
import type { Database } from '../../store/database.js';
import { hasEffectInFlight } from '../../store/effects.js';
import { HostError } from '../../store/failure.js';
import { writeRecord } from '../../store/records.js';
import type { Transaction } from '../../store/transaction.js';
import { attachmentsOf, inBatches, readDrafts, requireStored, type Stored } from '../stored.js';

export interface Outgoing extends Parcel {
  readonly title: string;
  readonly home: Home;
  /** The stored custody that `record` was worked out from. */
  readonly before: Custody;
  /** How many drafts the instance has, whether or not they go along. */
  readonly draftCount: number;
  /** The attachments whose bytes go into the file. */
  readonly carried: readonly Attachment[];
  /** Those that stay behind, since the receiver has them. */
  readonly spared: readonly Attachment[];
  /** Those whose bytes were not on this device when it was read. */
  readonly lacking: readonly Attachment[];
}

/** Without `marks`, home's record goes into the file just as it is stored. */
export async function readOutgoing(
  tx: Transaction,
  id: string,
  { move, by, to }: SnapshotOptions,
  marks: boolean,
): Promise<Outgoing> {
  const [stored, drafts] = await Promise.all([requireStored(tx, id), readDrafts(tx, id)]);
  if (move) await checkMove(tx, stored);
  const { graph, earlier, title } = stored;
  const device = { ...tx.device, by };
  const record = marks ? send(graph, stored.record, device, move) : stored.record;
  const parcel = {
    graph,
    earlier,
    record,
    drafts: move ? drafts : [],
    links: move ? await readIssued(tx, id) : [],
    move: move || undefined,
  };

  const attachments = attachmentsOf([parcel]);
  const missing = new Set(await missingAttachments(tx, attachments));
  const lasting = new Set(attachmentsOf([{ ...parcel, drafts: [] }]).map(({ hash }) => hash));
  // A draft's attachments go when it is discarded, so no other device may count on their being here.
  const held = attachments.filter((attachment) => lasting.has(attachment.hash) && !missing.has(attachment));
  const named = to === 'anyone' ? undefined : findSender(record, to?.device);
  const carried = mayLack(to ? named : usualReceiver(record, device.id), attachments);
  const inFile = new Set(carried);
  return {
    ...parcel,
    sender: attachments.length > 0 ? senderOf(device, held) : undefined,
    title,
    home: homeOf(record, device.id),
    before: stored.record.custody,
    draftCount: drafts.length,
    carried,
    spared: attachments.filter((attachment) => !inFile.has(attachment)),
    lacking: [...missing],
  };
}

async function checkMove(tx: Transaction, { record, title }: Pick<Stored, 'record' | 'title'>): Promise<void> {
  if (record.custody.role === 'copy' && !record.custody.moving) {
    throw new HostError('HOME_ONLY', fact('export.copyCannotMove', { title }));
  }
  if (await hasEffectInFlight(tx, record.state.id)) {
    throw new HostError('INVALID_COMMAND', fact('export.actionInFlight', { title }));
  }
}

/**
 * Stores what the file says of home: that its tasks are out, or that it was given up. Gives false if an instance went on
 * while the file was written. That file must not leave, since its log is not the one here.
 */
export async function storeOutgoing(database: Database, all: readonly Outgoing[], move = false): Promise<boolean> {
  const marked = all.filter(({ record, before }) => record.custody.head !== before.head);
  // A move gives up all of its instances or none.
  for (const [batch] of inBatches(marked, move ? marked.length : undefined)) {
    const stored = await database.write(async (tx) => {
      const heads = await tx.tables.heads.getMany(batch.map(({ record }) => record.state.id));
      if (!batch.every(({ before }, at) => sameJson(heads[at]?.custody, before))) return false;
      if (move) await Promise.all(batch.map((each) => checkMove(tx, each)));
      await Promise.all(batch.map(({ graph, record }) => writeRecord(tx, graph, record)));
      for (const { record } of batch) await rememberNames(tx, record);
      return true;
    });
    if (!stored) return false;
  }
  return true;
}
