// Finds rows by the index of their words. Each gives their keys, or nothing if there are too many to fetch.
import { startingWith } from './ranges.js';
import type { Key } from './store.js';
import type { Table } from './table.js';

/** Each workflow's words are indexed apart, since a word that fills one workflow is rare in the others. */
export function wordsIn(workflowId: string, words: readonly string[]): string[] {
  return words.map((word) => `${workflowId}\n${word}`);
}

/** A row is listed once for each of its words that begins so. */
function distinct<K>(keys: readonly K[]): Map<string, K> {
  return new Map(keys.map((key) => [JSON.stringify(key), key]));
}

/** The rows that have the rarest of the words. It reads no more than `most` keys for each. */
export async function withRarest<T, K extends Key>(
  table: Table<T, K>,
  words: string[],
  most: number,
): Promise<K[] | undefined> {
  const keys = await Promise.all(
    words.map((word) => table.keys({ index: 'words', ...startingWith(word), limit: most })),
  );
  const [rarest] = keys.filter(({ length }) => length < most).sort((a, b) => a.length - b.length);
  return rarest && [...distinct(rarest).values()];
}

/** The rows that have all of the words. It reads every key, which costs a fraction of reading the rows. */
export async function withAll<T, K extends Key>(
  table: Table<T, K>,
  words: string[],
  most: number,
): Promise<K[] | undefined> {
  let common: Map<string, K> | undefined;
  for (const word of words) {
    const keys = await table.keys({ index: 'words', ...startingWith(word) });
    common = distinct(keys.filter((key) => common?.has(JSON.stringify(key)) ?? true));
    if (common.size === 0) break;
  }
  return common && common.size <= most ? [...common.values()] : undefined;
}
