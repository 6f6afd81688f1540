import { Dexie } from 'dexie';
import { HostError, isWrongGuess, toFailure } from './failure.js';
import { type DeviceRow, SCHEMA, SCHEMA_VERSION } from './schema.js';
import { type News, Transaction } from './transaction.js';
import { upgrade } from './upgrade/index.js';

interface Open {
  readonly db: Dexie;
  readonly deviceId: string;
}

/** Why work is being run again. */
interface Again {
  readonly lost?: true;
  readonly guessed?: true;
}

/**
 * Opens this code's version or nothing. Left to itself, Dexie would open a newer database and patch
 * the older tables into it. It stores its version times ten.
 */
const OWN_VERSION_ONLY = {
  open: (name: string) => indexedDB.open(name, SCHEMA_VERSION * 10),
  databases: () => indexedDB.databases(),
};

/** Dexie's live queries and hooks go unused here, and would tax every write. */
const UNUSED_LAYERS = ['Cache', 'Observability', 'HooksMiddleware'];

// On loopback, where the app is often served, Dexie would trace every request.
Dexie.debug = false;

/**
 * Runs work in transactions over all tables. The work may await nothing but the transaction's own
 * requests, and may be run again: once after a wrong guess, and once after a lost connection is reopened.
 */
export abstract class Database {
  readonly now: () => number;
  readonly #name: string;
  #opening: Promise<Open> | undefined;

  constructor(name: string, now: () => number) {
    this.#name = name;
    this.now = now;
  }

  protected abstract committed(news: News): void;

  /** Another tab is upgrading or deleting the database, and this one has let go of it. */
  protected abstract displaced(): void;

  read<T>(work: (tx: Transaction) => Promise<T>): Promise<T> {
    return this.#transact('r', work);
  }

  /** Resolves once all of it is on disk. If it rejects, none of it is. */
  async write<T>(work: (tx: Transaction) => Promise<T>): Promise<T> {
    const { value, news } = await this.#transact('rw', async (tx) => {
      const result = await work(tx);
      await tx.finish();
      return { value: result, news: tx.news };
    });
    if (news.topics.size > 0) this.committed(news);
    return value;
  }

  /** A write that only deletes. */
  remove(work: (tx: Transaction) => Promise<void>): Promise<void> {
    return this.write(work);
  }

  async #transact<T>(mode: 'r' | 'rw', work: (tx: Transaction) => Promise<T>, again: Again = {}): Promise<T> {
    const opening = (this.#opening ??= this.#open());
    let open: Open | undefined;
    let native: IDBTransaction | undefined;
    try {
      const { db, deviceId } = (open = await opening);
      return await db.transaction(mode, db.tables, (inner) => {
        native = inner.idbtrans;
        return work(new Transaction(inner, deviceId, this.now, !again.guessed));
      });
    } catch (thrown) {
      // When the browser aborts a transaction, its requests only say so; the cause is on the transaction.
      const error = native?.error ?? thrown;
      const lost = toFailure(error).code === 'STORAGE_FAILED';
      if ((lost || !open) && this.#opening === opening) this.#opening = undefined;
      if (lost) open?.db.close();
      if (lost && !again.lost) return this.#transact(mode, work, { ...again, lost });
      if (isWrongGuess(error) && !again.guessed) return this.#transact(mode, work, { ...again, guessed: true });
      throw error;
    }
  }

  async #open(): Promise<Open> {
    const db = new Dexie(this.#name, {
      indexedDB: OWN_VERSION_ONLY,
      autoOpen: false,
      cache: 'disabled',
      chromeTransactionDurability: 'strict',
    });
    for (const layer of UNUSED_LAYERS) db.unuse({ stack: 'dbcore', name: layer });
    db.version(SCHEMA_VERSION)
      .stores(SCHEMA)
      .upgrade(async (inner) => {
        const { id } = deviceIn(await inner.table<DeviceRow>('device').get('this'));
        await upgrade(new Transaction(inner, id, this.now, false));
      });
    db.on('populate', (tx) => tx.table('device').add({ id: crypto.randomUUID(), origins: [] }, 'this'));
    db.on('versionchange', () => {
      this.#opening = undefined;
      db.close();
      this.displaced();
      return false;
    });
    await db.open();
    return { db, deviceId: deviceIn(await db.table<DeviceRow>('device').get('this')).id };
  }
}

function deviceIn(row: DeviceRow | undefined): DeviceRow {
  if (!row) throw new HostError('STORAGE_FAILED', 'The stored data is damaged: it does not name this device.');
  return row;
}
