import type { Database } from '../store/database.js';
import { toFailure } from '../store/failure.js';
import { findInstance } from '../store/heads.js';
import { listReader } from '../store/list-reader.js';
import type { Transaction } from '../store/transaction.js';
import { catchUp } from './commands.js';

const BATCH = 25;
/** Waking this often survives a changed clock and a sleeping device, and stays far from `setTimeout`'s overflow. */
const LONGEST_SLEEP = 60_000;
/** How long an instance whose timers cannot fire is left alone. */
const FAULT_PAUSE = 5 * 60_000;

/** Fires timers as they fall due. They are instants in the database, so this holds nothing but the next alarm. */
export class Timers {
  readonly #database: Database;
  readonly #read: Database['read'];
  #alarm: ReturnType<typeof setTimeout> | undefined;
  /** By the steady clock that `setTimeout` follows. */
  #alarmAt = Infinity;
  #sweeping = Promise.resolve();

  constructor(database: Database) {
    this.#database = database;
    this.#read = listReader(database);
  }

  /** Makes sure of a sweep no later than `due`. */
  expect(due: number): void {
    const delay = Math.min(Math.max(due - this.#database.now(), 0), LONGEST_SLEEP);
    const at = performance.now() + delay;
    if (at >= this.#alarmAt) return;
    clearTimeout(this.#alarm);
    this.#alarmAt = at;
    this.#alarm = setTimeout(() => void this.sweep(), delay);
  }

  /** Fires one batch, and sets the alarm for what is left. It never rejects. */
  sweep(): Promise<void> {
    this.#sweeping = this.#sweeping.then(async () => {
      clearTimeout(this.#alarm);
      this.#alarmAt = Infinity;
      // With storage failing there is nothing to do but try later; the person's next call says why.
      this.expect(await this.#fireBatch().catch(() => Infinity));
    });
    return this.#sweeping;
  }

  /** Returns when the next timer is due. */
  async #fireBatch(): Promise<number> {
    const ids = await this.#read(({ tables, device }) =>
      tables.heads.where('due').belowOrEqual(device.now).limit(BATCH).primaryKeys(),
    );
    try {
      // One commit serves them all, and has the screens load again only once.
      if (ids.length > 0) await this.#database.write((tx) => Promise.all(ids.map((id) => fire(tx, id))));
    } catch {
      for (const id of ids) await this.#fireAlone(id);
    }
    const [next] = await this.#read(({ tables }) => tables.heads.orderBy('due').limit(1).keys());
    return typeof next === 'number' ? next : Infinity;
  }

  async #fireAlone(id: string): Promise<void> {
    try {
      await this.#database.write((tx) => fire(tx, id));
    } catch (error) {
      // One broken instance must not stop the others: it says why on its page, and steps out of the queue.
      await this.#database.write(async (tx) => {
        const head = await tx.tables.heads.get(id);
        if (!head) return;
        const fault = toFailure(error).message;
        tx.send(
          tx.tables.heads.put({ ...head, fault, due: tx.device.now + FAULT_PAUSE, revision: crypto.randomUUID() }),
        );
        tx.touch('instances');
      });
    }
  }
}

async function fire(tx: Transaction, id: string): Promise<void> {
  const instance = await findInstance(tx, id);
  const due = instance && (await catchUp(tx, instance)).head.due;
  if (due !== undefined && due === instance?.head.due && due <= tx.device.now) {
    throw new Error('Its timer is due, yet nothing came of it.');
  }
}
