// Counts the matches of a search, or picks the first in the order of its sort without sorting all of them.
import type { Cursor } from '../../../protocol/paging.js';
import { compare, type Shelf, type ShelfQuery } from '../shelves.js';
import { type Block, matchesIn, rankNumber, shelfLabel } from './block.js';

export interface Source {
  readonly block: Block;
  /** The keys, as JSON, of its entries that no longer count. */
  readonly outdated?: ReadonlySet<string> | undefined;
}

export interface Match {
  /** As JSON. */
  readonly key: string;
  readonly rank: Cursor;
}

export interface MatchQuery extends Pick<ShelfQuery, 'shelves' | 'after' | 'until'> {
  readonly words: readonly string[];
  /** How many numbers an entry's rank has. */
  readonly width: number;
  /** Which of them the sort goes by, in order. */
  readonly columns: readonly number[];
}

const labelsOf = (shelves: readonly Shelf[]) => shelves.map(([name, workflowId]) => shelfLabel(name, workflowId));

export function countMatches(
  sources: readonly Source[],
  shelves: readonly Shelf[],
  words: readonly string[],
  most: number,
): number {
  const labels = labelsOf(shelves);
  let count = 0;
  for (const { block, outdated } of sources) {
    const entries = matchesIn(block, labels, words);
    const keys = entries.length > 0 ? block.keys.split('\n') : [];
    count += entries.filter((entry) => !outdated?.has(keys[entry] ?? '')).length;
    if (count >= most) return most;
  }
  return count;
}

export function bestMatches(sources: readonly Source[], query: MatchQuery, wanted: number): Match[] {
  const { words, width, columns, after = [] } = query;
  const labels = labelsOf(query.shelves);
  const rankAt = (block: Block, entry: number) => columns.map((column) => rankNumber(block, entry * width + column));

  /** `compare`, for a rank that is still in its block. */
  function compareAt(block: Block, entry: number, other: Cursor): number {
    for (let at = 0; at < columns.length; at++) {
      const left = rankNumber(block, entry * width + (columns[at] ?? 0));
      const right = other[at];
      if (left !== right) return typeof right === 'number' && left < right ? -1 : 1;
    }
    return 0;
  }

  let best: Match[] = [];
  let { until } = query;
  const keepWanted = () => {
    best = best.sort((a, b) => compare(a.rank, b.rank)).slice(0, wanted);
    until = best[wanted - 1]?.rank ?? until;
  };

  // Blocks that are likely to hold the first matches go first, so that most later ones fail at one comparison.
  const ordered = sources
    .map((source) => ({ ...source, sample: rankAt(source.block, 0) }))
    .sort((a, b) => compare(a.sample, b.sample));
  for (const { block, outdated } of ordered) {
    let keys: string[] | undefined;
    for (const entry of matchesIn(block, labels, words)) {
      if ((until && compareAt(block, entry, until) >= 0) || compareAt(block, entry, after) <= 0) continue;
      const key = (keys ??= block.keys.split('\n'))[entry] ?? '';
      if (outdated?.has(key)) continue;
      if (best.push({ key, rank: rankAt(block, entry) }) >= 2 * wanted) keepWanted();
    }
  }
  keepWanted();
  return best;
}
