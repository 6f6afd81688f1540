// Lists of any length, paged by key. A shelf is a named stretch of the `order` index, such as "unclaimed tasks of this
// workflow, by due date". A row stands on a few shelves, once for each way to sort it. A list merges the shelves that
// its filter names, so it reads no row that it would throw away.
import type { Key } from './store.js';
import type { Table } from './table.js';
import type { Cursor, Page, Paging } from '../../protocol/paging.js';
import { withAll, withRarest, wordsIn } from './look-up.js';

export type Shelf = readonly [name: string, workflowId: string, sort: string];

export interface Shelved {
  /** For each place where it stands: the shelf, then its rank there, which no other row shares. */
  readonly order: readonly (readonly [...Shelf, ...Cursor])[];
  /** From `wordsIn`. */
  readonly words: readonly string[];
}

export interface ShelfQuery extends Paging {
  /** No row may stand on two of them. */
  readonly shelves: readonly Shelf[];
  /** Each must begin one of a row's words. */
  readonly words: readonly string[];
  /** The list ends before this rank. */
  readonly until?: Cursor | undefined;
}

interface Ranked<T> {
  readonly row: T;
  readonly rank: Cursor;
}

/** The rows of one shelf, or those that a search has looked up, which are merged with other sources into a page. */
interface Source<T> {
  /** Last first, so that the next row is taken off the end. */
  rows: Ranked<T>[];
  /** What a row must have. */
  readonly words: readonly string[];
  /** Reads on, once `rows` is empty. */
  fill?(): Promise<void>;
}

export const PAGE = 50;
const BATCH = { least: 8, most: 1000 };
/** A word in fewer rows than this is looked up. A commoner one fills a page soon enough by reading on. */
const RARE = { least: 200, inAll: 1500 };
/** Having passed over this many rows, a search turns to the index after all, and fetches up to `rows` from there. */
const THOROUGH = { after: 1500, rows: 12_000 };

export async function readShelves<T extends Shelved, K extends Key>(
  table: Table<T, K>,
  query: ShelfQuery,
): Promise<Page<T>> {
  const { shelves, after = [], until } = query;
  const limit = Math.min(Math.max(query.limit ?? PAGE, 1), BATCH.most);
  const batch = Math.max(BATCH.least, Math.ceil((limit + 1) / shelves.length));
  const workflowIds = [...new Set(shelves.map(([, id]) => id))];
  const share = (rows: number) => Math.max(RARE.least, Math.ceil(rows / workflowIds.length));

  async function open(lookUp: (workflowId: string) => Promise<K[] | undefined>): Promise<Source<T>[]> {
    const sources = workflowIds.map(async (workflowId): Promise<Source<T>[]> => {
      const own = shelves.filter(([, id]) => id === workflowId);
      const words = wordsIn(workflowId, query.words);
      const keys = await lookUp(workflowId);
      if (!keys) return Promise.all(own.map((shelf) => openShelf(table, shelf, words, { after, until }, batch)));
      const rows = (await table.getMany(keys)).filter((row) => row !== undefined);
      return [{ rows: rankAll(rows, own, after).filter(({ rank }) => !until || compare(rank, until) < 0), words }];
    });
    return (await Promise.all(sources)).flat();
  }

  const quick = await open((id) => withRarest(table, wordsIn(id, query.words), share(RARE.inAll)));
  const first = await merge(quick, limit + 1, THOROUGH.after);
  const telling = query.words.filter((_, at) => first.lacking?.has(at));
  const thorough = () => open((id) => withAll(table, wordsIn(id, telling), share(THOROUGH.rows)));
  const { found } = first.lacking ? await merge(await thorough(), limit + 1) : first;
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

/** The rows that stand on one of the shelves, beyond `after`, last first. */
function rankAll<T extends Shelved>(rows: readonly T[], shelves: readonly Shelf[], after: Cursor): Ranked<T>[] {
  const ranked = rows.flatMap((row) => {
    const place = row.order.find((own) => shelves.some((shelf) => shelf.every((part, i) => part === own[i])));
    if (!place) return [];
    const [, , , ...rank] = place;
    return compare(rank, after) > 0 ? [{ row, rank }] : [];
  });
  return ranked.sort((a, b) => compare(b.rank, a.rank));
}

/** Reads one shelf in growing batches. */
async function openShelf<T extends Shelved, K extends Key>(
  table: Table<T, K>,
  shelf: Shelf,
  words: readonly string[],
  { after, until }: { readonly after: Cursor; readonly until: Cursor | undefined },
  batch: number,
): Promise<Source<T>> {
  let from: Cursor | undefined = after;
  let size = batch;
  const source = {
    rows: [] as Ranked<T>[],
    words,
    async fill() {
      if (!from) return;
      const range = { index: 'order', above: [...shelf, ...from], below: [...shelf, ...(until ?? [[]])] };
      const rows = await table.rows({ ...range, limit: size });
      source.rows = rankAll(rows, [shelf], from);
      from = rows.length < size ? undefined : source.rows[0]?.rank;
      size = Math.min(size * 2, BATCH.most);
    },
  };
  await source.fill();
  return source;
}

interface Merged<T> {
  readonly found: readonly Ranked<T>[];
  /** Present if it gave up: the positions of the words for whose lack it passed over rows. */
  readonly lacking?: ReadonlySet<number>;
}

async function merge<T extends Shelved>(sources: Source<T>[], wanted: number, patience = Infinity): Promise<Merged<T>> {
  const found: Ranked<T>[] = [];
  const lacking = new Set<number>();
  let passed = 0;
  while (found.length < wanted) {
    let first: { source: Source<T>; next: Ranked<T> } | undefined;
    for (const source of sources) {
      const next = source.rows.at(-1);
      if (next && (!first || compare(next.rank, first.next.rank) < 0)) first = { source, next };
    }
    if (!first) break;
    const { source, next } = first;
    source.rows.pop();
    const lacks = source.words.findIndex((word) => !next.row.words.some((own) => own.startsWith(word)));
    if (lacks < 0) found.push(next);
    else lacking.add(lacks);
    if (lacks >= 0 && source.fill && ++passed > patience) return { found, lacking };
    if (source.rows.length === 0 && found.length < wanted) await source.fill?.();
  }
  return { found };
}
