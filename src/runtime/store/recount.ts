// A full disk takes a transaction only if it does nothing but delete. The counts are then worked out again from the rows.
import { ATTACHMENT_COUNTER } from './attachments.js';
import { countInstance } from './listings.js';
import type { CounterRow } from './schema.js';
import { pruneEntries } from './search/prune.js';
import { countTask } from './task-rows.js';
import type { Transaction } from './transaction.js';

/** The one counter that cannot be worked out from other rows: it numbers instances and commands. */
const NUMBERS = 'numbers';

/** Every stored counter as it should be, by key. It writes nothing, so it works on a full disk too. */
export async function recount(tx: Transaction): Promise<Map<string, CounterRow>> {
  const { tables, counters } = tx;
  const [stored] = await Promise.all([
    tables.counters.rows(),
    tables.heads.each(({ summary }) => countInstance(tx, summary, 1)),
    tables.tasks.each(({ summary }) => countTask(tx, summary, 1)),
    tables.attachments.each(({ size }) => {
      counters.add(ATTACHMENT_COUNTER, 'files', 1);
      counters.add(ATTACHMENT_COUNTER, 'bytes', size);
    }),
  ]);
  const counted = stored.filter(({ key }) => key !== NUMBERS);
  return new Map(
    counted.map((row) => {
      const { deltas } = counters.open(row.key);
      const counts = new Map([...deltas].filter(([, count]) => count !== 0));
      // They were gathered as changes, and must not be added to the stored counts when the transaction ends.
      deltas.clear();
      return [row.key, { ...row, counts }];
    }),
  );
}

export async function storeRecount(tx: Transaction): Promise<void> {
  const { counters, marks } = tx.tables;
  for (const row of (await recount(tx)).values())
    tx.send(row.counts.size > 0 ? counters.put(row) : counters.delete(row.key));
  await pruneEntries(tx);
  tx.send(marks.put(true, 'counted'));
}
