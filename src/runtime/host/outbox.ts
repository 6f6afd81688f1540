import type { Action } from '../../actions/action.js';
import { actionOf } from '../../actions/built-in.js';
import { timeoutOf } from '../../actions/attempt.js';
import type { Database } from '../store/database.js';
import { freeEffects, LOCAL, putEffect, queueForMissing, queueOf, requeueEffect } from '../store/effects.js';
import { only } from '../store/ranges.js';
import type { EffectRow } from '../store/schema.js';
import type { Transaction } from '../store/transaction.js';
import { runEffect } from './run-effect.js';

/** Effects that one runtime runs at once for one origin, so that a slow server holds up no other. */
const AT_ONCE = 4;
/** How long a lease outlasts its action's timeout. */
const LEASE_MARGIN = 10_000;
const RETRY_PAUSE = 30_000;

type Lease = readonly [row: EffectRow, action: Action];

/**
 * Runs stored effects, at least once each. A lease keeps two runtimes from running the same one. It ends
 * when its holder dies or, if that one is only frozen, a little after the action's timeout.
 */
export class Outbox {
  readonly #database: Database;
  readonly #holder: string;
  readonly #running = new Map<string, { readonly queue: string; readonly done: Promise<void> }>();
  readonly #watched = new Set<string>();
  /** For each origin that could not be reached, when to try it again. */
  readonly #unreachable = new Map<string, number>();
  /** One for each attempt or watch that is under way. */
  readonly #stops = new Set<AbortController>();
  #cancelAlarm: (() => void) | undefined;
  #pumping = Promise.resolve();
  #isQueued = false;
  #hasRequeued = false;
  #isClosed = false;

  /** `holder` names a lock that this runtime holds until it ends. */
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
    if (this.#isQueued || this.#isClosed) return;
    this.#isQueued = true;
    this.#pumping = this.#pumping.then(async () => {
      await this.#database.actions.ready;
      this.#isQueued = false;
      this.#cancelAlarm?.();
      const pause = await this.#begin().catch(() => RETRY_PAUSE);
      if (pause < Infinity)
        this.#cancelAlarm = this.#database.setAlarm(() => this.pump(), Math.min(pause, RETRY_PAUSE));
    });
  }

  /** Resolves once this runtime runs no effect and has none that it could begin. */
  async idle(): Promise<void> {
    let awaited: Promise<void>;
    do {
      awaited = this.#pumping;
      await Promise.all([awaited, ...[...this.#running.values()].map(({ done }) => done)]);
    } while (awaited !== this.#pumping || this.#running.size > 0);
  }

  /** Attempts that are cut short count for nothing, and the next runtime on the store makes them again. */
  close(): void {
    this.#isClosed = true;
    this.#cancelAlarm?.();
    for (const stop of this.#stops) stop.abort();
  }

  async #untilClosed<T>(work: (signal: AbortSignal) => Promise<T>): Promise<T> {
    const stop = new AbortController();
    if (this.#isClosed) stop.abort();
    this.#stops.add(stop);
    try {
      return await work(stop.signal);
    } finally {
      this.#stops.delete(stop);
    }
  }

  /** Returns how long it is until the next lease ends, or an origin is tried again. */
  async #begin(): Promise<number> {
    const { leases, held } = await this.#database.write(async (tx) => {
      await this.#requeue(tx);
      return { leases: await this.#lease(tx), held: await tx.tables.effects.rows({ index: 'holder' }) };
    });
    this.#hasRequeued = true;
    for (const lease of leases) this.#running.set(lease[0].id, { queue: lease[0].origin, done: this.#run(lease) });
    for (const { holder } of held) if (holder !== undefined) await this.#watch(holder);
    const now = this.#database.now();
    const ends = [...held.map(({ leasedUntil }) => leasedUntil), ...this.#unreachable.values()];
    return Math.min(...ends.map((end) => end - now).filter((left) => left > 0));
  }

  /** Rows may have been queued under other action types: before this runtime started, or by a peer since. */
  async #requeue(tx: Transaction): Promise<void> {
    const { actions } = tx;
    const rows = this.#hasRequeued
      ? (await Promise.all([...actions.own.keys()].map((type) => freeEffects(tx, queueForMissing(type))))).flat()
      : await tx.tables.effects.rows();
    for (const row of rows) {
      if (row.leasedUntil <= tx.device.now && row.origin !== queueOf(actions, row)) requeueEffect(tx, row);
    }
  }

  async #lease(tx: Transaction): Promise<Lease[]> {
    const { origins } = await tx.readSettings();
    const { now } = tx.device;
    const leases: Lease[] = [];
    for (const queue of [LOCAL, ...(this.#database.network.isOnline() ? origins : [])]) {
      if ((this.#unreachable.get(queue) ?? 0) > now) continue;
      const room = AT_ONCE - [...this.#running.values()].filter((running) => running.queue === queue).length;
      for (const [row, action] of room > 0 ? await runnableIn(tx, queue, room) : []) {
        if (this.#running.has(row.id)) continue;
        // The permission is for the origin that the action names now, whatever it named when the row was queued.
        if (queueOf(tx.actions, row) !== queue) {
          requeueEffect(tx, row);
          continue;
        }
        const taken = { ...row, holder: this.#holder, leasedUntil: now + timeoutOf(action, row.inputs) + LEASE_MARGIN };
        putEffect(tx, taken);
        leases.push([taken, action]);
      }
    }
    return leases;
  }

  /** Takes back another runtime's leases as soon as it has ended. */
  async #watch(holder: string): Promise<void> {
    if (holder === this.#holder || this.#watched.has(holder)) return;
    const { peers } = this.#database;
    const takeBack = () =>
      this.#database.write(async (tx) => {
        for (const row of await tx.tables.effects.rows({ index: 'holder', ...only(holder) })) requeueEffect(tx, row);
      });
    if (!(await peers.isHeld(holder))) return takeBack();
    this.#watched.add(holder);
    void this.#untilClosed((signal) => peers.whenReleased(holder, signal))
      .then(takeBack)
      .catch(() => undefined)
      .then(() => this.#watched.delete(holder));
  }

  async #run([row, action]: Lease): Promise<void> {
    const onUnreachable = () => this.#unreachable.set(row.origin, this.#database.now() + RETRY_PAUSE);
    // If its result cannot be stored, the lease runs out and it is tried again.
    await this.#untilClosed((stop) => runEffect(this.#database, row, action, { stop, onUnreachable })).catch(
      () => undefined,
    );
    this.#running.delete(row.id);
    this.pump();
  }
}

/** A peer may have action types that this runtime lacks. Their rows are left to it, and hold up no others. */
async function runnableIn(tx: Transaction, queue: string, limit: number): Promise<Lease[]> {
  const withActions = (rows: readonly EffectRow[]) =>
    rows.flatMap((row): Lease[] => {
      const action = actionOf(tx.actions, row.actionType);
      return action ? [[row, action]] : [];
    });
  const first = await freeEffects(tx, queue, limit);
  const runnable = withActions(first);
  return runnable.length === first.length ? runnable : withActions(await freeEffects(tx, queue)).slice(0, limit);
}
