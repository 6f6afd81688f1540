// The store's tables and ranges, in Dexie's terms. Requests go to a table's `core`, Dexie's lower layer: a command or a
// restore makes many, and each would otherwise pay for a collection and its promises.
import { cmp, type DBCoreKeyRange, type DBCoreMutateRequest, type DBCoreTable, type Dexie } from 'dexie';
import type {
  Key,
  KeyPath,
  Range,
  StoreClient,
  StoreTable,
  StoreTransaction,
  TableLayout,
} from '../../src/runtime/store/store.js';
import { throwTranslated, translated } from './errors.js';

type Layouts = StoreClient['tables'];

const nameOf = (path: KeyPath) => (typeof path === 'string' ? path : `[${path.join('+')}]`);

/** Dexie declares a table in one text: its key, which is empty if it is given beside the row, and then its indexes. */
export function dexieSchema(tables: Layouts): Record<string, string> {
  const declare = ({ key = '', indexes = {} }: TableLayout) =>
    [nameOf(key), ...Object.values(indexes).map(({ path, each }) => (each ? '*' : '') + nameOf(path))].join(', ');
  return Object.fromEntries(Object.entries(tables).map(([name, layout]) => [name, declare(layout)]));
}

/** `DBCoreRangeType.Range`, which exists only as a type. */
const BETWEEN_BOUNDS = 2;

/** Undefined if no key can lie in the range, since IndexedDB refuses to make such a one. */
function keyRangeOf({ from, above, to, below }: Range): DBCoreKeyRange | undefined {
  const [lower, upper] = [from ?? above ?? -Infinity, to ?? below];
  const [lowerOpen, upperOpen] = [above !== undefined, below !== undefined];
  const order = upper === undefined ? -1 : cmp(lower, upper);
  if (order > 0 || (order === 0 && (lowerOpen || upperOpen))) return undefined;
  return { type: BETWEEN_BOUNDS, lower, upper, lowerOpen, upperOpen };
}

function storeTable(core: DBCoreTable, trans: IDBTransaction, { key: keyPath, indexes }: TableLayout): StoreTable {
  async function mutate(request: DBCoreMutateRequest): Promise<void> {
    const { numFailures, failures } = await core.mutate(request).catch(throwTranslated);
    if (numFailures > 0) throw translated(failures[0]);
  }

  // IndexedDB refuses a key beside a row that holds its own.
  const write = (type: 'put' | 'add') => (key: Key, row: unknown) =>
    mutate({ trans, type, values: [row], ...(keyPath === undefined && { keys: [key] }) });

  function queryOf(wanted: Range) {
    const path = wanted.index === undefined ? undefined : nameOf(indexes?.[wanted.index]?.path ?? wanted.index);
    const index = path === undefined ? core.schema.primaryKey : core.schema.getIndexByKeyPath(path);
    if (!index) throw new TypeError(`The table “${core.name}” has no index “${wanted.index}”.`);
    const range = keyRangeOf(wanted);
    return range && { index, range };
  }

  async function select<T>(range: Range, values: boolean): Promise<T[]> {
    const { limit = Infinity, reverse } = range;
    const query = queryOf(range);
    if (!query) return [];
    const direction = reverse ? 'prev' : 'next';
    return (await core.query({ trans, query, values, limit, direction }).catch(throwTranslated)).result as T[];
  }

  return {
    get: (key) => core.get({ trans, key }).catch(throwTranslated),
    put: write('put'),
    add: write('add'),
    delete: (key) => mutate({ trans, type: 'delete', keys: [key] }),
    async deleteRange(wanted) {
      const range = keyRangeOf(wanted);
      if (range) await mutate({ trans, type: 'deleteRange', range });
    },
    rows: (range) => select(range, true),
    keys: (range) => select(range, false),
    async count(range) {
      const query = queryOf(range);
      const count = query ? await core.count({ trans, query }).catch(throwTranslated) : 0;
      return Math.min(count, range.limit ?? count);
    },
  };
}

/** Tables that are taken from the transaction stay bound to it across any await. */
export function storeTransaction(db: Pick<Dexie, 'table'>, trans: IDBTransaction, tables: Layouts): StoreTransaction {
  return { table: (name) => storeTable(db.table(name).core, trans, tables[name] ?? {}) };
}
