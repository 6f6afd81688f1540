// A search goes through all blocks of its section, in memory. What is stored decides which blocks count, and the
// stored changes are read every time, so it sees every commit of every tab.
import type { Cursor, Page } from '../../../protocol/paging.js';
import type { Database } from '../database.js';
import { limitOf, type ShelfQuery } from '../shelves.js';
import type { Transaction } from '../transaction.js';
import { wordsOf } from '../words.js';
import { bestMatches, type Source } from './best.js';
import { type Entry, type EntryKey, packBlock } from './block.js';
import { HeldBlocks } from './held-blocks.js';
import { type ListName, readChanges, type Section } from './rows.js';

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

/** Like `readShelves`, but it leaves out the rows that lack a word. `fetch` gives the rows of some entries. */
export type Search = <T>(
  tx: Transaction,
  query: ShelfQuery,
  fetch: (keys: EntryKey[]) => Promise<(T | undefined)[]>,
) => Promise<Page<T>>;

const held = new WeakMap<Database, Partial<Record<Section, HeldBlocks>>>();

/** Brings the section's blocks into memory. Call it outside any transaction. A text without words gives nothing. */
export async function prepareSearch(database: Database, section: Section, text: string): Promise<Search | undefined> {
  const words = wordsOf(text);
  if (words.length === 0) return undefined;
  const { list, width, sorts } = SECTIONS[section];
  const sections = held.get(database) ?? {};
  held.set(database, sections);
  const blocks = (sections[section] ??= new HeldBlocks(list, section));
  await blocks.load(database);

  return async <T>(tx: Transaction, query: ShelfQuery, fetch: (keys: EntryKey[]) => Promise<(T | undefined)[]>) => {
    const columns = sorts[query.shelves[0]?.[2] ?? ''];
    if (!columns) return { items: [] };
    const sources = await readSources(tx, section, blocks);
    const limit = limitOf(query);
    const found: { row: T; rank: Cursor }[] = [];
    // One pass fills the page, unless instances were deleted on a full disk and their entries are still there.
    for (let { after } = query; found.length <= limit; ) {
      const matches = bestMatches(sources, { ...query, after, words, width, columns }, limit + 1);
      const rows = await fetch(matches.map(({ key }) => JSON.parse(key) as EntryKey));
      for (const [at, { rank }] of matches.entries()) {
        const row = rows[at];
        if (row !== undefined) found.push({ row, rank });
      }
      if (matches.length <= limit) break;
      after = matches.at(-1)?.rank;
    }
    const items = found.slice(0, limit);
    return { items: items.map(({ row }) => row), next: found.length > limit ? items.at(-1)?.rank : undefined };
  };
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
