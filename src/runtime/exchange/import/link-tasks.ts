import { mergeLinkTasks } from '../../links/backed-up.js';
import type { BackupSummary } from './backup-summary.js';
import type { IncomingBytes } from './bytes.js';
import type { OpenedBackup } from './open-backup.js';

/** Restores the tasks that came by link, with their replies and attachments. */
export async function restoreLinkTasks(
  backups: readonly OpenedBackup[],
  summary: BackupSummary,
  bytes: IncomingBytes,
): Promise<void> {
  const incoming = backups.flatMap(({ linkTasks }) => linkTasks);
  if (incoming.length === 0) return;
  const restored = await bytes.transact(async (tx, writes) => {
    const merged = await mergeLinkTasks(tx, incoming, writes);
    const wanted = merged.flatMap(({ attachments }) => attachments);
    return [{ ...(await bytes.neededFor(tx, wanted)), count: merged.filter(({ changes }) => changes).length }];
  });
  for (const { count, ...needed } of restored) {
    summary.linkTasks += count;
    summary.addExtras({ ...needed, drafts: 0 });
  }
}
