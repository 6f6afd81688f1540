// A snapshot is written first, and marks follow it. A failure or a crash before the file is whole changes nothing.
import type { ExportedFile, OnProgress, SnapshotOptions } from '../../../protocol/exchange.js';
import { exportedOf, hasWorkForHome } from '../../../snapshot/delivery.js';
import { SHOWS_EVERYTHING } from '../../../snapshot/pack.js';
import type { Attachment } from '../../../workflow/fields/attachment.js';
import type { Database } from '../../store/database.js';
import { HostError, toFailure } from '../../store/failure.js';
import { writeSnapshotFile } from '../files/write-snapshot.js';
import { inBatches } from '../stored.js';
import { counted, listed } from '../wording.js';
import { locked } from './locked.js';
import { type Outgoing, readOutgoing, storeOutgoing } from './outgoing.js';

/** How often a file is written, if its instances keep going on meanwhile. */
const ATTEMPTS = 4;

const UNMARKED =
  'Storage is full, so no deadline will wait for answers to this file. Free some space, and export it again before you send it.';

export async function exportSnapshot(
  database: Database,
  instanceIds: readonly string[],
  options: SnapshotOptions,
  onProgress: OnProgress,
): Promise<ExportedFile> {
  const ids = [...new Set(instanceIds)];
  if (ids.length === 0) throw new HostError('INVALID_COMMAND', 'Choose at least one instance to export.');

  async function write(marks: boolean) {
    const outgoing: Outgoing[] = [];
    for (const [batch, fraction] of inBatches(ids)) {
      onProgress({ stage: 'exporting', fraction });
      outgoing.push(
        ...(await database.read((tx) => Promise.all(batch.map((id) => readOutgoing(tx, id, options, marks))))),
      );
    }
    const make = () => writeFile(database, outgoing, options, onProgress);
    return { outgoing, file: await locked(make, options, database.now(), onProgress) };
  }

  for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
    const { outgoing, file } = await write(true);
    try {
      if (await storeOutgoing(database, outgoing, options.move)) return file;
    } catch (error) {
      // A move that is not stored would leave two homes. Any other file can leave a full device as it is.
      if (options.move || toFailure(error).code !== 'STORAGE_FULL') throw error;
      const unmarked = (await write(false)).file;
      return { ...unmarked, notes: [...unmarked.notes, UNMARKED] };
    }
  }
  throw new HostError(
    'INVALID_COMMAND',
    'An instance kept changing while the file was written. Try again in a moment.',
  );
}

function byHash(attachments: readonly Attachment[]): Map<string, Attachment> {
  return new Map(attachments.map((attachment) => [attachment.hash, attachment]));
}

async function writeFile(
  database: Database,
  outgoing: readonly Outgoing[],
  options: SnapshotOptions,
  onProgress: OnProgress,
): Promise<ExportedFile> {
  const carried = byHash(outgoing.flatMap((each) => each.carried));
  const spared = byHash(outgoing.flatMap((each) => each.spared).filter(({ hash }) => !carried.has(hash)));
  const { blob, missing } = await writeSnapshotFile(database, outgoing, [...carried.values()], onProgress);
  // A file for one device tells no other copy of a take-over, and is not on its way home.
  const instances = typeof options.to === 'object' ? [] : outgoing.flatMap(({ record }) => exportedOf(record) ?? []);
  return {
    title: titleFor(outgoing, options),
    blob,
    notes: [...notesOn(outgoing, spared.size, missing, options)],
    marks: instances.length > 0 ? { instances } : undefined,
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

function titleFor(outgoing: readonly Outgoing[], { by }: SnapshotOptions): string {
  const [first] = outgoing;
  const what = first && outgoing.length === 1 ? first.title : counted(outgoing.length, 'instance');
  if (!by || outgoing.every(({ record }) => record.custody.role === 'home')) return what;
  // Several people's files of one instance end up in one folder, and so do one person's files for several homes.
  const keeper = keeperOf(outgoing);
  return keeper === undefined ? `${by.name} ${what}` : `${by.name} to ${keeper} ${what}`;
}

function* notesOn(
  outgoing: readonly Outgoing[],
  spared: number,
  missing: readonly Attachment[],
  { move, to }: SnapshotOptions,
): Generator<string> {
  const keeper = keeperOf(outgoing);
  if (keeper !== undefined) yield `The answers count once ${keeper} has imported it.`;
  if (move) yield 'This device is no longer home. Import the file on the other device, and make that one home.';
  yield SHOWS_EVERYTHING;
  const drafts = outgoing.reduce((sum, { draftCount }) => sum + draftCount, 0);
  if (drafts > 0) yield `It ${move ? 'includes' : 'leaves out'} ${counted(drafts, 'unfinished draft')}.`;
  if (spared > 0) {
    yield to
      ? `It leaves out ${counted(spared, 'attachment')} that the other device has.`
      : `It leaves out ${counted(spared, 'attachment')} that home has. For anyone else, choose “Export with all attachments”.`;
  }
  if (missing.length > 0) {
    yield `It leaves out attachments that are not on this device: ${listed(missing.map(({ name }) => name))}.`;
  }
}
