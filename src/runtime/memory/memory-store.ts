import { localPeers } from '../store/local-peers.js';
import { TABLES } from '../store/schema.js';
import { type Key, type Store, StoreError, type StoreTable } from '../store/store.js';
import { MemoryTable } from './memory-table.js';

const copyKey = (key: Key): Key => (Array.isArray(key) ? key.map(copyKey) : key);

/** `undo` gathers what would take each write back. A transaction that only reads has none. */
function accessTo(table: MemoryTable, undo: (() => void)[] | undefined): StoreTable {
  const write = (given: Key, row: unknown) => {
    if (!undo) throw new TypeError('This transaction may only read.');
    const key = copyKey(given);
    const before = table.set(key, row === undefined ? row : structuredClone(row));
    undo.push(() => table.set(key, before));
  };
  return {
    get: async (key) => structuredClone(table.get(key)),
    put: async (key, row) => write(key, row),
    async add(key, row) {
      if (table.get(key) !== undefined) throw new StoreError('duplicate', 'The key is taken.');
      write(key, row);
    },
    delete: async (key) => write(key, undefined),
    async deleteRange(range) {
      for (const { key } of table.select(range)) write(key, undefined);
    },
    rows: async (range) => structuredClone(table.select(range).map(({ row }) => row)),
    keys: async (range) => table.select(range).map(({ key }) => copyKey(key)),
    count: async (range) => table.select(range).length,
  };
}

/** A store that lasts as long as the object does. Several runtimes may use it, at once or one after another. */
export function memoryStore(): Store {
  const tables = new Map(Object.entries(TABLES).map(([name, layout]) => [name, new MemoryTable(layout)]));
  let last: Promise<unknown> = Promise.resolve();

  return {
    peers: localPeers(),
    holdsCryptoKeys: true,

    describe: async () => ({ usage: undefined, quota: undefined, persisted: false }),

    transact(mode, work) {
      const undo = mode === 'write' ? new Array<() => void>() : undefined;
      const table = (name: string) => {
        const found = tables.get(name);
        if (!found) throw new TypeError(`The store has no table named “${name}”.`);
        return accessTo(found, undo);
      };
      // Transactions run one at a time, so none can see what another has yet to take back.
      const outcome = last.then(async () => {
        try {
          return await work({ table });
        } catch (error) {
          for (const takeBack of undo?.reverse() ?? []) takeBack();
          throw error;
        }
      });
      last = outcome.catch(() => undefined);
      return outcome;
    },
  };
}
