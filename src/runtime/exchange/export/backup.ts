// Everything on the device, a page at a time. Each page has a transaction of its own, so work goes on meanwhile.
import { fact } from '../../../messages/fact.js';
import type { ExportedFile, OnProgress } from '../../../protocol/exchange.js';
import { graphsOf, packBackedUp } from '../../../snapshot/pack.js';
import { firstPart, workflowParts } from '../../../snapshot/parts.js';
import { BACKUP, type BackupPart } from '../../../snapshot/schema/files.js';
import { type Attachment, attachmentsIn } from '../../../workflow/fields/attachment.js';
import { attachmentsOfLinkTask, packLinkTask } from '../../links/backed-up.js';
import { readIssued } from '../../links/issued.js';
import { allGaps } from '../../schedules/handing-on.js';
import type { Signer } from '../../signing/commands.js';
import { signParcels } from '../../signing/records.js';
import { deviceSigner } from '../../signing/signer.js';
import type { Database } from '../../store/database.js';
import { editionsOf, readEdition } from '../../store/editions.js';
import { unlessDamaged } from '../../store/failure.js';
import { within } from '../../store/ranges.js';
import type { Tables } from '../../store/schema.js';
import type { Key } from '../../store/store.js';
import type { Table } from '../../store/table.js';
import type { Transaction } from '../../store/transaction.js';
import { attachmentParts } from '../files/attachments.js';
import { writeParts } from '../files/parts.js';
import { attachmentsOf, BATCH, packDraft, readDrafts, requireStored } from '../stored.js';

export async function exportBackup(database: Database, onProgress: OnProgress): Promise<ExportedFile> {
  const total = await database.read(
    async ({ tables }) => (await tables.heads.count()) + (await tables.attachments.count()),
  );
  const signer = await deviceSigner(database);
  const backup = new Backup(database, signer);
  const first = firstPart(BACKUP, database.now());
  const report = () => onProgress({ stage: 'exporting', fraction: Math.min(1, backup.done / Math.max(1, total)) });
  const blob = await writeParts(backup.parts(first), signer, report);

  const { damaged, missing } = backup;
  const notes = [fact('export.showsEverything'), fact('export.backupLeavesOut')];
  if (damaged.length > 0) notes.push(fact('export.backupLacksDamaged', { names: damaged }));
  if (missing.length > 0) notes.push(fact('export.backupLacksAttachments', { names: missing.map(({ name }) => name) }));
  return { title: fact('fileName.backup', { day: first.exportedOn.slice(0, 10) }), blob, notes };
}

class Backup {
  /** How many instances and attachments have been written. */
  done = 0;
  /** The titles of the instances that could not be read. */
  readonly damaged: string[] = [];
  readonly missing: Attachment[] = [];
  readonly #database: Database;
  readonly #signer: Signer;
  readonly #writtenDefinitions = new Set<string>();
  /** What the instances and drafts that have been written refer to, by hash. */
  readonly #attachments = new Map<string, Attachment>();

  constructor(database: Database, signer: Signer) {
    this.#database = database;
    this.#signer = signer;
  }

  async *parts(first: object): AsyncGenerator<object> {
    const database = this.#database;
    yield first;
    yield* this.#workflows();
    for await (const designs of rowsOf(database, (tables) => tables.designs, 1)) yield { designs };
    for (const { hash } of await database.read((tx) => editionsOf(tx))) {
      const edition = await database.read((tx) => readEdition(tx, hash));
      if (edition) yield { editions: [edition] };
    }
    yield* this.#instances();
    for await (const rows of rowsOf(database, (tables) => tables.linkTasks, 1)) {
      this.#referTo(rows.flatMap(attachmentsOfLinkTask));
      yield { linkTasks: rows.map(packLinkTask) };
    }
    for await (const tombstones of rowsOf(database, (tables) => tables.tombstones, 1000)) yield { tombstones };
    for await (const signers of rowsOf(database, (tables) => tables.signers, 1000)) yield { signers };
    for await (const occurrences of rowsOf(database, (tables) => tables.occurrences, 1000)) yield { occurrences };
    const drafts = await database.read(({ tables }) => tables.drafts.rows(within('')));
    const startDrafts = drafts.map((row) => ({ workflowId: row.key[1], ...packDraft(row) }));
    this.#referTo(attachmentsIn(startDrafts.map(({ values }) => values)));
    yield {
      startDrafts,
      spentStartDrafts: await database.read(readSpentStartDrafts),
      scheduleGaps: await database.read(allGaps),
      damaged: this.damaged,
    } satisfies BackupPart;
    yield* attachmentParts(database, this.#attachments.values(), this.missing, () => this.done++);
  }

  #referTo(attachments: readonly Attachment[]): void {
    for (const attachment of attachments) this.#attachments.set(attachment.hash, attachment);
  }

  async *#workflows(): AsyncGenerator<object> {
    for await (const rows of rowsOf(this.#database, (tables) => tables.workflows, 1)) {
      const versions = rows.flatMap((row) => row.versions).map(({ hash, publishedAt }) => ({ hash, publishedAt }));
      for (const { hash } of versions) {
        const definition = await this.#database.read(({ tables }) => tables.definitions.get(hash));
        if (definition) yield* workflowParts([definition], this.#writtenDefinitions);
      }
      yield { versions };
    }
  }

  async *#instances(): AsyncGenerator<object> {
    const read = async (tx: Transaction, id: string) => {
      const [stored, drafts, links] = await Promise.all([
        unlessDamaged(requireStored(tx, id)),
        readDrafts(tx, id),
        readIssued(tx, id),
      ]);
      if (stored) return [{ ...stored, drafts, links, readAt: tx.device.now }];
      this.damaged.push((await tx.tables.heads.get(id))?.summary.title ?? id);
      return [];
    };
    const readAll = async (tx: Transaction, ids: string[]) => (await Promise.all(ids.map((id) => read(tx, id)))).flat();
    for await (const parcels of pages(this.#database, (tables) => tables.heads, BATCH, readAll)) {
      const graphs = graphsOf(parcels);
      this.#referTo(attachmentsOf(parcels));
      yield* workflowParts(graphs, this.#writtenDefinitions);
      const signed = await signParcels(this.#signer, parcels);
      yield { instances: signed.map((parcel) => packBackedUp(parcel, parcel.readAt)) };
      this.done += parcels.length;
    }
  }
}

async function readSpentStartDrafts({ tables: { spentDrafts } }: Transaction) {
  const [keys, times] = await Promise.all([spentDrafts.keys(within('')), spentDrafts.rows(within(''))]);
  return keys.map(([, workflowId, formId], at) => ({ workflowId, formId, savedAt: times[at] ?? 0 }));
}

type TableOf<R, K extends Key> = (tables: Tables) => Table<R, K>;

function rowsOf<R, K extends Key>(database: Database, tableOf: TableOf<R, K>, size: number): AsyncGenerator<R[]> {
  return pages(database, tableOf, size, async ({ tables }, keys) =>
    (await tableOf(tables).getMany(keys)).filter((row) => row !== undefined),
  );
}

async function* pages<R, K extends Key, P>(
  database: Database,
  tableOf: TableOf<R, K>,
  size: number,
  read: (tx: Transaction, keys: K[]) => Promise<P>,
): AsyncGenerator<P> {
  for (let after: K | undefined; ; ) {
    const page: { last: K; content: P } | undefined = await database.read(async (tx) => {
      const keys = await tableOf(tx.tables).keys({ ...(after !== undefined && { above: after }), limit: size });
      const last = keys.at(-1);
      return last === undefined ? undefined : { last, content: await read(tx, keys) };
    });
    if (!page) return;
    yield page.content;
    after = page.last;
  }
}
