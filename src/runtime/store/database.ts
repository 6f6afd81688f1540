import { fact } from '../../messages/fact.js';
import type { Roster } from '../../snapshot/roster-types.js';
import type { Environment, SetAlarm } from '../environment.js';
import { Cache } from './cache.js';
import { withCounts } from './counters.js';
import { HostError, isStaleCache, toFailure } from './failure.js';
import { localPeers } from './local-peers.js';
import { type CounterRow, type DeviceRow, SCHEMA_VERSION, TABLES, type Tombstone } from './schema.js';
import type { Peers, Store, StoreTransaction } from './store.js';
import { type News, Transaction } from './transaction.js';

/** What deletions on a full disk have yet to write. */
interface Unwritten {
  readonly tombstones: Tombstone[];
  /** Read in place of the stored ones meanwhile. */
  counters: ReadonlyMap<string, CounterRow>;
}

export interface DatabaseEvents {
  committed(news: News): void;
  /** The store's data may have been erased or replaced from outside. */
  displaced(): void;
}

/**
 * One runtime's access to its store and its environment. It runs work in transactions over all tables. The work may
 * await nothing but the transaction's own requests, and may be run again: after it trusted a cached instance that was
 * out of date, or after the store has reopened a lost connection.
 */
export class Database {
  readonly store: Store;
  readonly peers: Peers;
  readonly now: Environment['now'];
  readonly timeZone: Environment['timeZone'];
  readonly newId: Environment['newId'];
  readonly network: Environment['network'];
  readonly actions: Environment['actions'];
  /** The name of a lock that this runtime holds until it ends, so that its peers can take over its work then. */
  readonly lifeline: string;
  /** Resolves once that lock is held, with the way to let go of it. */
  readonly alive: Promise<() => void>;
  /** That of the device's team, as it is stored. `src/team` keeps it up to date. */
  roster: Roster | undefined;
  readonly #environment: Environment;
  readonly #events: DatabaseEvents;
  readonly #cache = new Cache();
  readonly #alarms = new Set<() => void>();
  readonly #running = new Set<Promise<unknown>>();
  /** Resolves with the device's id. */
  #opening: Promise<string> | undefined;
  #unwritten: Unwritten | undefined;
  #isClosed = false;

  constructor(store: Store, environment: Environment, events: DatabaseEvents) {
    this.store = store;
    this.peers = store.peers ?? localPeers();
    this.now = environment.now;
    this.timeZone = environment.timeZone;
    this.newId = environment.newId;
    this.network = environment.network;
    this.actions = environment.actions;
    this.lifeline = `worker:${environment.newId()}`;
    this.alive = this.peers.hold(this.lifeline);
    // The first transaction reports it.
    this.alive.catch(() => undefined);
    this.#environment = environment;
    this.#events = events;
  }

  /** No alarm outlasts `close`. */
  readonly setAlarm: SetAlarm = (ring, delay) => {
    if (this.#isClosed) return () => undefined;
    const cancel = () => {
      if (this.#alarms.delete(cancel)) stop();
    };
    this.#alarms.add(cancel);
    const stop = this.#environment.setAlarm(() => {
      if (this.#alarms.delete(cancel)) ring();
    }, delay);
    return cancel;
  };

  read<T>(work: (tx: Transaction) => Promise<T>): Promise<T> {
    return this.#transact('read', work);
  }

  /** Resolves once all of it is on disk. If it rejects, none of it is. */
  async write<T>(work: (tx: Transaction) => Promise<T>): Promise<T> {
    const { value, news } = await this.#commit(work);
    if (this.#unwritten) await this.#writeCounts();
    if (news.topics.size > 0) this.#events.committed(news);
    return value;
  }

  /** A write that only deletes. It works on a full disk too, where its counts and tombstones follow once there is room. */
  async remove(work: (tx: Transaction) => Promise<void>): Promise<void> {
    try {
      return await this.write(work);
    } catch (error) {
      if (toFailure(error).code !== 'STORAGE_FULL') throw error;
    }
    const { news, tombstones } = await this.#transact('write', async (tx) => {
      await work(tx);
      await tx.finishDeleting();
      return tx;
    });
    await this.#writeCounts(tombstones);
    this.#events.committed(news);
  }

  /** Puts the counts right, if a runtime that deleted on a full disk could not. */
  async checkCounts(): Promise<void> {
    if (await this.read(({ tables }) => tables.marks.get('counted'))) return;
    await this.#writeCounts();
    const topics = new Set(['instances', 'workflows', 'storage'] as const);
    this.#events.committed({ topics, opened: [], notices: [], due: Infinity });
  }

  /** Lets the transactions that have begun finish, and refuses any more. */
  async close(): Promise<void> {
    this.#isClosed = true;
    for (const cancel of this.#alarms) cancel();
    await Promise.allSettled(this.#running);
    (await this.alive.catch(() => undefined))?.();
    await this.store.close?.();
  }

  async #commit<T>(work: (tx: Transaction) => Promise<T>): Promise<{ value: T; news: News }> {
    return this.#transact('write', async (tx) => {
      const value = await work(tx);
      await tx.finish();
      return { value, news: tx.news };
    });
  }

  /** It never rejects: what came before it is committed, and it is tried again after the next write. */
  async #writeCounts(tombstones: readonly Tombstone[] = []): Promise<void> {
    const unwritten: Unwritten = (this.#unwritten ??= { tombstones: [], counters: new Map() });
    unwritten.tombstones.push(...tombstones);
    const counting = await import('./recount.js').catch(() => undefined);
    if (!counting) return;
    try {
      await this.#commit(async (tx) => {
        for (const tombstone of unwritten.tombstones) {
          if (!(await tx.tables.heads.get(tombstone.id))) tx.tombstones.push(tombstone);
        }
        await counting.storeRecount(tx);
      });
      this.#unwritten = undefined;
    } catch {
      unwritten.counters = await this.read(counting.recount).catch(() => unwritten.counters);
    }
  }

  async #transact<T>(mode: 'read' | 'write', work: (tx: Transaction) => Promise<T>): Promise<T> {
    if (this.#isClosed) throw new HostError('UNAVAILABLE', fact('runtime.closed'));
    const running = this.#attempt(mode, work, true);
    this.#running.add(running);
    try {
      return await running;
    } finally {
      this.#running.delete(running);
    }
  }

  async #attempt<T>(mode: 'read' | 'write', work: (tx: Transaction) => Promise<T>, trustsCache: boolean): Promise<T> {
    const deviceId = await (this.#opening ??= this.#open().catch((error: unknown) => {
      this.#opening = undefined;
      throw error;
    }));
    try {
      return await this.store.transact(mode, (inner) => this.#run(inner, deviceId, trustsCache, work));
    } catch (error) {
      if (trustsCache && isStaleCache(error)) return this.#attempt(mode, work, false);
      throw error;
    }
  }

  async #run<T>(
    inner: StoreTransaction,
    deviceId: string,
    trustsCache: boolean,
    work: (tx: Transaction) => Promise<T>,
  ): Promise<T> {
    const counts = this.#unwritten?.counters;
    const context = { environment: this.#environment, cache: this.#cache, deviceId, trustsCache, roster: this.roster };
    const tx = new Transaction(counts ? withCounts(inner, counts) : inner, context);
    try {
      return await work(tx);
    } finally {
      tx.end();
    }
  }

  async #open(): Promise<string> {
    const { store } = this;
    await store.open?.({
      version: SCHEMA_VERSION,
      tables: TABLES,
      loadUpgrade: async (storedVersion) => {
        const { upgradeFrom } = await import('./upgrade/index.js');
        return async (inner) => this.#run(inner, (await deviceIdIn(inner)) ?? '', false, upgradeFrom(storedVersion));
      },
      displaced: () => this.#events.displaced(),
    });
    const [[known, roster]] = await Promise.all([
      store.transact('read', (inner) => Promise.all([deviceIdIn(inner), inner.table('team').get(['roster', ''])])),
      this.alive,
    ]);
    this.roster = roster as Roster | undefined;
    return (
      known ?? store.transact('write', async (inner) => (await deviceIdIn(inner)) ?? populate(inner, this.newId()))
    );
  }
}

export async function deviceIdIn(tx: StoreTransaction): Promise<string | undefined> {
  return ((await tx.table('device').get('this')) as DeviceRow | undefined)?.id;
}

/** Writes the rows that a new store begins with. */
export async function populate(tx: StoreTransaction, deviceId: string): Promise<string> {
  const device: DeviceRow = { id: deviceId, origins: [] };
  await Promise.all([tx.table('device').add('this', device), tx.table('marks').add('counted', true)]);
  return deviceId;
}
