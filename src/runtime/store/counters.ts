// Counting an index's rows takes as long as reading them, so every count that a screen shows is stored.
import { only, startingWith } from './ranges.js';
import type { CounterRow, Tables } from './schema.js';
import type { StoreTable, StoreTransaction } from './store.js';

/** The part of a transaction that counting needs. */
interface CounterAccess {
  readonly tables: Tables;
  send(write: Promise<unknown>): void;
}

const WORKFLOW = 'workflow:';
const NUMBERS = 'numbers';
const GIVEN = 'given';
const COMMANDS = 'commands';

/** The row that counts a workflow's tasks by shelf, its instances by status and version, and what needs attention. */
export function workflowCounter(workflowId: string): string {
  return WORKFLOW + workflowId;
}

export function versionCount(hash: string): string {
  return `on:${hash}`;
}

export function runningCount(hash: string): string {
  return `running:${hash}`;
}

export function countOf(row: CounterRow | undefined, ...names: readonly string[]): number {
  return names.reduce((sum, name) => sum + (row?.counts.get(name) ?? 0), 0);
}

export function totalOf(rows: Iterable<CounterRow>, ...names: readonly string[]): number {
  return [...rows].reduce((sum, row) => sum + countOf(row, ...names), 0);
}

/** The rows of all workflows that have instances, or of the one named, by workflow id. */
export async function workflowCounters(tx: CounterAccess, id?: string): Promise<Map<string, CounterRow>> {
  const rows = await tx.tables.counters.rows(id === undefined ? startingWith(WORKFLOW) : only(workflowCounter(id)));
  return new Map(rows.map((row) => [row.key.slice(WORKFLOW.length), row]));
}

interface Tally {
  readonly stored: Promise<CounterRow | undefined>;
  readonly deltas: Map<string, number>;
  name?: Pick<CounterRow, 'label' | 'translated'>;
}

/** Gathers a transaction's changes, so that each row is read once and written once. */
export class Counters {
  readonly #tx: CounterAccess;
  readonly #tallies = new Map<string, Tally>();

  constructor(tx: CounterAccess) {
    this.#tx = tx;
  }

  /** Begins to read a row, so that the request travels with others. */
  open(key: string): Tally {
    let tally = this.#tallies.get(key);
    if (!tally) {
      tally = { stored: this.#tx.tables.counters.get(key), deltas: new Map() };
      this.#tx.send(tally.stored);
      this.#tallies.set(key, tally);
    }
    return tally;
  }

  add(key: string, name: string, delta: number): void {
    const { deltas } = this.open(key);
    deltas.set(name, (deltas.get(name) ?? 0) + delta);
  }

  /** The count as this transaction will leave it. */
  async read(key: string, name: string): Promise<number> {
    const { stored, deltas } = this.open(key);
    return countOf(await stored, name) + (deltas.get(name) ?? 0);
  }

  /** A number that no instance on this device has had. */
  nextNumber(): Promise<number> {
    return this.#next(GIVEN);
  }

  /** The sequence number for a command of this device's. Take it only for one that this transaction stores. */
  nextSequence(): Promise<number> {
    return this.#next(COMMANDS);
  }

  /** The sequence number of this device's latest command, or zero. */
  lastSequence(): Promise<number> {
    return this.read(NUMBERS, COMMANDS);
  }

  async #next(name: string): Promise<number> {
    const { stored, deltas } = this.open(NUMBERS);
    const taken = (deltas.get(name) ?? 0) + 1;
    deltas.set(name, taken);
    return countOf(await stored, name) + taken;
  }

  async flush(): Promise<void> {
    const { counters } = this.#tx.tables;
    for (const [key, { stored, deltas, name: workflowName }] of this.#tallies) {
      if ([...deltas.values()].every((delta) => delta === 0)) continue;
      const row = (await stored) ?? { key, counts: new Map<string, number>() };
      if (workflowName) {
        delete row.translated;
        Object.assign(row, workflowName);
      }
      for (const [name, delta] of deltas) {
        const count = countOf(row, name) + delta;
        if (count === 0) row.counts.delete(name);
        else row.counts.set(name, count);
      }
      this.#tx.send(row.counts.size > 0 ? counters.put(row) : counters.delete(key));
    }
  }
}

/** The transaction, with these counters read in place of the stored ones. */
export function withCounts(inner: StoreTransaction, counts: ReadonlyMap<string, CounterRow>): StoreTransaction {
  const correct = (row: unknown) => (row ? structuredClone(counts.get((row as CounterRow).key) ?? row) : row);
  const corrected = (stored: StoreTable): StoreTable => ({
    get: async (key) => correct(await stored.get(key)),
    rows: async (range) => (await stored.rows(range)).map(correct),
    put: (key, row) => stored.put(key, row),
    add: (key, row) => stored.add(key, row),
    delete: (key) => stored.delete(key),
    deleteRange: (range) => stored.deleteRange(range),
    keys: (range) => stored.keys(range),
    count: (range) => stored.count(range),
  });
  return { table: (name) => (name === 'counters' ? corrected(inner.table(name)) : inner.table(name)) };
}
