import type { Transaction } from '../transaction.js';

export function upgradeCustody(_tx: Transaction): Promise<void> {
  return Promise.resolve();
}
