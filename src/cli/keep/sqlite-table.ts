// A store's table in SQLite. All tables share `rows`, and all indexes `entries`: each key begins with their names.
import { Deserializer, Serializer } from 'node:v8';
import { indexKeys } from '../../runtime/store/keys.js';
import { type Key, type Range, StoreError, type StoreTable, type TableLayout } from '../../runtime/store/store.js';
import { bytesPast, keyBytes, keysIn } from './key-bytes.js';
import type { Sqlite } from './sqlite.js';

export const SQL_TABLES = `
  CREATE TABLE IF NOT EXISTS rows (key BLOB NOT NULL UNIQUE, row BLOB NOT NULL);
  CREATE TABLE IF NOT EXISTS entries (at BLOB, key BLOB, PRIMARY KEY (at, key)) WITHOUT ROWID;
  CREATE INDEX IF NOT EXISTS entries_by_key ON entries (key);`;

/** Unlike `v8.serialize`, this gives bytes back in a buffer of their own, as `structuredClone` does. */
function pack(row: unknown): Uint8Array {
  const serializer = new Serializer();
  serializer.writeHeader();
  serializer.writeValue(row);
  return serializer.releaseBuffer();
}

function unpack(bytes: Uint8Array): unknown {
  const deserializer = new Deserializer(bytes);
  deserializer.readHeader();
  return deserializer.readValue();
}

const asText = (bytes: Uint8Array) => Buffer.from(bytes).toString('latin1');

export class SqliteTable implements StoreTable {
  /** `beforeWrite` throws if the transaction may not write. */
  constructor(
    private readonly sqlite: Sqlite,
    private readonly name: string,
    private readonly layout: TableLayout,
    private readonly beforeWrite: () => void,
  ) {}

  async get(key: Key): Promise<unknown> {
    const [row] = this.sqlite.ask<Uint8Array>('SELECT row AS found FROM rows WHERE key = ?', keyBytes(this.name, key));
    return row && unpack(row);
  }

  async put(key: Key, row: unknown): Promise<void> {
    this.#write(key, row, 'DO UPDATE SET row = excluded.row');
  }

  async add(key: Key, row: unknown): Promise<void> {
    this.#write(key, row, 'DO NOTHING');
  }

  delete(key: Key): Promise<void> {
    return this.deleteRange({ from: key, to: key });
  }

  async deleteRange(range: Range): Promise<void> {
    this.beforeWrite();
    for (const table of this.layout.indexes ? ['rows', 'entries'] : ['rows'])
      this.sqlite.ask(`DELETE FROM ${table} WHERE key >= ? AND key < ?`, ...this.#bounds(range));
  }

  async rows(range: Range): Promise<unknown[]> {
    const row = range.index === undefined ? 'row' : '(SELECT row FROM rows WHERE rows.key = entries.key)';
    return this.#select(row, range).map(unpack);
  }

  async keys(range: Range): Promise<Key[]> {
    return this.#select('key', range).map((bytes) => keysIn(bytes)[1] as Key);
  }

  async count(range: Range): Promise<number> {
    const sql = `SELECT count(*) AS found FROM (SELECT 1 ${sourceOf(range)})`;
    return this.sqlite.ask<number>(sql, ...this.#bounds(range), limitOf(range))[0] ?? 0;
  }

  #select(column: string, range: Range): Uint8Array[] {
    return this.sqlite.ask(`SELECT ${column} AS found ${sourceOf(range)}`, ...this.#bounds(range), limitOf(range));
  }

  /** The first is in the range, and the second is not. */
  #bounds({ index, from, above, to, below }: Range): [Uint8Array, Uint8Array] {
    if (index !== undefined && !this.layout.indexes?.[index])
      throw new TypeError(`The table has no index named “${index}”.`);
    const names = index === undefined ? [this.name] : [this.name, index];
    const upTo = (key: Key | undefined) => (key === undefined ? names : [...names, key]);
    return [
      above === undefined ? keyBytes(...upTo(from)) : bytesPast(...names, above),
      below === undefined ? bytesPast(...upTo(to)) : keyBytes(...names, below),
    ];
  }

  #write(given: Key, row: unknown, onConflict: string): void {
    this.beforeWrite();
    const { sqlite, name, layout } = this;
    const key = keyBytes(name, given);
    const sql = `INSERT INTO rows VALUES (?, ?) ON CONFLICT (key) ${onConflict} RETURNING 1 AS found`;
    if (sqlite.ask(sql, key, pack(row)).length === 0) throw new StoreError('duplicate', 'The key is taken.');
    if (!layout.indexes) return;
    const stored = sqlite.ask<Uint8Array>('SELECT at AS found FROM entries WHERE key = ?', key);
    const stale = new Map(stored.map((at) => [asText(at), at]));
    for (const [index, indexLayout] of Object.entries(layout.indexes)) {
      for (const at of indexKeys(indexLayout, row).map((each) => keyBytes(name, index, each)))
        if (!stale.delete(asText(at))) sqlite.ask('INSERT INTO entries VALUES (?, ?)', at, key);
    }
    for (const at of stale.values()) sqlite.ask('DELETE FROM entries WHERE at = ? AND key = ?', at, key);
  }
}

const limitOf = ({ limit = Infinity }: Range) => (limit === Infinity ? -1 : limit);

/** The plus keeps SQLite from planning the statement again for each limit. */
function sourceOf({ index, reverse }: Range): string {
  const order = reverse ? 'DESC' : 'ASC';
  return index === undefined
    ? `FROM rows WHERE key >= ? AND key < ? ORDER BY key ${order} LIMIT +?`
    : `FROM entries WHERE at >= ? AND at < ? ORDER BY at ${order}, key ${order} LIMIT +?`;
}
