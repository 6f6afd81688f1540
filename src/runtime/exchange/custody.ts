// Changes to what this device notes of an instance. None of them touches its log.
import type { ExportMarks } from '../../protocol/exchange.js';
import { noteExported } from '../../snapshot/delivery.js';
import type { InstanceRecord } from '../../snapshot/record.js';
import type { Database } from '../store/database.js';
import { writeRecord } from '../store/records.js';
import type { Transaction } from '../store/transaction.js';
import { findStored, inBatches } from './stored.js';

/** An instance that was deleted meanwhile needs no note. */
async function revise(tx: Transaction, id: string, change: (record: InstanceRecord) => InstanceRecord): Promise<void> {
  const stored = await findStored(tx, id);
  if (stored) await writeRecord(tx, stored.graph, change(stored.record));
}

export async function finishExport(database: Database, { instances = [], backupAt }: ExportMarks): Promise<void> {
  if (backupAt !== undefined) await database.write((tx) => tx.changeSettings(() => ({ lastBackupAt: backupAt })));
  for (const [batch] of inBatches(instances)) {
    await database.write((tx) =>
      Promise.all(batch.map((exported) => revise(tx, exported.instanceId, (record) => noteExported(record, exported)))),
    );
  }
}

export async function dismissTakeOvers(database: Database, ids: readonly string[]): Promise<void> {
  const dismiss = (record: InstanceRecord) => ({ ...record, custody: { ...record.custody, unannounced: undefined } });
  for (const [batch] of inBatches([...new Set(ids)])) {
    await database.write((tx) => Promise.all(batch.map((id) => revise(tx, id, dismiss))));
  }
}

export function dismissSetAside(database: Database, id: string, commandId: string): Promise<void> {
  return database.write((tx) =>
    revise(tx, id, (record) => {
      const notices = record.custody.notices.filter((notice) => notice !== commandId);
      return { ...record, custody: { ...record.custody, notices } };
    }),
  );
}
