// The store's tables and ranges, in Dexie's terms.
import type { Collection, Table, Transaction } from 'dexie';
import type {
  Key,
  KeyPath,
  Range,
  StoreClient,
  StoreTable,
  StoreTransaction,
  TableLayout,
} from '../../src/runtime/store/store.js';
import { directRequests } from './direct-requests.js';
import { throwTranslated } from './errors.js';

type Layouts = StoreClient['tables'];

const nameOf = (path: KeyPath) => (typeof path === 'string' ? path : `[${path.join('+')}]`);

/** Dexie declares a table in one text: its key, which is empty if it is given beside the row, and then its indexes. */
export function dexieSchema(tables: Layouts): Record<string, string> {
  const declare = ({ key = '', indexes = {} }: TableLayout) =>
    [nameOf(key), ...Object.values(indexes).map(({ path, each }) => (each ? '*' : '') + nameOf(path))].join(', ');
  return Object.fromEntries(Object.entries(tables).map(([name, layout]) => [name, declare(layout)]));
}

function inBounds(
  table: Table<unknown, unknown>,
  index: string,
  { from, above, to, below }: Range,
): Collection<unknown, unknown> {
  const [lower, upper] = [from ?? above, to ?? below];
  if (lower === undefined && upper === undefined) return index === ':id' ? table.toCollection() : table.orderBy(index);
  const keys = table.where(index);
  if (lower === undefined) return to === undefined ? keys.below(upper) : keys.belowOrEqual(upper);
  if (upper === undefined) return from === undefined ? keys.above(lower) : keys.aboveOrEqual(lower);
  return keys.between(lower, upper, from !== undefined, to !== undefined);
}

function storeTable(inner: Transaction, name: string, { key: keyPath, indexes }: TableLayout): StoreTable {
  const select = (range: Range) => {
    const { index, reverse, limit } = range;
    const path = index === undefined ? ':id' : nameOf(indexes?.[index]?.path ?? index);
    const all = inBounds(inner.table(name), path, range);
    const ordered = reverse ? all.reverse() : all;
    return limit === undefined ? ordered : ordered.limit(limit);
  };
  return {
    ...directRequests(inner.idbtrans, name, keyPath !== undefined),
    rows: (range) => select(range).toArray().catch(throwTranslated),
    keys: (range) => select(range).primaryKeys().catch(throwTranslated) as Promise<Key[]>,
    count: (range) => select(range).count().catch(throwTranslated),
  };
}

/** Tables that are taken from the transaction stay bound to it across any await. */
export function storeTransaction(inner: Transaction, tables: Layouts): StoreTransaction {
  return { table: (name) => storeTable(inner, name, tables[name] ?? {}) };
}
