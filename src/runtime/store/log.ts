// The log's rows are stored by command id, and so in no order.
import type { LogEntry } from '../../snapshot/record.js';
import { within } from './ranges.js';
import type { Transaction } from './transaction.js';

export async function readLog({ tables }: Transaction, id: string): Promise<LogEntry[]> {
  return (await tables.log.rows(within(id))).sort((a, b) => a.n - b.n);
}

export async function firstEntry(tx: Transaction, id: string): Promise<LogEntry | undefined> {
  // An instance usually has the id of the command that started it, which saves reading the whole log.
  const likely = await tx.tables.log.get([id, id]);
  return likely?.n === 0 ? likely : (await readLog(tx, id))[0];
}
