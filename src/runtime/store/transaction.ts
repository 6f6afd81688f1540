import { localTimeZone } from '../host/time-zone.js';
import type { Transaction as DexieTransaction } from 'dexie';
import type { Notice } from '../../protocol/actions.js';
import type { Topic } from '../../protocol/change.js';
import type { TaskSummary } from '../../protocol/tasks.js';
import type { Device } from '../../snapshot/record.js';
import { OUTWARD } from '../actions/registry.js';
import { Counters } from './counters.js';
import type { DeviceRow, Tables, Tombstone } from './schema.js';

/** What a transaction has to tell once it is committed. */
export interface News {
  readonly topics: Set<Topic>;
  readonly opened: TaskSummary[];
  readonly notices: Notice[];
  /** The earliest timer of the instances that it wrote. */
  due: number;
}

export class Transaction {
  readonly tables: Tables;
  readonly counters: Counters;
  /** Whether it may act on what the worker recalls, and throw `WrongGuess` if storage then says otherwise. */
  readonly mayGuess: boolean;
  readonly news: News = { topics: new Set(), opened: [], notices: [], due: Infinity };
  /** Written when it finishes, like the counters, so that the work of deleting is nothing but deletes. */
  readonly tombstones: Tombstone[] = [];
  readonly #deviceId: string;
  readonly #clock: () => number;
  readonly #writes: Promise<unknown>[] = [];
  #device: Device | undefined;

  constructor(inner: DexieTransaction, deviceId: string, clock: () => number, mayGuess: boolean) {
    // Tables taken from the transaction stay bound to it across any await.
    this.tables = new Proxy({} as Tables, { get: (_, name: string) => inner.table(name) });
    this.counters = new Counters(this);
    this.mayGuess = mayGuess;
    this.#deviceId = deviceId;
    this.#clock = clock;
  }

  /** Its clock is read at first use, and so is never older than a state that was read or recalled before. */
  get device(): Device {
    if (this.#device) return this.#device;
    const now = this.#clock();
    this.#device = { id: this.#deviceId, now, outward: OUTWARD, timeZone: localTimeZone() };
    return this.#device;
  }

  /** Lets a write go out with the others, unawaited. If it fails, the transaction does. */
  send(write: Promise<unknown>): void {
    write.catch(() => undefined);
    this.#writes.push(write);
  }

  /** Has every tab's live queries on these topics load again after the commit. */
  touch(...topics: Topic[]): void {
    for (const topic of topics) this.news.topics.add(topic);
  }

  async readSettings(): Promise<DeviceRow> {
    return (await this.tables.device.get('this')) ?? { id: this.#deviceId, origins: [] };
  }

  async changeSettings(change: (settings: DeviceRow) => Partial<DeviceRow>): Promise<void> {
    const settings = await this.readSettings();
    this.send(this.tables.device.put({ ...settings, ...change(settings) }, 'this'));
    this.touch('storage');
  }

  async finish(): Promise<void> {
    await this.counters.flush();
    for (const tombstone of this.tombstones) this.send(this.tables.tombstones.put(tombstone));
    await Promise.all(this.#writes);
  }

  /** Finishes without the counters and tombstones, for which a full disk would refuse it all. */
  async finishDeleting(): Promise<void> {
    this.send(this.tables.marks.delete('counted'));
    await Promise.all(this.#writes);
  }
}
