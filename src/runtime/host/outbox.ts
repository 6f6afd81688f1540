import { fieldsOf } from '../../engine/queries.js';
import type { Database } from '../store/database.js';
import { refused } from '../store/failure.js';
import { findInstance, type Instance } from '../store/heads.js';
import type { EffectRow } from '../store/schema.js';
import type { Transaction } from '../store/transaction.js';
import { type Attempted, attempt, timeoutOf } from './attempt.js';
import { catchUp, perform, stamp } from './commands.js';

/** Effects that one worker runs at once for one origin, so that a slow server holds up no other. */
const AT_ONCE = 4;
/** How long a lease outlasts its action's timeout. */
const LEASE_MARGIN = 10_000;
const RETRY_PAUSE = 30_000;

/**
 * Runs stored effects, at least once each. A lease keeps two tabs from running the same one; it ends
 * when its holder dies or, if that tab is only frozen, a little after the action's timeout.
 */
export class Outbox {
  readonly #database: Database;
  readonly #holder: string;
  readonly #running = new Map<string, EffectRow>();
  readonly #watched = new Set<string>();
  /** For each origin that could not be reached, when to try it again. */
  readonly #unreachable = new Map<string, number>();
  #alarm: ReturnType<typeof setTimeout> | undefined;
  #pumping = Promise.resolve();
  #queued = false;

  /** `holder` names a Web Lock that this worker holds until it ends. */
  constructor(database: Database, holder: string) {
    this.#database = database;
    this.#holder = holder;
  }

  /** The network may have changed, so every origin is worth trying again. */
  resume(): void {
    this.#unreachable.clear();
    this.pump();
  }

  /** Begins whatever can run now. */
  pump(): void {
    if (this.#queued) return;
    this.#queued = true;
    this.#pumping = this.#pumping.then(async () => {
      this.#queued = false;
      clearTimeout(this.#alarm);
      const pause = await this.#begin().catch(() => RETRY_PAUSE);
      if (pause < Infinity) this.#alarm = setTimeout(() => this.pump(), Math.min(pause, RETRY_PAUSE));
    });
  }

  /** Returns how long it is until the next lease ends, or an origin is tried again. */
  async #begin(): Promise<number> {
    const { leased, held } = await this.#database.write(async (tx) => ({
      leased: await this.#lease(tx),
      held: await tx.tables.effects.orderBy('holder').toArray(),
    }));
    for (const row of leased) {
      this.#running.set(row.id, row);
      // If its result cannot be stored, the lease runs out and it is tried again.
      void this.#run(row)
        .catch(() => undefined)
        .then(() => {
          this.#running.delete(row.id);
          this.pump();
        });
    }
    for (const { holder } of held) if (holder !== undefined) this.#watch(holder);
    const now = this.#database.now();
    const ends = [...held.map(({ leasedUntil }) => leasedUntil), ...this.#unreachable.values()];
    return Math.min(...ends.map((end) => end - now).filter((left) => left > 0));
  }

  async #lease(tx: Transaction): Promise<EffectRow[]> {
    const { effects } = tx.tables;
    const { origins } = await tx.readSettings();
    const { now } = tx.device;
    const leased: EffectRow[] = [];
    for (const origin of ['', ...(navigator.onLine ? origins : [])]) {
      if ((this.#unreachable.get(origin) ?? 0) > now) continue;
      const room = AT_ONCE - [...this.#running.values()].filter((row) => row.origin === origin).length;
      const free = effects.where('[origin+leasedUntil+queuedAt]').between([origin], [origin, now, []]);
      for (const row of room > 0 ? await free.limit(room).toArray() : []) {
        if (this.#running.has(row.id)) continue;
        const taken = { ...row, holder: this.#holder, leasedUntil: now + timeoutOf(row) + LEASE_MARGIN };
        tx.send(effects.put(taken));
        tx.touch('outbox');
        leased.push(taken);
      }
    }
    return leased;
  }

  #watch(holder: string): void {
    if (holder === this.#holder || this.#watched.has(holder)) return;
    this.#watched.add(holder);
    const takeBack = async (tx: Transaction) => {
      for (const row of await tx.tables.effects.where('holder').equals(holder).toArray()) endLease(tx, row);
    };
    void navigator.locks
      .request(holder, { mode: 'shared' }, () => this.#database.write(takeBack))
      .catch(() => undefined)
      .then(() => this.#watched.delete(holder));
  }

  async #run(row: EffectRow): Promise<void> {
    const fields = await this.#database.write(async (tx) => {
      const wanted = await stillWanted(tx, row);
      if (wanted) await recordDispatch(tx, wanted.instance, row);
      return wanted && fieldsOf(wanted.instance.graph, row.nodeId);
    });
    if (!fields) return;
    const outcome = await attempt(row, fields);
    if (outcome === 'unreachable') this.#unreachable.set(row.origin, this.#database.now() + RETRY_PAUSE);
    await this.#database.write(async (tx) => {
      const wanted = await stillWanted(tx, row);
      if (!wanted) return;
      // A failure counts for nothing if another tab has had to take the effect over.
      const failed = outcome === 'unreachable' || outcome.result.status === 'failed';
      if (failed && wanted.row.holder !== this.#holder) return;
      if (outcome === 'unreachable') endLease(tx, { ...row, unreachable: true });
      else await report(tx, wanted.instance, row, outcome);
    });
  }
}

function endLease(tx: Transaction, row: EffectRow): void {
  tx.send(tx.tables.effects.put({ ...row, holder: undefined, leasedUntil: 0 }));
  tx.touch('outbox');
}

/** Fires due timers first, since one may close the step. */
async function stillWanted(tx: Transaction, { id, instanceId, visit }: EffectRow) {
  const found = await findInstance(tx, instanceId);
  const instance = found && (await catchUp(tx, found));
  const row = await tx.tables.effects.get([instanceId, visit]);
  return instance && row?.id === id ? { instance, row } : undefined;
}

/** Puts on the record that the request leaves the device, so that a later cancellation cannot hide it. */
async function recordDispatch(tx: Transaction, instance: Instance, { origin, visit }: EffectRow): Promise<void> {
  if (origin === '' || instance.state.activeBranches.some(({ id, dispatched }) => id === visit && dispatched)) return;
  await perform(tx, instance, stamp(tx, { type: 'dispatch', id: crypto.randomUUID(), visit }));
}

async function report(
  tx: Transaction,
  instance: Instance,
  row: EffectRow,
  { result, notice }: Attempted,
): Promise<void> {
  const { id, instanceId, instanceTitle, visit, stepName } = row;
  const taken = await perform(tx, instance, stamp(tx, { type: 'result', id, visit, attempt: row.attempt, result }));
  if ('refusal' in taken) {
    if (result.status === 'failed') throw refused(taken.refusal);
    await report(tx, instance, row, { result: { status: 'failed', error: taken.refusal.message } });
  } else if (notice) {
    const { title = stepName, message } = notice;
    const stored = { instanceId, visit, instanceTitle, title, message, at: tx.device.now };
    tx.send(tx.tables.notices.put(stored));
    tx.news.notices.push(stored);
    tx.touch('notices');
  }
}
