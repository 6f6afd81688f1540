// A search goes through all blocks of its section, in memory. What is stored decides which blocks count, and the
// stored changes are read every time, so it sees every commit of every tab.
import type { Cursor, Page, Paging } from '../../../protocol/paging.js';
import type { Database } from '../database.js';
import type { TaskRow } from '../schema.js';
import { compare, limitOf, rankOn, type Shelf, type Shelved, type ShelfQuery } from '../shelves.js';
import type { Transaction } from '../transaction.js';
import { storedWordsOf, wordsOf } from '../words.js';
import { bestMatches, countMatches, type Match, type Source } from './best.js';
import { type Entry, type EntryKey, packBlock } from './block.js';
import { HeldBlocks } from './held-blocks.js';
import { type ListName, readChanges, type Section } from './rows.js';
import { searchedTextOf } from './task-text.js';

interface SectionLayout {
  readonly list: ListName;
  /** How many numbers an entry's rank has. */
  readonly width: number;
  /** For each sort, which of them make its rank. */
  readonly sorts: Readonly<Record<string, readonly number[]>>;
}

/** These follow `rowOf` and `listingOf`. */
const SECTIONS: Record<Section, SectionLayout> = {
  open: { list: 'tasks', width: 5, sorts: { due: [0, 1, 2, 3, 4], priority: [1, 0, 2, 3, 4], age: [2, 3, 4] } },
  done: { list: 'tasks', width: 3, sorts: { age: [0, 1, 2] } },
  instances: { list: 'listings', width: 3, sorts: { age: [0, 1, 2] } },
};

const CHANGES_IN_A_BLOCK = 1000;
/** Few enough that an answer which comes meanwhile is held up for milliseconds only. */
const ROWS_AT_ONCE = 17;

/** Each is like `readShelves`, but leaves out the rows that lack a word. */
export interface Search {
  /** Runs short transactions of its own, so that answers commit in between. */
  tasks(shelvesOf: (tx: Transaction) => Promise<Shelf[]>, paging: Paging): Promise<Page<TaskRow>>;
  listings(tx: Transaction, query: ShelfQuery): Promise<Page<Shelved & { readonly id: string }>>;
  /** Gives a way to count the matches on some shelves, up to `most`. It reads none of their rows. */
  counter(tx: Transaction, most: number): Promise<(shelves: readonly Shelf[]) => number>;
}

const held = new WeakMap<Database, Partial<Record<Section, HeldBlocks>>>();

/** Brings the section's blocks into memory. Call it outside any transaction. A text without words gives nothing. */
export async function prepareSearch(database: Database, section: Section, text: string): Promise<Search | undefined> {
  const words = wordsOf(text);
  if (words.length === 0) return undefined;
  const sections = held.get(database) ?? {};
  held.set(database, sections);
  const blocks = (sections[section] ??= new HeldBlocks(SECTIONS[section].list, section));
  await blocks.load(database);

  return {
    async tasks(shelvesOf, paging) {
      const [shelves, sources] = await database.read((tx) =>
        Promise.all([shelvesOf(tx), readSources(tx, section, blocks)]),
      );
      const query = { ...paging, shelves };
      return fillPage(sources, section, words, query, async (matches) => {
        const rows = await database.read(({ tables }) => tables.tasks.getMany(matches.map(keyOf)));
        return matches.map(({ rank }, at) => {
          const row = rows[at];
          return row && stillMatches(row, rank, words, query) ? row : undefined;
        });
      });
    },
    async listings(tx, query) {
      const fetch = (matches: readonly Match[]) => tx.tables.listings.getMany(matches.map((each) => keyOf(each)[0]));
      return fillPage(await readSources(tx, section, blocks), section, words, query, fetch);
    },
    async counter(tx, most) {
      const sources = await readSources(tx, section, blocks);
      return (shelves) => countMatches(sources, shelves, words, most);
    },
  };
}

const keyOf = ({ key }: Match) => JSON.parse(key) as EntryKey;

/** A task may have been answered or changed since its entry was read. */
function stillMatches(row: TaskRow, rank: Cursor, words: readonly string[], { shelves }: ShelfQuery): boolean {
  const own = storedWordsOf(searchedTextOf(row.summary));
  const isInPlace = shelves.some((shelf) => compare(rank, rankOn(shelf, row)) === 0);
  return isInPlace && words.every((word) => own.some((each) => each.startsWith(word)));
}

/** `fetch` gives each match's row, or nothing if that is gone or matches no longer. Later matches then take its place. */
async function fillPage<T>(
  sources: readonly Source[],
  section: Section,
  words: readonly string[],
  query: ShelfQuery,
  fetch: (matches: readonly Match[]) => Promise<(T | undefined)[]>,
): Promise<Page<T>> {
  const { width, sorts } = SECTIONS[section];
  const columns = sorts[query.shelves[0]?.[2] ?? ''];
  if (!columns) return { items: [] };
  const limit = limitOf(query);
  const found: { row: T; rank: Cursor }[] = [];
  for (let { after } = query; found.length <= limit; ) {
    const matches = bestMatches(sources, { ...query, after, words, width, columns }, limit + 1);
    for (let from = 0; from < matches.length && found.length <= limit; from += ROWS_AT_ONCE) {
      const some = matches.slice(from, from + ROWS_AT_ONCE);
      const rows = await fetch(some);
      for (const [at, { rank }] of some.entries()) {
        const row = rows[at];
        if (row !== undefined) found.push({ row, rank });
      }
    }
    if (matches.length <= limit) break;
    after = matches.at(-1)?.rank;
  }
  const items = found.slice(0, limit);
  return { items: items.map(({ row }) => row), next: found.length > limit ? items.at(-1)?.rank : undefined };
}

async function readSources(tx: Transaction, section: Section, blocks: HeldBlocks): Promise<Source[]> {
  const [stored, changes] = await Promise.all([
    blocks.current(tx),
    readChanges(tx.tables.search, SECTIONS[section].list),
  ]);
  const outdated = new Set<string>();
  const fresh: [string, Entry][] = [];
  for (const { key, entry } of changes) {
    const text = JSON.stringify(key);
    outdated.add(text);
    if (entry?.section === section) fresh.push([text, entry]);
  }
  const sources: Source[] = stored.map((block) => ({ block, outdated }));
  while (fresh.length > 0) sources.push({ block: packBlock(new Map(fresh.splice(0, CHANGES_IN_A_BLOCK))) });
  return sources;
}
