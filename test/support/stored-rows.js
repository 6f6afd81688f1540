/** Changes a database behind the engine's back, in one transaction. `change` gets a function from name to table. */
export function changeRows(name, change) {
  return new Promise((resolve, reject) => {
    indexedDB.open(name).onsuccess = ({ target: { result: db } }) => {
      const transaction = db.transaction([...db.objectStoreNames], 'readwrite');
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error);
      change((table) => transaction.objectStore(table));
      db.close();
    };
  });
}
