// Version 3 keeps the lists' words in the `search` table, and no longer in an index. A row keeps its member `words`
// until it is next written: nothing reads it, and to rewrite every row would take minutes on a large device.
import { noteListing } from '../listings.js';
import type { EntryKey } from '../search/block.js';
import { storeEntries } from '../search/changes.js';
import { noteTask } from '../task-rows.js';
import type { Transaction } from '../transaction.js';

export async function upgradeSearch(tx: Transaction): Promise<void> {
  const { tasks, listings, heads } = tx.tables;
  for await (const { keys, rows } of tasks.pages()) {
    for (const [at, row] of rows.entries()) noteTask(tx, keys[at] as EntryKey, row);
    await storeEntries(tx);
  }
  for await (const { rows } of listings.pages()) {
    for (const head of await heads.getMany(rows.map(({ id }) => id))) if (head) noteListing(tx, head);
    await storeEntries(tx);
  }
}
