import { valueAt } from './keys.js';
import type { Key, KeyPath, Range, StoreTable } from './store.js';

/** How many rows `pages` holds in memory at once. */
const PAGE = 500;

/** A store's table, with the types of its rows and keys. */
export class Table<Row, K extends Key> {
  readonly #stored: () => StoreTable;
  readonly #keyPath: KeyPath | undefined;

  /** `stored` is asked at every request, so that it can refuse one that comes after the transaction has ended. */
  constructor(stored: () => StoreTable, keyPath: KeyPath | undefined) {
    this.#stored = stored;
    this.#keyPath = keyPath;
  }

  get(key: K): Promise<Row | undefined> {
    return this.#stored().get(key) as Promise<Row | undefined>;
  }

  getMany(keys: readonly K[]): Promise<(Row | undefined)[]> {
    const stored = this.#stored();
    return (stored.getMany?.(keys) ?? Promise.all(keys.map((key) => stored.get(key)))) as Promise<(Row | undefined)[]>;
  }

  /** It does not read the row. */
  async has(key: K): Promise<boolean> {
    return (await this.count({ from: key, to: key })) > 0;
  }

  /** Leave out the key if the table's rows hold their own. */
  put(row: Row, key?: K): Promise<unknown> {
    return this.#stored().put(key ?? this.#keyOf(row), row);
  }

  /** It fails if the key is taken. */
  add(row: Row, key?: K): Promise<unknown> {
    return this.#stored().add(key ?? this.#keyOf(row), row);
  }

  delete(key: K): Promise<unknown> {
    return this.#stored().delete(key);
  }

  deleteRange(range: Range): Promise<unknown> {
    return this.#stored().deleteRange(range);
  }

  rows(range: Range = {}): Promise<Row[]> {
    return this.#stored().rows(range) as Promise<Row[]>;
  }

  keys(range: Range = {}): Promise<K[]> {
    return this.#stored().keys(range) as Promise<K[]>;
  }

  count(range: Range = {}): Promise<number> {
    return this.#stored().count(range);
  }

  /** Every row and its key, a page at a time, in memory that does not grow with the table. */
  async *pages(): AsyncGenerator<{ readonly keys: K[]; readonly rows: Row[] }> {
    for (let page: Range = { limit: PAGE }; ; ) {
      const [rows, keys] = await Promise.all([this.rows(page), this.keys(page)]);
      yield { keys, rows };
      const last = keys[PAGE - 1];
      if (last === undefined) return;
      page = { above: last, limit: PAGE };
    }
  }

  async each(visit: (row: Row) => void): Promise<void> {
    for await (const { rows } of this.pages()) for (const row of rows) visit(row);
  }

  #keyOf(row: Row): Key {
    if (this.#keyPath === undefined) throw new TypeError('A row of this table needs its key beside it.');
    return valueAt(this.#keyPath, row) as Key;
  }
}
