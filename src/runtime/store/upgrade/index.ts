// Brings a database of version 1 up to date. All steps share one transaction, so either all apply or none does.
import type { Transaction } from '../transaction.js';
import { upgradeCustody } from './custody.js';
import { upgradeDrafts } from './drafts.js';
import { upgradeHeads } from './heads.js';
import { upgradeLists } from './lists.js';

/** A step may await nothing but the transaction's own requests. Derived rows come last, as they read the others. */
const STEPS: readonly ((tx: Transaction) => Promise<void>)[] = [
  upgradeDrafts,
  upgradeCustody,
  upgradeHeads,
  upgradeLists,
];

export async function upgrade(tx: Transaction): Promise<void> {
  for (const step of STEPS) await step(tx);
  tx.send(tx.tables.marks.put(true, 'counted'));
  await tx.finish();
}
