// Lists of any length, paged by key. A shelf is a named stretch of the `order` index, such as "unclaimed tasks of this
// workflow, by due date". A row stands on a few shelves, once for each way to sort it. A list merges the shelves that
// its filter names, so it reads no row that it would throw away.
import type { Cursor, Page, Paging } from '../../protocol/paging.js';
import type { Key } from './store.js';
import type { Table } from './table.js';

export type Shelf = readonly [name: string, workflowId: string, sort: string];

export interface Shelved {
  /** For each place where it stands: the shelf, then its rank there, which no other row shares. */
  readonly order: readonly (readonly [...Shelf, ...Cursor])[];
}

export interface ShelfQuery extends Paging {
  /** All have the same sort, and no row may stand on two of them. */
  readonly shelves: readonly Shelf[];
  /** The list ends before this rank. */
  readonly until?: Cursor | undefined;
}

interface Ranked<T> {
  readonly row: T;
  readonly rank: Cursor;
}

/** The rows of one shelf, which are merged with those of others into a page. */
interface OpenShelf<T> {
  /** Last first, so that the next row is taken off the end. */
  rows: Ranked<T>[];
  /** Reads on, once `rows` is empty. */
  fill(): Promise<void>;
}

export const PAGE = 50;
const BATCH = { least: 8, most: 1000 };

export function limitOf({ limit = PAGE }: Paging): number {
  return Math.min(Math.max(limit, 1), BATCH.most);
}

export async function readShelves<T extends Shelved, K extends Key>(
  table: Table<T, K>,
  query: ShelfQuery,
): Promise<Page<T>> {
  const limit = limitOf(query);
  const batch = Math.max(BATCH.least, Math.ceil((limit + 1) / query.shelves.length));
  const shelves = await Promise.all(query.shelves.map((shelf) => openShelf(table, shelf, query, batch)));
  const found = await merge(shelves, limit + 1);
  const items = found.slice(0, limit);
  return { items: items.map(({ row }) => row), next: found.length > limit ? items.at(-1)?.rank : undefined };
}

export function compare(a: Cursor, b: Cursor): number {
  for (const [i, left] of a.entries()) {
    const right = b[i];
    if (left !== right) return right !== undefined && left < right ? -1 : 1;
  }
  return 0;
}

/** Empty if the row does not stand on the shelf. */
export function rankOn(shelf: Shelf, { order }: Shelved): Cursor {
  return order.find((place) => shelf.every((part, i) => part === place[i]))?.slice(shelf.length) ?? [];
}

/** Reads one shelf in growing batches. */
async function openShelf<T extends Shelved, K extends Key>(
  table: Table<T, K>,
  shelf: Shelf,
  { after = [], until }: ShelfQuery,
  batch: number,
): Promise<OpenShelf<T>> {
  let from: Cursor | undefined = after;
  let size = batch;
  const opened: OpenShelf<T> = {
    rows: [],
    async fill() {
      if (!from) return;
      const range = { index: 'order', above: [...shelf, ...from], below: [...shelf, ...(until ?? [[]])] };
      const rows = await table.rows({ ...range, limit: size });
      opened.rows = rows.map((row) => ({ row, rank: rankOn(shelf, row) })).reverse();
      from = rows.length < size ? undefined : opened.rows[0]?.rank;
      size = Math.min(size * 2, BATCH.most);
    },
  };
  await opened.fill();
  return opened;
}

async function merge<T>(shelves: readonly OpenShelf<T>[], wanted: number): Promise<Ranked<T>[]> {
  const found: Ranked<T>[] = [];
  while (found.length < wanted) {
    let first: { shelf: OpenShelf<T>; next: Ranked<T> } | undefined;
    for (const shelf of shelves) {
      const next = shelf.rows.at(-1);
      if (next && (!first || compare(next.rank, first.next.rank) < 0)) first = { shelf, next };
    }
    if (!first) break;
    const { shelf, next } = first;
    shelf.rows.pop();
    found.push(next);
    if (shelf.rows.length === 0 && found.length < wanted) await shelf.fill();
  }
  return found;
}
