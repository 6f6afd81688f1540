// An import stores bytes ahead of the instances that use them, since they may be too many for one transaction.
// So an instance never appears without the attachments that came with it, however the import ends.
import { keepAttachment, releaseAttachments, storeBytes } from './attachments.js';
import type { Database } from './database.js';
import { within } from './ranges.js';

/** Stands in the place of an instance's id, in the uses that keep such bytes meanwhile. */
const ARRIVING = '\0import';

export type StoreAhead = (contents: ReadonlyMap<string, Uint8Array<ArrayBuffer>>) => Promise<void>;

export interface Ahead {
  readonly store: StoreAhead;
  /** Keeps those bytes that the device has already, which nothing else may be keeping a moment later. Gives the other hashes. */
  readonly keep: (hashes: readonly string[]) => Promise<string[]>;
}

/** Lets `work` store bytes by their hashes. Those that nothing uses once it is over are freed. */
export async function withArrivals<T>(database: Database, work: (ahead: Ahead) => Promise<T>): Promise<T> {
  const importId = database.newId();
  const store: StoreAhead = (contents) =>
    database.write(async (tx) => {
      for (const hash of contents.keys()) keepAttachment(tx, [ARRIVING, importId], hash);
      await Promise.all([...contents].map(([hash, bytes]) => storeBytes(tx, hash, bytes)));
      // An instance that is already here may have been waiting for them.
      tx.touch('instances');
    });
  const keep: Ahead['keep'] = (hashes) =>
    database.write(async (tx) => {
      const here = await tx.tables.attachments.getMany(hashes);
      for (const row of here) if (row) keepAttachment(tx, [ARRIVING, importId], row.hash);
      return hashes.filter((_, at) => !here[at]);
    });
  // The lock is let go if the process dies, which tells an abandoned import from one that a peer is running.
  const release = await database.peers.hold(importId);
  try {
    return await work({ store, keep });
  } finally {
    release();
    // If this fails too, the next start does it. The import's own outcome is the one to report.
    await freeArrivals(database, importId).catch(() => undefined);
  }
}

/** Frees the bytes that imports stored ahead and no longer need, whether they ended or were cut off. */
export async function freeArrivals(database: Database, ended?: string): Promise<void> {
  const uses = await database.read(({ tables }) => tables.uses.keys(within(ARRIVING)));
  for (const importId of new Set(uses.map(([, form]) => form))) {
    const running = importId !== ended && (await database.peers.isHeld(importId));
    if (!running) await database.remove((tx) => releaseAttachments(tx, ARRIVING, importId));
  }
}
