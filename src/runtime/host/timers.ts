import type { Database } from '../store/database.js';
import { listReader } from '../store/list-reader.js';

const BATCH = 25;
/** Waking this often survives a changed clock and a sleeping device, and stays far from `setTimeout`'s overflow. */
const LONGEST_SLEEP = 60_000;

/** Fires timers as they fall due. They are instants in the store, so this holds nothing but the next alarms. */
export class Timers {
  readonly #database: Database;
  readonly #fire: (instanceIds: readonly string[]) => Promise<void>;
  readonly #read: Database['read'];
  /** The ways to cancel the alarms that have been set since the last sweep. */
  readonly #alarms: (() => void)[] = [];
  #shortestDelay = Infinity;
  #sweeping: Promise<unknown> = Promise.resolve();

  constructor(database: Database, fire: (instanceIds: readonly string[]) => Promise<void>) {
    this.#fire = fire;
    this.#database = database;
    this.#read = listReader(database);
  }

  /** Makes sure of a sweep no later than `due`. With no timer to wait for, it sets no alarm that would keep Node running. */
  expect(due: number): void {
    const database = this.#database;
    if (due === Infinity && !database.peers.mayMissChanges) return;
    const delay = Math.min(Math.max(due - database.now(), 0), LONGEST_SLEEP);
    // An alarm that was set earlier with no longer a delay rings first, whatever has happened to the clock since.
    if (delay >= this.#shortestDelay) return;
    this.#shortestDelay = delay;
    this.#alarms.push(database.setAlarm(() => void this.sweep(), delay));
  }

  /** Fires one batch, and sets the alarm for what is left. Resolves with whether any timer was due, and never rejects. */
  sweep(): Promise<boolean> {
    const sweeping = this.#sweeping.then(async () => {
      for (const cancel of this.#alarms.splice(0)) cancel();
      this.#shortestDelay = Infinity;
      try {
        const fired = await this.#fireBatch();
        const [next] = await this.#read(({ tables }) => tables.heads.rows({ index: 'due', limit: 1 }));
        this.expect(next?.due ?? Infinity);
        return fired;
      } catch {
        // With storage failing there is nothing to do but try later; the person's next call says why.
        this.expect(this.#database.now() + LONGEST_SLEEP);
        return false;
      }
    });
    this.#sweeping = sweeping;
    return sweeping;
  }

  async #fireBatch(): Promise<boolean> {
    const ids = await this.#read(({ tables, device }) =>
      tables.heads.keys({ index: 'due', to: device.now, limit: BATCH }),
    );
    if (ids.length > 0) await this.#fire(ids);
    return ids.length > 0;
  }
}
