// Lists of any length, paged by key. A row stands on a few shelves, once for each way to sort them;
// a list merges the shelves that it asks for, so a filter reads no row that it would throw away.
import type { Table } from 'dexie';
import type { Cursor, Page, Paging } from '../../src/protocol/paging.js';

export type Shelf = readonly [name: string, workflowId: string, sort: string];

export interface Shelved {
  /** For each place where it stands: the shelf, then its rank there, which no other row shares. */
  readonly order: readonly (readonly [...Shelf, ...Cursor])[];
  readonly words: readonly string[];
}

export interface ShelfQuery extends Paging {
  /** No row may stand on two of them. */
  readonly shelves: readonly Shelf[];
  /** Each must begin one of a row's words. */
  readonly words: readonly string[];
}

interface Ranked<T> {
  readonly row: T;
  readonly rank: Cursor;
}

const PAGE = 50;
const BATCH = { least: 8, most: 1000 };
/** A word with fewer rows than this is looked up. A commoner one fills a page soon enough by reading on. */
const RARE = 1500;

export async function readShelves<T extends Shelved, K>(table: Table<T, K>, query: ShelfQuery): Promise<Page<T>> {
  const limit = Math.min(Math.max(query.limit ?? PAGE, 1), BATCH.most);
  const found = (await lookUp(table, query)) ?? (await merge(table, query, limit + 1));
  const items = found.slice(0, limit);
  return { items: items.map(({ row }) => row), next: found.length > limit ? items.at(-1)?.rank : undefined };
}

function compare(a: Cursor, b: Cursor): number {
  for (const [i, left] of a.entries()) {
    const right = b[i] ?? left;
    if (left !== right) return left < right ? -1 : 1;
  }
  return 0;
}

function rankOn({ order }: Shelved, shelf: Shelf): Cursor | undefined {
  return order.find((place) => shelf.every((part, i) => part === place[i]))?.slice(shelf.length);
}

function hasWords(row: Shelved, words: readonly string[]): boolean {
  return words.every((word) => row.words.some((own) => own.startsWith(word)));
}

/** Finds all matches by way of the rarest word, if one is rare. */
async function lookUp<T extends Shelved, K>(
  table: Table<T, K>,
  { shelves, words, after }: ShelfQuery,
): Promise<Ranked<T>[] | undefined> {
  if (words.length === 0) return undefined;
  const keys = await Promise.all(words.map((word) => table.where('words').startsWith(word).limit(RARE).primaryKeys()));
  const rarest = keys.reduce((a, b) => (b.length < a.length ? b : a));
  if (rarest.length === RARE) return undefined;
  const rows = await table.bulkGet([...new Map(rarest.map((key) => [JSON.stringify(key), key])).values()]);
  const found: Ranked<T>[] = [];
  for (const row of rows) {
    const shelf = row && hasWords(row, words) && shelves.find((candidate) => rankOn(row, candidate));
    const rank = shelf && rankOn(row, shelf);
    if (rank && (!after || compare(rank, after) > 0)) found.push({ row, rank });
  }
  return found.sort((a, b) => compare(a.rank, b.rank));
}

/** Reads one shelf in growing batches. */
class Reader<T extends Shelved, K> {
  /** Last first, so that the next row is taken off the end. */
  rows: Ranked<T>[] = [];
  #after: Cursor;
  #batch: number;
  #ended = false;

  constructor(
    private readonly table: Table<T, K>,
    private readonly shelf: Shelf,
    after: Cursor,
    batch: number,
  ) {
    this.#after = after;
    this.#batch = batch;
  }

  async fill(): Promise<void> {
    if (this.#ended) return;
    const { table, shelf } = this;
    const size = Math.min(this.#batch, BATCH.most);
    const range = table.where('order').between([...shelf, ...this.#after], [...shelf, []], false, false);
    const rows = await range.limit(size).toArray();
    this.rows = rows.map((row) => ({ row, rank: rankOn(row, shelf) ?? [] })).reverse();
    this.#after = this.rows[0]?.rank ?? [];
    this.#ended = rows.length < size;
    this.#batch = size * 2;
  }
}

async function merge<T extends Shelved, K>(
  table: Table<T, K>,
  { shelves, words, after = [] }: ShelfQuery,
  wanted: number,
): Promise<Ranked<T>[]> {
  const batch = Math.max(BATCH.least, Math.ceil(wanted / shelves.length));
  const readers = shelves.map((shelf) => new Reader(table, shelf, after, batch));
  await Promise.all(readers.map((reader) => reader.fill()));
  const found: Ranked<T>[] = [];
  while (found.length < wanted) {
    let first: { reader: Reader<T, K>; next: Ranked<T> } | undefined;
    for (const reader of readers) {
      const next = reader.rows.at(-1);
      if (next && (!first || compare(next.rank, first.next.rank) < 0)) first = { reader, next };
    }
    if (!first) break;
    first.reader.rows.pop();
    if (hasWords(first.next.row, words)) found.push(first.next);
    if (first.reader.rows.length === 0 && found.length < wanted) await first.reader.fill();
  }
  return found;
}
