import type { Transaction } from '../transaction.js';

export function upgradeBytes(_tx: Transaction): Promise<void> {
  return Promise.resolve();
}
