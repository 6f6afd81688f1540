// The file is written first. Only then does home store that its tasks are out, or that it has moved, so a failure or
// a crash before the file is whole changes nothing.
import { fact } from '../../../messages/fact.js';
import type { Message } from '../../../messages/message.js';
import type { ExportedFile, OnProgress, SnapshotOptions } from '../../../protocol/exchange.js';
import { exportedOf, hasWorkForHome } from '../../../snapshot/delivery.js';
import type { Attachment } from '../../../workflow/fields/attachment.js';
import type { Database } from '../../store/database.js';
import { editionsToCarry } from '../../store/editions.js';
import { HostError, toFailure } from '../../store/failure.js';
import { writeSnapshotFile } from '../files/write-snapshot.js';
import { inBatches } from '../stored.js';
import { notesOnEditions } from './plain.js';
import { locked } from './locked.js';
import { type Outgoing, readOutgoing, storeOutgoing } from './outgoing.js';

/** How often a file is written, if its instances keep going on meanwhile. */
const ATTEMPTS = 4;

export async function exportSnapshot(
  database: Database,
  instanceIds: readonly string[],
  options: SnapshotOptions,
  onProgress: OnProgress,
): Promise<ExportedFile> {
  const ids = [...new Set(instanceIds)];
  if (ids.length === 0) throw new HostError('INVALID_COMMAND', fact('export.nothingChosen'));

  async function write(marks: boolean) {
    const outgoing: Outgoing[] = [];
    for (const [batch, fraction] of inBatches(ids)) {
      onProgress({ stage: 'exporting', fraction });
      outgoing.push(
        ...(await database.read((tx) => Promise.all(batch.map((id) => readOutgoing(tx, id, options, marks))))),
      );
    }
    const lacking = byHash(outgoing.flatMap((each) => each.lacking));
    let lostBytes = false;
    const make = async () => {
      const { missing, ...file } = await writeFile(database, outgoing, options, onProgress);
      lostBytes = missing.some(({ hash }) => !lacking.has(hash));
      return file;
    };
    const file = await locked(make, options, database.now(), onProgress);
    return { outgoing, file, lostBytes };
  }

  for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
    const { outgoing, file, lostBytes } = await write(true);
    // A draft or an instance in the file has gone meanwhile, and its attachments with it.
    if (lostBytes) continue;
    try {
      if (await storeOutgoing(database, outgoing, options.move)) return file;
    } catch (error) {
      // A move that is not stored would leave two homes. Any other file can leave a full device as it is.
      if (options.move || toFailure(error).code !== 'STORAGE_FULL') throw error;
      const unmarked = (await write(false)).file;
      return { ...unmarked, notes: [...unmarked.notes, fact('export.unmarked')] };
    }
  }
  throw new HostError('INVALID_COMMAND', fact('export.keptChanging'));
}

function byHash(attachments: readonly Attachment[]): Map<string, Attachment> {
  return new Map(attachments.map((attachment) => [attachment.hash, attachment]));
}

async function writeFile(
  database: Database,
  outgoing: readonly Outgoing[],
  options: SnapshotOptions,
  onProgress: OnProgress,
): Promise<ExportedFile & { readonly missing: readonly Attachment[] }> {
  const carried = byHash(outgoing.flatMap((each) => each.carried));
  const spared = byHash(outgoing.flatMap((each) => each.spared).filter(({ hash }) => !carried.has(hash)));
  // Nothing is picked in a finished instance, and the home that answers go back to has its own lists.
  const goesHome = ({ record }: Outgoing) => options.to === undefined && !options.move && hasWorkForHome(record);
  const open = outgoing.filter((each) => each.record.state.status === 'waiting' && !goesHome(each));
  const editions = await database.read((tx) =>
    editionsToCarry(tx, [...new Set(open.map(({ graph }) => graph.workflow))]),
  );
  const { blob, missing } = await writeSnapshotFile(database, outgoing, [...carried.values()], onProgress, editions);
  // A file for one device tells no other copy of a take-over, and is not on its way home.
  const instances = typeof options.to === 'object' ? [] : outgoing.flatMap(({ record }) => exportedOf(record) ?? []);
  return {
    title: titleFor(outgoing, options),
    blob,
    notes: [...notesOn(outgoing, spared.size, missing, options), ...notesOnEditions(editions)],
    marks: instances.length > 0 ? { instances } : undefined,
    missing,
  };
}

/** The person who must get the file, if it takes answers to one home. */
function keeperOf(outgoing: readonly Outgoing[]): string | undefined {
  const homes = outgoing.filter(({ record }) => hasWorkForHome(record)).map(({ home }) => home);
  const [first] = homes;
  return homes.every(({ place, device }) => place === 'elsewhere' && device === first?.device)
    ? first?.keeper
    : undefined;
}

function titleFor(outgoing: readonly Outgoing[], { by }: SnapshotOptions): Message {
  const [first] = outgoing;
  const what = first && outgoing.length === 1 ? first.title : fact('fileName.instances', { count: outgoing.length });
  if (!by || outgoing.every(({ record }) => record.custody.role === 'home')) return what;
  // Several people's files of one instance end up in one folder, and so do one person's files for several homes.
  return fact('fileName.fromCopy', { what, from: by.name, to: keeperOf(outgoing) });
}

function* notesOn(
  outgoing: readonly Outgoing[],
  spared: number,
  missing: readonly Attachment[],
  { move, to }: SnapshotOptions,
): Generator<Message> {
  const keeper = keeperOf(outgoing);
  if (keeper !== undefined) yield fact('export.countsOnceImported', { keeper });
  if (move) yield fact('export.moved');
  yield fact('export.showsEverything');
  if (outgoing.some(({ links }) => links?.length)) yield fact('link.keysInFile');
  const drafts = outgoing.reduce((sum, { draftCount }) => sum + draftCount, 0);
  if (drafts > 0) yield fact(move ? 'export.withDrafts' : 'export.withoutDrafts', { count: drafts });
  if (spared > 0) yield fact(to ? 'export.receiverHasAttachments' : 'export.homeHasAttachments', { count: spared });
  if (missing.length > 0) yield fact('export.missingAttachments', { names: missing.map(({ name }) => name) });
}
