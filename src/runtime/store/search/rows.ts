// The rows of the `search` table. Each list's keys are cut into stretches, and the entries of a stretch are packed in
// blocks. An entry that changed after its block was written has a row of its own, which counts in the block's place.
import { within } from '../ranges.js';
import type { Table } from '../table.js';
import type { Block, Entry, EntryKey } from './block.js';

/** The tables whose rows are searched. */
export const LISTS = ['tasks', 'listings'] as const;
export type ListName = (typeof LISTS)[number];

/** Done tasks have blocks of their own, so that their number does not slow a search among open ones. */
export type Section = 'open' | 'done' | 'instances';

export interface Stretch {
  /** Its lowest key. It ends where the next stretch begins, and the first also takes all keys below this. */
  readonly from: EntryKey;
  /** The number of each section's block. */
  readonly blocks: Readonly<Partial<Record<Section, number>>>;
}

export interface Directory {
  /** In the order of their keys. */
  readonly stretches: readonly Stretch[];
  /** A block is never changed, and its number is never given again. So one that is held in memory stays right. */
  readonly lastBlock: number;
}

export interface EntryChange {
  readonly key: EntryKey;
  /** Absent if the row was deleted. */
  readonly entry?: (Entry & { readonly section: Section }) | undefined;
}

export type SearchTable = Table<Directory, [ListName, 'directory']> &
  Table<Block, [ListName, 'block', number]> &
  Table<EntryChange, [ListName, 'change', ...EntryKey]>;

export async function readDirectory(table: SearchTable, list: ListName): Promise<Directory> {
  return (await table.get([list, 'directory'])) ?? { stretches: [], lastBlock: 0 };
}

export function readChanges(table: Table<EntryChange, [ListName, 'change', ...EntryKey]>, list: ListName) {
  return table.rows(within(list, 'change'));
}
