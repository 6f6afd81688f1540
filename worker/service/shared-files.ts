import { createStore, delMany, entries, set } from 'idb-keyval';

const store = createStore('anabranch-shared-files', 'shares');

/** Stored, since the browser may stop the service worker before a page has loaded. */
export function keepSharedFiles(form: FormData): Promise<void> {
  const files = form.getAll('files').filter((value) => value instanceof File);
  return set([Date.now(), crypto.randomUUID()], files, store);
}

/** Forgets the files only once they are handed over. The lock gives each file to one tab. */
export async function takeSharedFiles(handOver: (files: File[]) => void): Promise<void> {
  await navigator.locks.request('anabranch-shared-files', async () => {
    const shares = await entries<IDBValidKey, File[]>(store);
    handOver(shares.flatMap(([, files]) => files));
    await delMany(
      shares.map(([key]) => key),
      store,
    );
  });
}
