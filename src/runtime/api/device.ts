import type { DeviceApi } from '../../protocol/device.js';
import { ATTACHMENT_COUNTER } from '../store/attachments.js';
import { countOf, totalOf, workflowCounters } from '../store/counters.js';
import type { Database } from '../store/database.js';
import { STATUSES } from '../store/instance-shelves.js';

export function deviceApi(database: Database, wake: DeviceApi['wake']): DeviceApi {
  return {
    async describeStorage() {
      const [space, [settings, workflows, attachments]] = await Promise.all([
        database.store.describe?.(),
        database.read((tx) =>
          Promise.all([tx.readSettings(), workflowCounters(tx), tx.tables.counters.get(ATTACHMENT_COUNTER)]),
        ),
      ]);
      return {
        deviceId: settings.id,
        signingKey: settings.signingKey,
        usage: space?.usage,
        quota: space?.quota,
        persisted: space?.persisted ?? false,
        instances: totalOf(workflows.values(), ...STATUSES),
        attachments: countOf(attachments, 'files'),
        attachmentBytes: countOf(attachments, 'bytes'),
        lastBackupAt: settings.lastBackupAt,
      };
    },

    wake,
  };
}
