import { indexKeys, isKey } from '../store/keys.js';
import type { IndexLayout, Key, Range, TableLayout } from '../store/store.js';
import { type Entry, SortedEntries } from './sorted-entries.js';

/** A table's rows, and the indexes that follow them. */
export class MemoryTable {
  readonly #rows = new SortedEntries();
  readonly #indexes = new Map<string, { readonly layout: IndexLayout; readonly entries: SortedEntries }>();

  constructor({ indexes = {} }: TableLayout) {
    for (const [name, layout] of Object.entries(indexes)) {
      this.#indexes.set(name, { layout, entries: new SortedEntries() });
    }
  }

  get(key: Key): unknown {
    if (!isKey(key)) throw new TypeError('A key must be a number, a text or a list of them.');
    return this.#rows.select({ from: key, to: key, limit: 1 })[0]?.row;
  }

  /** Stores a row or, given undefined, deletes it. Returns the row that was there. */
  set(key: Key, row: unknown): unknown {
    const before = this.get(key);
    if (before !== undefined) this.#change('remove', key, before);
    if (row !== undefined) this.#change('insert', key, row);
    return before;
  }

  select(range: Range): Entry[] {
    const entries = range.index === undefined ? this.#rows : this.#indexes.get(range.index)?.entries;
    if (!entries) throw new TypeError(`The table has no index named “${range.index}”.`);
    return entries.select(range);
  }

  #change(change: 'insert' | 'remove', key: Key, row: unknown): void {
    this.#rows[change]({ at: key, key, row });
    for (const { layout, entries } of this.#indexes.values()) {
      for (const at of indexKeys(layout, row)) entries[change]({ at, key, row });
    }
  }
}
