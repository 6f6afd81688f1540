import { compareKeys } from '../store/keys.js';
import type { Key, Range } from '../store/store.js';

export interface Entry {
  /** What it is sorted by: a key of an index or, in the table itself, `key`. */
  readonly at: Key;
  readonly key: Key;
  readonly row: unknown;
}

/** A block that grows past this is split, so that no insertion has to move more entries. */
const LARGEST_BLOCK = 512;

/** The position of the first item that passes a test which all later items pass too, or else the length. */
function firstPassing<T>(items: readonly T[], passes: (item: T) => boolean): number {
  let [low, high] = [0, items.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (passes(items[middle] as T)) high = middle;
    else low = middle + 1;
  }
  return low;
}

const compareEntries = (a: Entry, b: Entry) => compareKeys(a.at, b.at) || compareKeys(a.key, b.key);

/** A table or an index, in order. */
export class SortedEntries {
  /** None is empty. */
  readonly #blocks: Entry[][] = [];

  /** No entry with the same `at` and `key` may be there. */
  insert(entry: Entry): void {
    const [number, position] = this.#seek((other) => compareEntries(other, entry) > 0);
    const block = this.#blocks[number];
    if (!block) return void this.#blocks.push([entry]);
    block.splice(position, 0, entry);
    if (block.length > LARGEST_BLOCK) this.#blocks.splice(number + 1, 0, block.splice(LARGEST_BLOCK / 2));
  }

  /** An entry with the same `at` and `key` must be there. */
  remove(entry: Entry): void {
    const [number, position] = this.#seek((other) => compareEntries(other, entry) >= 0);
    this.#blocks[number]?.splice(position, 1);
    if (this.#blocks[number]?.length === 0) this.#blocks.splice(number, 1);
  }

  select({ from, above, to, below, reverse, limit = Infinity }: Range): Entry[] {
    const isHighEnough = ({ at }: Entry) =>
      (from === undefined || compareKeys(at, from) >= 0) && (above === undefined || compareKeys(at, above) > 0);
    const isTooHigh = ({ at }: Entry) =>
      (to !== undefined && compareKeys(at, to) > 0) || (below !== undefined && compareKeys(at, below) >= 0);

    const found: Entry[] = [];
    const step = reverse ? -1 : 1;
    let [number, position] = this.#seek(reverse ? isTooHigh : isHighEnough);
    if (reverse) position--;
    while (found.length < limit && this.#blocks[number]) {
      const entry = this.#blocks[number]?.[position];
      if (!entry) {
        number += step;
        position = reverse ? (this.#blocks[number]?.length ?? 0) - 1 : 0;
        continue;
      }
      if (reverse ? !isHighEnough(entry) : isTooHigh(entry)) break;
      found.push(entry);
      position += step;
    }
    return found;
  }

  /** Where the first entry is that passes the test. If none does, that is just past the end of the last block. */
  #seek(passes: (entry: Entry) => boolean): [block: number, position: number] {
    const blocks = this.#blocks;
    const first = firstPassing(blocks, (block) => passes(block.at(-1) as Entry));
    const number = Math.max(0, Math.min(first, blocks.length - 1));
    return [number, firstPassing(blocks[number] ?? [], passes)];
  }
}
