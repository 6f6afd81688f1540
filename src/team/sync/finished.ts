// The office notes each finished instance, so that `anabranch keep` hands it on however often it is stopped.
import type { Transaction } from '../../runtime/store/transaction.js';
import { putRow } from '../rows.js';

export function noteFinished(tx: Transaction, id: string): void {
  if (tx.device.roster?.office !== tx.device.id) return;
  putRow(tx, 'finished', { id, revision: tx.newId() }, id);
  tx.touch('team');
}
