// Everything on the device, a page at a time. Each page has a transaction of its own, so work goes on meanwhile.
import type { Table } from 'dexie';
import type { ExportedFile, OnProgress } from '../../../src/protocol/exchange.js';
import { seal } from '../../../src/snapshot/envelope.js';
import { SHOWS_EVERYTHING } from '../../../src/snapshot/pack.js';
import { BACKUP, FORMAT_VERSION } from '../../../src/snapshot/schema/files.js';
import type { Database } from '../../store/database.js';
import { unlessDamaged } from '../../store/failure.js';
import { type Tables, under } from '../../store/schema.js';
import type { Transaction } from '../../store/transaction.js';
import { toBase64 } from '../files/base64.js';
import { writeParts } from '../files/parts.js';
import { BATCH, packDraft, readDrafts, requireStored } from '../stored.js';
import { listed } from '../wording.js';
import { type BackedUp, instanceParts, PART_SIZE } from './instance-parts.js';

export async function exportBackup(database: Database, onProgress: OnProgress): Promise<ExportedFile> {
  const exportedOn = new Date(database.now()).toISOString();
  const total = await database.read(
    async ({ tables }) => (await tables.heads.count()) + (await tables.attachments.count()),
  );

  const leftOut: LeftOut = { damaged: [], tooLarge: [] };

  async function* parts() {
    let done = 0;
    let part = seal<Part>({ format: BACKUP, version: FORMAT_VERSION, exportedOn });
    yield part;
    for await (const content of contents(database, leftOut)) {
      part = seal(content, part.checksum);
      yield part;
      done += (content.instances?.length ?? 0) + (content.attachments?.length ?? 0);
      onProgress({ stage: 'exporting', fraction: Math.min(1, done / Math.max(1, total)) });
    }
  }

  const blob = await writeParts(parts());
  const notes = [SHOWS_EVERYTHING, 'It leaves out profiles, preferences and the sites that actions may reach.'];
  const { damaged, tooLarge } = leftOut;
  if (damaged.length > 0)
    notes.push(`It leaves out instances that are damaged and cannot be read: ${listed(damaged)}.`);
  if (tooLarge.length > 0) {
    notes.push(`It leaves out instances too large for any file: ${listed(tooLarge)}. Print their reports instead.`);
  }
  return { title: `Anabranch backup ${exportedOn.slice(0, 10)}`, blob, notes };
}

/** The titles of instances, any one of which would keep a backup from being written or restored. */
interface LeftOut {
  readonly damaged: string[];
  readonly tooLarge: string[];
}

interface Part {
  readonly instances?: readonly object[];
  readonly attachments?: readonly object[];
  readonly [member: string]: unknown;
}

/** Attachments come last, since a restore keeps only those that something already uses. */
async function* contents(database: Database, leftOut: LeftOut): AsyncGenerator<Part> {
  yield* pages(database, (tables) => tables.workflows, 1, packWorkflow);
  yield* pages(
    database,
    (tables) => tables.designs,
    1,
    async ({ tables }, ids) => ({ designs: await tables.designs.bulkGet(ids) }),
  );
  const batches = pages(
    database,
    (tables) => tables.heads,
    BATCH,
    (tx, ids) => readInstances(tx, ids, leftOut),
  );
  for await (const batch of batches) yield* instanceParts(batch, (title) => leftOut.tooLarge.push(title));
  yield* pages(
    database,
    (tables) => tables.tombstones,
    1000,
    async ({ tables }, ids) => ({ tombstones: await tables.tombstones.bulkGet(ids) }),
  );
  const drafts = await database.read(({ tables }) => under(tables.drafts, '').toArray());
  yield { startDrafts: drafts.map((row) => ({ workflowId: row.key[1], ...packDraft(row) })) };
  yield* attachmentParts(database);
  yield { last: true };
}

async function* pages<R, P>(
  database: Database,
  tableOf: (tables: Tables) => Table<R, string>,
  size: number,
  pack: (tx: Transaction, keys: string[]) => Promise<P>,
): AsyncGenerator<P> {
  for (let after: string | number = -Infinity; ; ) {
    const page: { last: string; part: P } | undefined = await database.read(async (tx) => {
      const keys = await tableOf(tx.tables).where(':id').above(after).limit(size).primaryKeys();
      const last = keys.at(-1);
      return last === undefined ? undefined : { last, part: await pack(tx, keys) };
    });
    if (!page) return;
    yield page.part;
    after = page.last;
  }
}

async function packWorkflow({ tables }: Transaction, [id = '']: string[]): Promise<Part> {
  const versions = (await tables.workflows.get(id))?.versions ?? [];
  const definitions = await tables.definitions.bulkGet(versions.map(({ hash }) => hash));
  return {
    workflows: definitions.flatMap((definition) => definition?.workflow ?? []),
    versions: versions.map(({ hash, publishedAt }) => ({ hash, publishedAt })),
  };
}

async function readInstances(tx: Transaction, ids: string[], { damaged }: LeftOut): Promise<BackedUp[]> {
  const read = async (id: string) => {
    const [stored, drafts] = await Promise.all([unlessDamaged(requireStored(tx, id)), readDrafts(tx, id)]);
    if (stored) return [{ ...stored, drafts, readAt: tx.device.now }];
    damaged.push((await tx.tables.heads.get(id))?.summary.title ?? id);
    return [];
  };
  return (await Promise.all(ids.map(read))).flat();
}

async function* attachmentParts(database: Database): AsyncGenerator<Part> {
  for (let after = ''; ; ) {
    const page = await database.read(async ({ tables }) => {
      const rows = await tables.attachments.where(':id').above(after).limit(BATCH).toArray();
      let size = 0;
      const hashes = rows.filter((row, at) => (size += row.size) <= PART_SIZE || at === 0).map(({ hash }) => hash);
      return { hashes, contents: await tables.bytes.bulkGet(hashes) };
    });
    const last = page.hashes.at(-1);
    if (last === undefined) return;
    yield {
      attachments: page.contents.flatMap((bytes, at) =>
        bytes ? { hash: page.hashes[at], data: toBase64(bytes) } : [],
      ),
    };
    after = last;
  }
}
