import type { Notice } from '../../protocol/actions.js';
import type { Topic } from '../../protocol/change.js';
import type { TaskSummary } from '../../protocol/tasks.js';
import type { Device } from '../../snapshot/record.js';
import type { Environment } from '../environment.js';
import type { Cache } from './cache.js';
import { Counters } from './counters.js';
import { type DeviceRow, TABLES, type Tables, type Tombstone } from './schema.js';
import type { StoreTable, StoreTransaction } from './store.js';
import { Table } from './table.js';

/** What a transaction has to tell once it is committed. */
export interface News {
  readonly topics: Set<Topic>;
  readonly opened: TaskSummary[];
  readonly notices: Notice[];
  /** The earliest timer of the instances that it wrote. */
  due: number;
}

export interface TransactionContext {
  readonly environment: Environment;
  readonly cache: Cache;
  readonly deviceId: string;
  readonly trustsCache: boolean;
  readonly roster: Device['roster'];
}

export class Transaction {
  readonly tables: Tables;
  readonly counters: Counters;
  readonly cache: Cache;
  /** Whether it may act on a cached instance before the store has confirmed it. See `give.ts`. */
  readonly trustsCache: boolean;
  readonly actions: Environment['actions'];
  readonly newId: () => string;
  readonly news: News = { topics: new Set(), opened: [], notices: [], due: Infinity };
  /** Written when it finishes, like the counters, so that the work of deleting is nothing but deletes. */
  readonly tombstones: Tombstone[] = [];
  readonly #context: TransactionContext;
  readonly #writes: Promise<unknown>[] = [];
  readonly #atFinish = new Set<(tx: Transaction) => Promise<void>>();
  #device: Device | undefined;
  #settings: Promise<DeviceRow> | undefined;
  #hasEnded = false;

  constructor(inner: StoreTransaction, context: TransactionContext) {
    const opened: Partial<Record<keyof Tables, unknown>> = {};
    this.tables = new Proxy({} as Tables, {
      get: (_, name: keyof Tables) => (opened[name] ??= this.#open(inner.table(name), name)),
    });
    this.counters = new Counters(this);
    this.cache = context.cache;
    this.trustsCache = context.trustsCache;
    this.actions = context.environment.actions;
    this.newId = context.environment.newId;
    this.#context = context;
  }

  /** Its clock is read at first use, and so is never older than a state that was read or cached before. */
  get device(): Device {
    if (this.#device) return this.#device;
    const { now, actions, timeZone } = this.#context.environment;
    const { deviceId: id, roster } = this.#context;
    this.#device = { id, roster, now: now(), outward: actions.outward, timeZone: timeZone() };
    return this.#device;
  }

  /** Lets a write go out with the others, unawaited. If it fails, the transaction does. */
  send(write: Promise<unknown>): void {
    write.catch(() => undefined);
    this.#writes.push(write);
  }

  /** Has `write` run once when it finishes. Like the counters, it is left out of a deletion on a full disk. */
  atFinish(write: (tx: Transaction) => Promise<void>): void {
    this.#atFinish.add(write);
  }

  /** Tells subscribers, after the commit, that these topics have changed. */
  touch(...topics: Topic[]): void {
    for (const topic of topics) this.news.topics.add(topic);
  }

  /** The row is read once, however many instances are worked on side by side. */
  readSettings(): Promise<DeviceRow> {
    const read = async () => (await this.tables.device.get('this')) ?? { id: this.#context.deviceId, origins: [] };
    return (this.#settings ??= read());
  }

  async changeSettings(change: (settings: DeviceRow) => Partial<DeviceRow>): Promise<void> {
    const settings = await this.readSettings();
    this.#settings = undefined;
    this.send(this.tables.device.put({ ...settings, ...change(settings) }, 'this'));
    this.touch('storage');
  }

  async finish(): Promise<void> {
    await Promise.all([...Array.from(this.#atFinish, (write) => write(this)), this.counters.flush()]);
    for (const tombstone of this.tombstones) this.send(this.tables.tombstones.put(tombstone));
    await Promise.all(this.#writes);
  }

  /** Finishes without the counters and tombstones, for which a full disk would refuse it all. */
  async finishDeleting(): Promise<void> {
    this.send(this.tables.marks.delete('counted'));
    await Promise.all(this.#writes);
  }

  /** When one part of the work fails, other parts may still be running. From now on they cannot reach the store. */
  end(): void {
    this.#hasEnded = true;
  }

  #open(table: StoreTable, name: keyof Tables) {
    const whileOpen = () => {
      if (this.#hasEnded) throw new Error('The transaction has ended.');
      return table;
    };
    return new Table(whileOpen, TABLES[name].key);
  }
}
