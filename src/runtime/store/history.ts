// A history is stored a few entries to a row. IndexedDB charges mostly by the row, and a step rewrites one or two.
import type { HistoryEntry } from '../../engine/history.js';
import { fact } from '../../messages/fact.js';
import { sameJson } from '../../workflow/json.js';
import { unexpected } from './failure.js';
import type { LoadedInstance } from './heads.js';
import { within } from './ranges.js';
import type { Transaction } from './transaction.js';

const LEAF = 8;

/** By number. Each but the last is full. */
export type Leaves = Map<number, readonly HistoryEntry[]>;

/** The leaves that were last read or written. They hold as long as the instance does: for one revision. */
const atHand = new WeakMap<LoadedInstance, Leaves>();

const leafOf = (seq: number) => Math.floor(seq / LEAF);

export const incompleteHistory = () => unexpected(fact('store.historyMissing'));

/** The leaves that hold these entries, or would take them next. */
export async function readLeaves(tx: Transaction, instance: LoadedInstance, seqs: readonly number[]): Promise<Leaves> {
  const known = atHand.get(instance);
  const stored = [...new Set(seqs.map(leafOf))].filter((n) => n * LEAF < instance.state.entries);
  const read = async (n: number) => {
    const leaf = known?.get(n) ?? (await tx.tables.history.get([instance.head.id, n]));
    if (leaf?.length !== Math.min(LEAF, instance.state.entries - n * LEAF)) throw incompleteHistory();
    return [n, leaf] as const;
  };
  const leaves = new Map(await Promise.all(stored.map(read)));
  atHand.set(instance, leaves);
  return leaves;
}

export function entryIn(leaves: Leaves, seq: number): HistoryEntry | undefined {
  return leaves.get(leafOf(seq))?.[seq % LEAF];
}

/** Lays new and changed entries over the leaves that were read for them. */
export function writeEntries(
  tx: Transaction,
  instance: LoadedInstance,
  read: Leaves,
  entries: readonly HistoryEntry[],
): void {
  const changed = new Map<number, HistoryEntry[]>();
  for (const entry of entries) {
    const n = leafOf(entry.seq);
    const leaf = changed.get(n) ?? [...(read.get(n) ?? [])];
    leaf[entry.seq % LEAF] = entry;
    changed.set(n, leaf);
  }
  for (const [n, leaf] of changed) tx.send(tx.tables.history.put(leaf, [instance.head.id, n]));
  atHand.set(instance, changed);
}

export async function readHistory(tx: Transaction, id: string): Promise<HistoryEntry[]> {
  return (await tx.tables.history.rows(within(id))).flat();
}

export async function readEntries(tx: Transaction, id: string, from: number, count: number): Promise<HistoryEntry[]> {
  const range = { from: [id, leafOf(from)], to: [id, leafOf(from + count - 1)] };
  return (await tx.tables.history.rows(range)).flat().slice(from % LEAF, (from % LEAF) + count);
}

/** Writes the leaves that differ from the stored history's. */
export function replaceHistory(
  tx: Transaction,
  id: string,
  stored: readonly HistoryEntry[],
  history: readonly HistoryEntry[],
): void {
  for (let at = 0; at < Math.max(history.length, stored.length); at += LEAF) {
    const leaf = history.slice(at, at + LEAF);
    const key: [string, number] = [id, leafOf(at)];
    if (leaf.length === 0) tx.send(tx.tables.history.delete(key));
    else if (!sameJson(leaf, stored.slice(at, at + LEAF))) tx.send(tx.tables.history.put(leaf, key));
  }
}
