// Writes, and reads by key, go straight to the IndexedDB transaction under Dexie's. A command or a restore makes many,
// and each would pay for Dexie's layers and promises.
import type { Key, Range, StoreTable } from '../../src/runtime/store/store.js';
import { translated } from './errors.js';

type DirectRequests = Pick<StoreTable, 'get' | 'put' | 'add' | 'delete' | 'deleteRange'>;

/** Undefined if no key can lie in the range, since IndexedDB refuses to make such a one. */
function keyRangeOf({ from, above, to, below }: Range): IDBKeyRange | undefined {
  const [lower, upper] = [from ?? above ?? -Infinity, to ?? below];
  const [isLowerOpen, isUpperOpen] = [above !== undefined, below !== undefined];
  if (upper === undefined) return IDBKeyRange.lowerBound(lower, isLowerOpen);
  const order = indexedDB.cmp(lower, upper);
  if (order > 0 || (order === 0 && (isLowerOpen || isUpperOpen))) return undefined;
  return IDBKeyRange.bound(lower, upper, isLowerOpen, isUpperOpen);
}

export function directRequests(transaction: IDBTransaction, name: string, rowsHoldKeys: boolean): DirectRequests {
  let opened: IDBObjectStore | undefined;

  function send(make: (table: IDBObjectStore) => IDBRequest): Promise<unknown> {
    return new Promise((resolve, reject) => {
      try {
        const request = make((opened ??= transaction.objectStore(name)));
        request.addEventListener('success', () => resolve(request.result));
        request.addEventListener('error', (event) => {
          // It is for the caller to say whether the transaction fails with it.
          event.preventDefault();
          event.stopPropagation();
          reject(translated(request.error));
        });
      } catch (error) {
        reject(translated(error));
      }
    });
  }

  // IndexedDB refuses a key beside a row that holds its own.
  const beside = (key: Key) => (rowsHoldKeys ? undefined : (key as IDBValidKey));
  return {
    get: (key) => send((table) => table.get(key as IDBValidKey)),
    put: (key, row) => send((table) => table.put(row, beside(key))),
    add: (key, row) => send((table) => table.add(row, beside(key))),
    delete: (key) => send((table) => table.delete(key as IDBValidKey)),
    async deleteRange(range) {
      const keys = keyRangeOf(range);
      if (keys) await send((table) => table.delete(keys));
    },
  };
}
