// From version 2, a task's row says whom `distinctFrom` bars from it.
import { unlessDamaged } from '../failure.js';
import { loadInstance } from '../heads.js';
import { barredFrom } from '../barred.js';
import { within } from '../ranges.js';
import type { Head } from '../schema.js';
import { updateTaskRow } from '../task-rows.js';
import type { Transaction } from '../transaction.js';

const PAGE = 200;

async function relist(tx: Transaction, head: Head): Promise<void> {
  const instance = head.summary.openTasks > 0 ? await unlessDamaged(loadInstance(tx, head)) : undefined;
  if (!instance) return;
  const tokens = new Map(instance.state.activeBranches.map((token) => [token.id, token]));
  for (const { summary, seq } of await tx.tables.tasks.rows(within(head.number))) {
    const token = tokens.get(summary.visit);
    const barred = token && barredFrom(instance.graph, instance.state, token);
    if (barred) updateTaskRow(tx, head, seq, summary, { ...summary, barred });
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
