// The office's store: one SQLite file in a folder, which one process has at a time.
import { join } from 'node:path';
import { type Store, type StoreClient, StoreError, type StoreTransaction } from '../../runtime/store/store.js';
import { Turns } from '../../team/turns.js';
import { makeFolder, syncFolder } from './durable.js';
import { lockFolder } from './folder-lock.js';
import { SQL_TABLES, SqliteTable } from './sqlite-table.js';
import { Sqlite } from './sqlite.js';

export const STORE_FILE = 'office.sqlite';

interface Opened {
  readonly sqlite: Sqlite;
  readonly tables: StoreClient['tables'];
}

async function runTransaction<T>(
  { sqlite, tables }: Opened,
  mode: 'read' | 'write',
  work: (tx: StoreTransaction) => Promise<T>,
): Promise<T> {
  let hasEnded = false;
  // SQLite ends a transaction by itself when the disk fails, and would then commit each later write on its own.
  const beforeWrite = () => {
    if (mode === 'read') throw new TypeError('This transaction may only read.');
    if (hasEnded || !sqlite.isInTransaction) throw new StoreError('failed', 'The transaction has ended.');
  };
  const table = (name: string) => {
    const layout = tables[name];
    if (!layout) throw new TypeError(`The store has no table named “${name}”.`);
    return new SqliteTable(sqlite, name, layout, beforeWrite);
  };
  if (mode === 'write') sqlite.ask('BEGIN');
  try {
    const value = await work({ table });
    if (mode === 'write') sqlite.ask('COMMIT');
    return value;
  } finally {
    hasEnded = true;
    if (sqlite.isInTransaction) sqlite.ask('ROLLBACK');
  }
}

async function prepare(opened: Opened, client: StoreClient): Promise<void> {
  const { version } = client;
  const { sqlite } = opened;
  const [stored = 0] = sqlite.ask<number>('SELECT user_version AS found FROM pragma_user_version');
  if (stored > version) throw new StoreError('failed', 'a newer version of Anabranch has written to it');
  if (stored === version) return;
  const upgrade = stored === 0 ? undefined : await client.loadUpgrade(stored);
  await runTransaction(opened, 'write', async (tx) => {
    sqlite.run(`${SQL_TABLES} PRAGMA user_version = ${version};`);
    await upgrade?.(tx);
  });
}

export function folderStore(folder: string): Store {
  const turns = new Turns();
  let opened: Opened | undefined;
  let unlock: (() => Promise<void>) | undefined;

  async function close(): Promise<void> {
    const [sqlite, release] = [opened?.sqlite, unlock];
    opened = unlock = undefined;
    try {
      sqlite?.close();
    } finally {
      await release?.();
    }
  }

  async function open(client: StoreClient): Promise<void> {
    try {
      await makeFolder(folder);
      unlock = await lockFolder(folder);
      opened = { sqlite: new Sqlite(join(folder, STORE_FILE)), tables: client.tables };
      await prepare(opened, client);
      await syncFolder(folder);
    } catch (error) {
      await close();
      throw error instanceof StoreError ? error : new StoreError('failed', (error as Error).message, { cause: error });
    }
  }

  return {
    open: (client) => turns.take(async () => (opened ? undefined : open(client))),
    close: () => turns.take(close),
    describe: async () => ({ usage: undefined, quota: undefined, persisted: true }),
    transact: (mode, work) =>
      turns.take(async () => {
        if (!opened) throw new StoreError('failed', 'The store is closed.');
        return runTransaction(opened, mode, work);
      }),
  };
}
