import type { ExchangeApi, ExportedFile, ExportOptions, OnProgress } from '../../src/protocol/exchange.js';
import { giveVerdicts, takeOver } from '../../src/snapshot/home.js';
import { hasText } from '../../src/workflow/reading.js';
import type { Database } from '../store/database.js';
import { writeRecord } from '../store/records.js';
import { exportBackup } from './export/backup.js';
import { exportForApitomy, exportWorkflow } from './export/plain.js';
import { exportSnapshot } from './export/snapshot.js';
import { encrypt } from './files/encryption.js';
import { importFiles } from './import/import-files.js';
import { describeStatus } from './status.js';
import { findStored, requireStored } from './stored.js';

const unwatched: OnProgress = () => undefined;

async function locked(
  file: ExportedFile,
  { passphrase }: ExportOptions,
  onProgress = unwatched,
): Promise<ExportedFile> {
  if (!hasText(passphrase)) return file;
  const blob = await encrypt(file.blob, passphrase, (fraction) => onProgress({ stage: 'locking', fraction }));
  const notes = [
    ...file.notes,
    'It opens only with the passphrase, which cannot be recovered. Pass that on separately.',
  ];
  return { ...file, blob, notes };
}

export function exchangeApi(database: Database): ExchangeApi {
  return {
    previewImport: (files, options = {}, onProgress = unwatched) =>
      importFiles(files, { database, options, onProgress, writes: false, graphs: new Map() }),

    importFiles: (files, options = {}, onProgress = unwatched) =>
      importFiles(files, { database, options, onProgress, writes: true, graphs: new Map() }),

    exportWorkflow: (workflow, options = {}) => locked(exportWorkflow(workflow), options),

    exportInstances: async (ids, options = {}, onProgress = unwatched) =>
      locked(await exportSnapshot(database, ids, options, onProgress), options, onProgress),

    exportForApitomy: async (id, options = {}) => locked(await exportForApitomy(database, id), options),

    async exportBackup(options = {}, onProgress = unwatched) {
      const file = await locked(await exportBackup(database, onProgress), options, onProgress);
      await database.write((tx) => tx.changeSettings(() => ({ lastBackupAt: tx.device.now })));
      return file;
    },

    getExchangeStatus: (id) =>
      database.read(async (tx) => {
        const stored = await findStored(tx, id);
        return stored && describeStatus(stored.graph, stored.record, tx.device);
      }),

    takeOver: (id, { by, acceptOldHome } = {}) =>
      database.write(async (tx) => {
        const { graph, record } = await requireStored(tx, id);
        if (record.custody.role === 'home') return;
        const device = { ...tx.device, by };
        await writeRecord(tx, graph, giveVerdicts(graph, takeOver(record, device), device, acceptOldHome));
      }),

    dismissSetAside: (id, commandId) =>
      database.write(async (tx) => {
        const { graph, record } = await requireStored(tx, id);
        const notices = record.custody.notices.filter((notice) => notice !== commandId);
        await writeRecord(tx, graph, { ...record, custody: { ...record.custody, notices } });
      }),
  };
}
