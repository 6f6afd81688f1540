// Puts back a database that `test/worker/fixtures/write-database.js` wrote down.

const REVIVE = {
  undefined: () => undefined,
  number: Number,
  map: (entries) => new Map(entries),
  bytes: (bytes) => Uint8Array.from(bytes),
};

function revive(plain) {
  if (typeof plain !== 'object' || plain === null) return plain;
  if (Array.isArray(plain)) return plain.map(revive);
  if (plain.$) return REVIVE[plain.$](plain.value);
  return Object.fromEntries(Object.entries(plain).map(([key, value]) => [key, revive(value)]));
}

export function loadDatabase(name, { version, tables }) {
  return new Promise((resolve, reject) => {
    const opening = indexedDB.open(name, version);
    opening.onerror = () => reject(opening.error);
    opening.onsuccess = () => resolve(opening.result.close());
    opening.onupgradeneeded = () => {
      for (const { name: table, keyPath, indexes, rows } of revive(tables)) {
        const store = opening.result.createObjectStore(table, { keyPath });
        for (const index of indexes) store.createIndex(index.name, index.keyPath, index);
        for (const [key, row] of rows) store.add(row, keyPath === null ? key : undefined);
      }
    };
  });
}
