import { Dexie } from 'dexie';
import { fact } from '../../src/messages/fact.js';
import { deviceIdIn, populate } from '../../src/runtime/store/database.js';
import { HostError, toFailure } from '../../src/runtime/store/failure.js';
import type { Store, StoreClient, StoreSpace, StoreTransaction } from '../../src/runtime/store/store.js';
import type { DeviceRow } from '../../src/runtime/store/schema.js';
import { dexieSchema, storeTransaction } from './dexie-tables.js';
import { translated } from './errors.js';
import { runToEnd } from './run-to-end.js';
import { tabPeers } from './tab-peers.js';

export interface IndexedDbOptions {
  /** Called every so often during an upgrade, which takes as long as the database is large. */
  readonly onUpgrading?: () => void;
}

type Work<T> = (tx: StoreTransaction) => Promise<T>;

type Upgrade = (tx: StoreTransaction, storedVersion: number) => Promise<void>;

const UPGRADE_BEAT = 500;

/** Dexie's live queries and hooks go unused here, and would tax every write. */
const UNUSED_LAYERS = ['Cache', 'Observability', 'HooksMiddleware'];

/** A store in the IndexedDB database of this name. Every tab and worker of the origin may use it at once. */
export function indexedDbStore(name: string, options: IndexedDbOptions = {}): Store {
  return new IndexedDbStore(name, options);
}

/** It connects at its first transaction, and again after the browser has dropped the connection. */
class IndexedDbStore implements Store {
  readonly peers;
  readonly tidiesOnWrite = true;
  readonly holdsCryptoKeys = true;
  readonly #name: string;
  readonly #options: IndexedDbOptions;
  #client: StoreClient | undefined;
  #connecting: Promise<Dexie> | undefined;
  /** The id in the database that was opened first. One with another id is a new one, made after that was erased. */
  #deviceId: string | undefined;

  constructor(name: string, options: IndexedDbOptions) {
    this.peers = tabPeers(name);
    this.#name = name;
    this.#options = options;
  }

  open(client: StoreClient): void {
    this.#client = client;
  }

  transact<T>(mode: 'read' | 'write', work: Work<T>): Promise<T> {
    return this.#transact(mode === 'read' ? 'readonly' : 'readwrite', work, true);
  }

  async close(): Promise<void> {
    const connecting = this.#connecting;
    this.#connecting = undefined;
    (await connecting?.catch(() => undefined))?.close();
  }

  async describe(): Promise<StoreSpace> {
    const [{ usage, quota }, persisted] = await Promise.all([
      navigator.storage.estimate(),
      navigator.storage.persisted(),
    ]);
    return { usage, quota, persisted };
  }

  async #transact<T>(mode: 'readonly' | 'readwrite', work: Work<T>, mayReconnect: boolean): Promise<T> {
    const client = this.#client;
    if (!client) throw new TypeError('The store has not been opened.');
    const connecting = (this.#connecting ??= this.#connect(client));
    let db: Dexie | undefined;
    let native: IDBTransaction | undefined;
    try {
      db = await connecting;
      native = db.core.transaction(Object.keys(client.tables), mode, { durability: 'strict' }) as IDBTransaction;
      const tx = storeTransaction(db, native, client.tables);
      return await runToEnd(native, () => work(tx));
    } catch (thrown) {
      // When the browser aborts a transaction, its requests only say so; the cause is on the transaction.
      const error = translated(native?.error ?? thrown);
      const lost = toFailure(error).code === 'STORAGE_FAILED';
      if ((lost || !db) && this.#connecting === connecting) this.#connecting = undefined;
      if (lost) db?.close();
      if (lost && mayReconnect) return this.#transact(mode, work, false);
      throw error;
    }
  }

  async #connect(client: StoreClient, upgrade?: Upgrade): Promise<Dexie> {
    let storedVersion: number | undefined;
    // A transaction cannot wait for code to load. So the first try is undone, and the second has the code at hand.
    const putOff: Upgrade = (_, found) => {
      storedVersion = found;
      return Promise.reject(new Error('The upgrade has yet to load.'));
    };
    const db = this.#declare(client, upgrade ?? putOff);
    const letGo = () => {
      this.#connecting = undefined;
      db.close();
      client.displaced();
      return false;
    };
    db.on('versionchange', letGo);
    await db.open().catch((error: unknown) => {
      if (storedVersion !== undefined) return;
      if (toFailure(translated(error)).code !== 'STORAGE_FULL') throw error;
      // The usual advice would not do: nothing can be backed up or deleted before the database opens.
      throw new HostError('STORAGE_FULL', fact('store.tooFullToOpen'));
    });
    if (storedVersion !== undefined) return this.#connect(client, await client.loadUpgrade(storedVersion));
    db.backendDB().addEventListener('close', letGo);
    const id = (await db.table<DeviceRow>('device').get('this'))?.id;
    if (id !== undefined && id === (this.#deviceId ??= id)) return db;
    db.close();
    throw id === undefined ? deviceMissing() : new HostError('STORAGE_CLEARED', fact('store.cleared'));
  }

  #declare(client: StoreClient, upgrade: Upgrade): Dexie {
    const { version, tables } = client;
    let storedVersion = 0;
    // It opens this code's version or nothing. Left to itself, Dexie would open a newer database and patch the older
    // tables into it. Dexie stores its version times ten.
    const open = (name: string) => {
      const request = indexedDB.open(name, version * 10);
      request.addEventListener('upgradeneeded', ({ oldVersion }) => (storedVersion = oldVersion / 10));
      return request;
    };
    const db = new Dexie(this.#name, {
      indexedDB: { open, databases: () => indexedDB.databases() },
      autoOpen: false,
      cache: 'disabled',
      chromeTransactionDurability: 'strict',
    } as ConstructorParameters<typeof Dexie>[1]);
    for (const layer of UNUSED_LAYERS) db.unuse({ stack: 'dbcore', name: layer });
    db.version(version)
      .stores(dexieSchema(tables))
      .upgrade(async (inner) => {
        const tx = storeTransaction(inner, inner.idbtrans, tables);
        if ((await deviceIdIn(tx)) === undefined) throw deviceMissing();
        const beat = setInterval(() => this.#options.onUpgrading?.(), UPGRADE_BEAT);
        await upgrade(tx, storedVersion).finally(() => clearInterval(beat));
      });
    // The id is written along with the tables, so that an erased database can be told from the one before it.
    db.on('populate', (inner) => populate(storeTransaction(inner, inner.idbtrans, tables), crypto.randomUUID()));
    return db;
  }
}

const deviceMissing = () => new HostError('STORAGE_FAILED', fact('store.deviceMissing'));
