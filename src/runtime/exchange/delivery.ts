// Who must get a copy's answers. The inbox asks after every answer, so this reads no history.
import type { DeliverySummary } from '../../protocol/exchange.js';
import { type Home, homeOf } from '../../snapshot/delivery.js';
import { NEW_CUSTODY } from '../../snapshot/log.js';
import { firstEntry, readLog } from '../store/log.js';
import type { Head } from '../store/schema.js';
import type { Transaction } from '../store/transaction.js';

export async function readHome(tx: Transaction, { id, custody }: Head): Promise<Home> {
  const hasChangedHome = custody.role === 'copy' && custody.epoch > NEW_CUSTODY.epoch;
  const log = hasChangedHome
    ? await readLog(tx, id)
    : [await firstEntry(tx, id)].filter((entry) => entry !== undefined);
  return homeOf({ custody, log }, tx.device.id);
}

export async function summariseDelivery(tx: Transaction, id: string): Promise<DeliverySummary | undefined> {
  const head = await tx.tables.heads.get(id);
  if (!head) return undefined;
  const { role, pending, received = [] } = head.custody;
  const { place, keeper } = await readHome(tx, head);
  return { place, keeper, homeHasAll: role === 'home' || received.length >= pending };
}
