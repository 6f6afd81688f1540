// Keeps the `search` table in step with the lists. An answer adds one small row for each task that it changes, and
// reads nothing. Those rows are packed into the blocks now and then; a large write goes into the blocks at once.
import { append } from '../../../workflow/collections.js';
import type { Cache } from '../cache.js';
import type { Shelved } from '../shelves.js';
import type { Transaction } from '../transaction.js';
import { type EntryKey, shelfLabel } from './block.js';
import { type EntryChange, LISTS, type ListName, readChanges, readDirectory, type Section } from './rows.js';
import { changesRange, repack, stretchOf } from './stretches.js';

/** A transaction with this many changes to one stretch packs them itself. */
const MANY = 24;
/** A runtime looks at the stored changes with its first write to a list, and then after every so many of its own. */
const LOOK_EVERY = 100;
/** If it finds more than `changes`, it packs the `stretches` that have most, so that no answer is held up for long. */
const BACKLOG = { changes: 200, stretches: 12 };

interface Gathered {
  /** By their keys as JSON. */
  readonly changes: Map<string, EntryChange>;
  /** The numbers of deleted instances. */
  readonly deleted: Set<number>;
}

const gathering = new WeakMap<Transaction, Map<ListName, Gathered>>();
/** For each runtime, how many more changes it stores before it looks again. */
const untilLook = new WeakMap<Cache, Map<ListName, number>>();

function gatheredIn(tx: Transaction, list: ListName): Gathered {
  const lists = gathering.get(tx) ?? new Map<ListName, Gathered>();
  const known = lists.get(list);
  if (known) return known;
  const gathered: Gathered = { changes: new Map(), deleted: new Set() };
  gathering.set(tx, lists.set(list, gathered));
  tx.atFinish(storeEntries);
  return gathered;
}

/** A row's first place has all the numbers that its other places are ranked by. */
export function entryOf(section: Section, { order }: Shelved, words: readonly string[]): EntryChange['entry'] {
  const shelves = [...new Set(order.map(([name, workflowId]) => shelfLabel(name, workflowId)))];
  return { section, shelves, words, rank: (order[0]?.slice(3) ?? []) as number[] };
}

/** Leave out the entry if the row is deleted. */
export function noteEntry(tx: Transaction, list: ListName, key: EntryKey, entry?: EntryChange['entry']): void {
  gatheredIn(tx, list).changes.set(JSON.stringify(key), { key, entry });
}

/** The instance's changes are packed at once, so that no word of it stays behind. Note each of its rows as well. */
export function noteDeleted(tx: Transaction, instanceNumber: number): void {
  for (const list of LISTS) gatheredIn(tx, list).deleted.add(instanceNumber);
}

/** Stores what has been noted so far. A transaction does that by itself when it finishes. */
export async function storeEntries(tx: Transaction): Promise<void> {
  const lists = gathering.get(tx) ?? [];
  gathering.delete(tx);
  await Promise.all(Array.from(lists, ([list, gathered]) => storeChanges(tx, list, gathered)));
}

function isTimeToLook({ cache }: Transaction, list: ListName, added: number): boolean {
  const counts = untilLook.get(cache) ?? new Map<ListName, number>();
  const left = (counts.get(list) ?? 0) - added;
  untilLook.set(cache, counts.set(list, left < 0 ? LOOK_EVERY : left));
  return left < 0;
}

async function storeChanges(tx: Transaction, list: ListName, { changes, deleted }: Gathered): Promise<void> {
  const { search } = tx.tables;
  const storeEach = (some: Iterable<EntryChange>) => {
    for (const change of some) tx.send(search.put(change, [list, 'change', ...change.key]));
  };
  const looks = isTimeToLook(tx, list, changes.size) || deleted.size > 0 || changes.size >= MANY;
  if (!looks) return storeEach(changes.values());

  const [directory, backlog] = await Promise.all([readDirectory(search, list), readChanges(search, list)]);
  const byStretch = (some: Iterable<EntryChange>) => {
    const groups = new Map<number, EntryChange[]>();
    for (const change of some) append(groups, stretchOf(directory, change.key), change);
    return groups;
  };
  const [own, stored] = [byStretch(changes.values()), byStretch(backlog)];
  const fullest = backlog.length > BACKLOG.changes ? [...stored].sort(([, a], [, b]) => b.length - a.length) : [];
  const chosen = [
    ...[...own].filter(([, some]) => some.length >= MANY),
    ...[...own, ...stored].filter(([, some]) => some.some(({ key }) => deleted.has(key[0]))),
    ...fullest.slice(0, BACKLOG.stretches),
  ];
  const packed = new Map(chosen.map(([at]) => [at, [...(stored.get(at) ?? []), ...(own.get(at) ?? [])]]));

  for (const [at, some] of own) if (!packed.has(at)) storeEach(some);
  for (const at of packed.keys()) if (stored.has(at)) tx.send(search.deleteRange(changesRange(list, directory, at)));
  if (packed.size > 0) await repack(tx, list, directory, packed);
}
