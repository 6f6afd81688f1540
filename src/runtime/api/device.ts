import type { DeviceApi } from '../../protocol/device.js';
import type { Host } from '../host/host.js';
import { ATTACHMENT_COUNTER } from '../store/attachments.js';
import { countOf, totalOf, workflowCounters } from '../store/counters.js';
import { STATUSES } from '../store/listings.js';

export function deviceApi(host: Host): DeviceApi {
  return {
    async describeStorage() {
      const [{ usage, quota }, persisted, [settings, workflows, attachments]] = await Promise.all([
        navigator.storage.estimate(),
        navigator.storage.persisted(),
        host.read((tx) =>
          Promise.all([tx.readSettings(), workflowCounters(tx), tx.tables.counters.get(ATTACHMENT_COUNTER)]),
        ),
      ]);
      return {
        deviceId: settings.id,
        usage,
        quota,
        persisted,
        instances: totalOf(workflows.values(), ...STATUSES),
        attachments: countOf(attachments, 'files'),
        attachmentBytes: countOf(attachments, 'bytes'),
        lastBackupAt: settings.lastBackupAt,
      };
    },

    wake: () => host.wake(),
  };
}
