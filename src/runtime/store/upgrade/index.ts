// Brings an older database up to date. All steps share one transaction, so either all apply or none does.
import type { Transaction } from '../transaction.js';
import { upgradeCopies } from './copies.js';
import { upgradeCustody } from './custody.js';
import { upgradeDrafts } from './drafts.js';
import { upgradeHeads } from './heads.js';
import { upgradeLists } from './lists.js';
import { upgradeSearch } from './search.js';

/**
 * Each step, with the first version that needs it no longer. A step may await nothing but the transaction's own
 * requests. Derived rows come last, as they read the others.
 */
const STEPS: readonly (readonly [since: number, step: (tx: Transaction) => Promise<void>])[] = [
  [2, upgradeDrafts],
  [3, upgradeCopies],
  [2, upgradeCustody],
  [2, upgradeHeads],
  [2, upgradeLists],
  [3, upgradeSearch],
];

export const upgradeFrom = (storedVersion: number) => async (tx: Transaction) => {
  for (const [since, step] of STEPS) if (storedVersion < since) await step(tx);
  // Version 1 had no such mark, and its counts were always right.
  if (storedVersion < 2) tx.send(tx.tables.marks.put(true, 'counted'));
  await tx.finish();
};
