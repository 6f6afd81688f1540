import type { Database } from './database.js';
import type { Search } from './search/find.js';
import type { Section } from './search/rows.js';

/** Milliseconds: about what it takes to step over a few thousand dead index entries. */
const SLOW = 25;

/**
 * Reads for one list. Chromium leaves a changed row's old index entries behind, so a list that has lost
 * many rows must step over them all. It drops those that a read passes only in a transaction that may
 * write, which is therefore what follows a slow read.
 */
export function listReader(database: Database): Database['read'] {
  if (!database.store.tidiesOnWrite) return (work) => database.read(work);
  let slow = false;
  return async (work) => {
    const began = performance.now();
    // Lists must still load when the disk is full.
    const value = await (slow ? database.write(work).catch(() => database.read(work)) : database.read(work));
    slow = performance.now() - began > SLOW;
    return value;
  };
}

/** Call it before the transaction that reads the list. Gives nothing if there is nothing to search for. */
export async function searchFor(database: Database, section: Section, text = ''): Promise<Search | undefined> {
  return text === '' ? undefined : (await import('./search/find.js')).prepareSearch(database, section, text);
}
