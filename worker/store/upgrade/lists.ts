import type { Transaction } from '../transaction.js';

export function upgradeLists(_tx: Transaction): Promise<void> {
  return Promise.resolve();
}
