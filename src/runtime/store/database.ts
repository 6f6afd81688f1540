import { Dexie } from 'dexie';
import { HostError, isWrongGuess, storageCleared, toFailure, tooFullToOpen } from './failure.js';
import { recount, storeRecount } from './recount.js';
import { type CounterRow, type DeviceRow, SCHEMA, SCHEMA_VERSION, type Tombstone } from './schema.js';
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

/** What deletions on a full disk have yet to write. */
interface Unwritten {
  readonly tombstones: Tombstone[];
  /** Read in place of the stored ones meanwhile. */
  counters: ReadonlyMap<string, CounterRow>;
}

const UPGRADE_BEAT = 500;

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
  /** The id in the database that was opened first. One with another id is a new one, made after that was erased. */
  #deviceId: string | undefined;
  #unwritten: Unwritten | undefined;

  constructor(name: string, now: () => number) {
    this.#name = name;
    this.now = now;
  }

  protected abstract committed(news: News): void;

  /** The connection has gone: another tab is upgrading the database, or the browser has dropped or erased it. */
  protected abstract displaced(): void;

  /** Called every so often during an upgrade, which takes as long as the database is large. */
  protected abstract upgrading(): void;

  read<T>(work: (tx: Transaction) => Promise<T>): Promise<T> {
    return this.#transact('r', work);
  }

  /** Resolves once all of it is on disk. If it rejects, none of it is. */
  async write<T>(work: (tx: Transaction) => Promise<T>): Promise<T> {
    const { value, news } = await this.#commit(work);
    if (this.#unwritten) await this.#writeCounts();
    if (news.topics.size > 0) this.committed(news);
    return value;
  }

  /** A write that only deletes. It works on a full disk too, where its counts and tombstones follow once there is room. */
  async remove(work: (tx: Transaction) => Promise<void>): Promise<void> {
    try {
      return await this.write(work);
    } catch (error) {
      if (toFailure(error).code !== 'STORAGE_FULL') throw error;
    }
    const { news, tombstones } = await this.#transact('rw', async (tx) => {
      await work(tx);
      await tx.finishDeleting();
      return tx;
    });
    await this.#writeCounts(tombstones);
    this.committed(news);
  }

  /** Puts the counts right, if a worker that deleted on a full disk could not. */
  protected async checkCounts(): Promise<void> {
    if (await this.read(({ tables }) => tables.marks.get('counted'))) return;
    await this.#writeCounts();
    this.committed({ topics: new Set(['instances', 'workflows', 'storage']), opened: [], notices: [], due: Infinity });
  }

  async #commit<T>(work: (tx: Transaction) => Promise<T>): Promise<{ value: T; news: News }> {
    return this.#transact('rw', async (tx) => {
      const value = await work(tx);
      await tx.finish();
      return { value, news: tx.news };
    });
  }

  /** It never rejects: what came before it is committed, and it is tried again after the next write. */
  async #writeCounts(tombstones: readonly Tombstone[] = []): Promise<void> {
    const unwritten: Unwritten = (this.#unwritten ??= { tombstones: [], counters: new Map() });
    unwritten.tombstones.push(...tombstones);
    try {
      await this.#commit(async (tx) => {
        for (const tombstone of unwritten.tombstones) {
          if (!(await tx.tables.heads.get(tombstone.id))) tx.tombstones.push(tombstone);
        }
        await storeRecount(tx);
      });
      this.#unwritten = undefined;
    } catch {
      unwritten.counters = await this.read(recount).catch(() => unwritten.counters);
    }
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
        const beat = setInterval(() => this.upgrading(), UPGRADE_BEAT);
        await upgrade(new Transaction(inner, id, this.now, false)).finally(() => clearInterval(beat));
      });
    db.on('populate', (tx) =>
      Promise.all([
        tx.table('device').add({ id: crypto.randomUUID(), origins: [] }, 'this'),
        tx.table('marks').add(true, 'counted'),
      ]),
    );
    db.table<CounterRow | undefined>('counters').hook('reading', (row) => {
      const right = row && this.#unwritten?.counters.get(row.key);
      return right ? structuredClone(right) : row;
    });
    const letGo = () => {
      this.#opening = undefined;
      db.close();
      this.displaced();
      return false;
    };
    db.on('versionchange', letGo);
    await db.open().catch((error: unknown) => {
      throw toFailure(error).code === 'STORAGE_FULL' ? tooFullToOpen() : error;
    });
    db.backendDB().addEventListener('close', letGo);
    const { id } = deviceIn(await db.table<DeviceRow>('device').get('this'));
    if (id === (this.#deviceId ??= id)) return { db, deviceId: id };
    db.close();
    throw storageCleared();
  }
}

function deviceIn(row: DeviceRow | undefined): DeviceRow {
  if (!row) throw new HostError('STORAGE_FAILED', 'The stored data is damaged: it does not name this device.');
  return row;
}
