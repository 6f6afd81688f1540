// A history is stored in blocks of a few entries, one block to a row. A database's time goes mostly by the number of
// rows, and a step rewrites only one or two blocks.
import type { HistoryEntry } from '../../engine/history.js';
import { fact } from '../../messages/fact.js';
import { sameJson } from '../../workflow/json.js';
import { unexpected } from './failure.js';
import type { LoadedInstance } from './heads.js';
import { within } from './ranges.js';
import type { Transaction } from './transaction.js';

const BLOCK = 8;

/** Blocks by their numbers. Every block of a history is full, except its last. */
export type HistoryBlocks = Map<number, readonly HistoryEntry[]>;

/** The blocks that were last read or written. Each revision of an instance is a new object, so none goes stale. */
const cachedBlocks = new WeakMap<LoadedInstance, HistoryBlocks>();

const REMEMBERED = 8;

function remember(instance: LoadedInstance, earlier: HistoryBlocks, latest: HistoryBlocks): void {
  cachedBlocks.set(instance, new Map([...earlier, ...latest].slice(-REMEMBERED)));
}

const blockOf = (seq: number) => Math.floor(seq / BLOCK);

export const incompleteHistory = () => unexpected(fact('store.historyMissing'));

/** The blocks that hold these entries, or would take them next. */
export async function readBlocks(
  tx: Transaction,
  instance: LoadedInstance,
  seqs: readonly number[],
): Promise<HistoryBlocks> {
  const known = cachedBlocks.get(instance);
  const stored = [...new Set(seqs.map(blockOf))].filter((n) => n * BLOCK < instance.state.entries);
  const read = async (n: number) => {
    const block = known?.get(n) ?? (await tx.tables.history.get([instance.head.id, n]));
    if (block?.length !== Math.min(BLOCK, instance.state.entries - n * BLOCK)) throw incompleteHistory();
    return [n, block] as const;
  };
  const blocks = new Map(await Promise.all(stored.map(read)));
  remember(instance, known ?? new Map(), blocks);
  return blocks;
}

export function entryIn(blocks: HistoryBlocks, seq: number): HistoryEntry | undefined {
  return blocks.get(blockOf(seq))?.[seq % BLOCK];
}

/** Lays new and changed entries over the blocks that were read for them. */
export function writeEntries(
  tx: Transaction,
  instance: LoadedInstance,
  read: HistoryBlocks,
  entries: readonly HistoryEntry[],
): void {
  const changed = new Map<number, HistoryEntry[]>();
  for (const entry of entries) {
    const n = blockOf(entry.seq);
    const block = changed.get(n) ?? [...(read.get(n) ?? [])];
    block[entry.seq % BLOCK] = entry;
    changed.set(n, block);
  }
  for (const [n, block] of changed) tx.send(tx.tables.history.put(block, [instance.head.id, n]));
  remember(instance, read, changed);
}

export async function readHistory(tx: Transaction, id: string): Promise<HistoryEntry[]> {
  return (await tx.tables.history.rows(within(id))).flat();
}

export async function readEntries(tx: Transaction, id: string, from: number, count: number): Promise<HistoryEntry[]> {
  const range = { from: [id, blockOf(from)], to: [id, blockOf(from + count - 1)] };
  return (await tx.tables.history.rows(range)).flat().slice(from % BLOCK, (from % BLOCK) + count);
}

/** Writes the blocks that differ from the stored history's. */
export function replaceHistory(
  tx: Transaction,
  id: string,
  stored: readonly HistoryEntry[],
  history: readonly HistoryEntry[],
): void {
  for (let at = 0; at < Math.max(history.length, stored.length); at += BLOCK) {
    const block = history.slice(at, at + BLOCK);
    const key: [string, number] = [id, blockOf(at)];
    if (block.length === 0) tx.send(tx.tables.history.delete(key));
    else if (!sameJson(block, stored.slice(at, at + BLOCK))) tx.send(tx.tables.history.put(block, key));
  }
}
