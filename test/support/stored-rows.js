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

/** Keeps every other transaction waiting until `work` is done. */
export async function whileStorageIsBusy(name, work) {
  let busy = true;
  let began;
  const held = changeRows(name, function hold(table) {
    table('heads').count().onsuccess = () => {
      began();
      if (busy) hold(table);
    };
  });
  await new Promise((resolve) => (began = resolve));
  await work().finally(() => (busy = false));
  await held;
}
