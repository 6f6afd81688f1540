// Version 2 folds words differently, and a task's row says whom `distinctFrom` bars from it.
import { sameJson } from '../../../workflow/json.js';
import { unlessDamaged } from '../failure.js';
import { loadInstance } from '../heads.js';
import { listingOf } from '../listings.js';
import { barredFrom } from '../barred.js';
import { within } from '../ranges.js';
import type { Head } from '../schema.js';
import { countTask, rowOf } from '../task-rows.js';
import type { Transaction } from '../transaction.js';

const PAGE = 200;

async function relist(tx: Transaction, head: Head): Promise<void> {
  const { tasks, listings } = tx.tables;
  const { number } = head;
  const [rows, listing] = await Promise.all([tasks.rows(within(number)), listings.get(number)]);
  const instance = head.summary.openTasks > 0 ? await unlessDamaged(loadInstance(tx, head)) : undefined;
  const relisted = listingOf(head);
  if (!sameJson(listing, relisted)) tx.send(listings.put(relisted, number));
  const tokens = new Map(instance?.state.activeBranches.map((token) => [token.id, token]));
  for (const row of rows) {
    const { summary, seq } = row;
    const token = tokens.get(summary.visit);
    const barred = instance && token && barredFrom(instance.graph, instance.state, token);
    const next = rowOf(barred ? { ...summary, barred } : summary, number, seq);
    if (barred) {
      countTask(tx, summary, -1);
      countTask(tx, next.summary, 1);
    }
    // Most rows stay as they are, and reading one costs far less than writing its index entries.
    if (barred || !sameJson(row.words, next.words)) tx.send(tasks.put(next, [number, summary.visit]));
  }
}

export async function upgradeLists(tx: Transaction): Promise<void> {
  let after: string | undefined = '';
  while (after !== undefined) {
    const heads: Head[] = await tx.tables.heads.rows({ above: after, limit: PAGE });
    await Promise.all(heads.map((head) => relist(tx, head)));
    after = heads.at(-1)?.id;
  }
}
