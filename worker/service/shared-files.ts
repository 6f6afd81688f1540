import { createStore, delMany, entries, set } from 'idb-keyval';

const store = createStore('anabranch-shared-files', 'shares');

/**
 * Stored, since the browser may stop the service worker before a page has loaded. Gives false for a share with no
 * file, which Chrome on Android delivers when it cannot read what the other app offered.
 */
export async function keepSharedFiles(share: Request): Promise<boolean> {
  const form = await share.formData().catch(() => new FormData());
  const files = form.getAll('files').filter((value) => value instanceof File && (value.name !== '' || value.size > 0));
  if (files.length > 0) await set([Date.now(), crypto.randomUUID()], files, store);
  return files.length > 0;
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
