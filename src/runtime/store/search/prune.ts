// On a full disk an instance is deleted without a write to the `search` table. Searches pass over its entries meanwhile.
import type { Transaction } from '../transaction.js';
import type { EntryKey } from './block.js';
import { noteDeleted, noteEntry } from './changes.js';
import { LISTS, readChanges, readDirectory } from './rows.js';

/** Erases the entries of instances that are gone. */
export async function pruneEntries(tx: Transaction): Promise<void> {
  const { search, listings } = tx.tables;
  const numbers = new Set(await listings.keys());
  for (const list of LISTS) {
    const prune = (key: EntryKey) => {
      if (numbers.has(key[0])) return;
      noteEntry(tx, list, key);
      noteDeleted(tx, key[0]);
    };
    for (const { key } of await readChanges(search, list)) prune(key);
    const { stretches } = await readDirectory(search, list);
    for (const number of stretches.flatMap(({ blocks }) => Object.values(blocks))) {
      const block = await search.get([list, 'block', number]);
      for (const key of block?.keys.split('\n') ?? []) prune(JSON.parse(key) as EntryKey);
    }
  }
}
