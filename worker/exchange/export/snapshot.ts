import type { ExportedFile, OnProgress, SnapshotOptions } from '../../../src/protocol/exchange.js';
import { FILE_LIMITS } from '../../../src/snapshot/json-file.js';
import { type Parcel, SHOWS_EVERYTHING, writeSnapshot } from '../../../src/snapshot/pack.js';
import type { PackedAttachment } from '../../../src/snapshot/schema/files.js';
import { send } from '../../../src/snapshot/send.js';
import { sameJson } from '../../../src/workflow/json.js';
import type { Database } from '../../store/database.js';
import { hasEffectInFlight } from '../../store/effects.js';
import { HostError, instanceNotFound, toFailure } from '../../store/failure.js';
import { writeRecord } from '../../store/records.js';
import { under } from '../../store/schema.js';
import type { Transaction } from '../../store/transaction.js';
import { toBase64 } from '../files/base64.js';
import { jsonBlob } from '../files/parts.js';
import { attachmentsOf, inBatches, readDrafts, requireStored } from '../stored.js';
import { counted, listed } from '../wording.js';

export async function exportSnapshot(
  database: Database,
  instanceIds: readonly string[],
  options: SnapshotOptions,
  onProgress: OnProgress,
): Promise<ExportedFile> {
  const ids = [...new Set(instanceIds)];
  await checkExport(database, ids, options);
  const sent: Sent[] = [];
  for (const [batch, fraction] of inBatches(ids)) {
    onProgress({ stage: 'exporting', fraction });
    sent.push(...(await sendBatch(database, batch, options)));
  }
  const parcels = sent.map((parcel) => (options.move ? { ...parcel, move: true } : { ...parcel, drafts: [] }));
  const attachments: PackedAttachment[] = [];
  const missing: string[] = [];
  for (const { hash, name } of attachmentsOf(parcels)) {
    onProgress({ stage: 'exporting', fraction: 1 });
    const bytes = await database.read(({ tables }) => tables.bytes.get(hash));
    if (bytes) attachments.push({ hash, data: toBase64(bytes) });
    else missing.push(name);
  }
  const blob = jsonBlob([writeSnapshot(parcels, attachments, database.now())]);
  checkSize(blob.size);
  return { title: titleFor(sent, options), blob, notes: [...notesOn(sent, missing, options)] };
}

interface Sent extends Parcel {
  readonly title: string;
  /** The disk had no room to note that it went out. */
  readonly unmarked?: true;
}

/** Refuses what is sure to fail before any instance is marked as sent. */
async function checkExport(database: Database, ids: readonly string[], { move }: SnapshotOptions): Promise<void> {
  if (ids.length === 0) throw new HostError('INVALID_COMMAND', 'Choose at least one instance to export.');
  const sizes = new Map<string, number>();
  const check = async (tx: Transaction, id: string) => {
    if (move) await checkMove(tx, id);
    else if (!(await tx.tables.heads.get(id))) throw instanceNotFound();
    const uses = await (move ? under(tx.tables.uses, id) : under(tx.tables.uses, id, '')).toArray();
    for (const row of await tx.tables.attachments.bulkGet(uses.map(({ hash }) => hash)))
      if (row) sizes.set(row.hash, row.size);
  };
  for (const [batch] of inBatches(ids)) await database.read((tx) => Promise.all(batch.map((id) => check(tx, id))));
  checkSize([...sizes.values()].reduce((sum, size) => sum + (size * 4) / 3, 0));
}

function checkSize(bytes: number): void {
  if (bytes <= FILE_LIMITS.bytes) return;
  const limit = `${FILE_LIMITS.bytes / 2 ** 20} MB`;
  throw new HostError(
    'TOO_LARGE',
    `A snapshot can be ${limit} at most. Export fewer instances at once, or make a backup.`,
  );
}

async function checkMove(tx: Transaction, id: string): Promise<void> {
  const head = await tx.tables.heads.get(id);
  if (!head) throw instanceNotFound();
  const { custody, summary } = head;
  if (custody.role === 'copy' && !custody.moving) {
    throw new HostError('HOME_ONLY', `This device has a copy of “${summary.title}”. Only its home can move it.`);
  }
  if (await hasEffectInFlight(tx, id)) {
    throw new HostError(
      'INVALID_COMMAND',
      `An action of “${summary.title}” is being sent. Move it once that has finished.`,
    );
  }
}

async function sendBatch(database: Database, ids: readonly string[], options: SnapshotOptions): Promise<Sent[]> {
  try {
    return await database.write((tx) => Promise.all(ids.map((id) => sendInstance(tx, id, options))));
  } catch (error) {
    // A move that is not stored would leave two homes. Anything else can leave a full device as it is.
    if (options.move || toFailure(error).code !== 'STORAGE_FULL') throw error;
    const stored = await database.read((tx) => Promise.all(ids.map((id) => readInstance(tx, id))));
    return stored.map((parcel) => ({ ...parcel, unmarked: true }));
  }
}

async function readInstance(tx: Transaction, id: string): Promise<Sent> {
  const [stored, drafts] = await Promise.all([requireStored(tx, id), readDrafts(tx, id)]);
  return { ...stored, drafts };
}

async function sendInstance(tx: Transaction, id: string, { move, by }: SnapshotOptions): Promise<Sent> {
  if (move) await checkMove(tx, id);
  const before = await readInstance(tx, id);
  const record = send(before.graph, before.record, { ...tx.device, by }, move);
  if (!sameJson(record.custody, before.record.custody)) await writeRecord(tx, before.graph, record);
  return { ...before, record };
}

function titleFor(sent: readonly Sent[], { by }: SnapshotOptions): string {
  const [first] = sent;
  const what = first && sent.length === 1 ? first.title : counted(sent.length, 'instance');
  // Several people's files of one instance end up in one folder.
  return by && sent.some(({ record }) => record.custody.role === 'copy') ? `${by.name} ${what}` : what;
}

function* notesOn(sent: readonly Sent[], missing: readonly string[], { move }: SnapshotOptions): Generator<string> {
  yield SHOWS_EVERYTHING;
  const drafts = sent.reduce((sum, parcel) => sum + parcel.drafts.length, 0);
  if (move) yield 'This device is no longer home. Import the file on the other device, and make that one home.';
  if (drafts > 0) yield `It ${move ? 'includes' : 'leaves out'} ${counted(drafts, 'unfinished draft')}.`;
  if (sent.some(({ unmarked }) => unmarked)) {
    yield 'Storage is full, so this device could not note that the file went out, and will hold no deadline for it.';
  }
  if (missing.length > 0) yield `It leaves out attachments that are not on this device: ${listed(missing)}.`;
}
