import type { ExchangeApi, ExportedFile, ExportOptions, OnProgress } from '../../src/protocol/exchange.js';
import { giveVerdicts, takeOver } from '../../src/snapshot/home.js';
import type { Database } from '../store/database.js';
import { HostError } from '../store/failure.js';
import { writeRecord } from '../store/records.js';
import { exportBackup } from './export/backup.js';
import { exportForApitomy, exportWorkflow } from './export/plain.js';
import { exportSnapshot } from './export/snapshot.js';
import { encrypt } from './files/encryption.js';
import { importFiles } from './import/import-files.js';
import { describeStatus } from './status.js';
import { findStored, requireStored } from './stored.js';

const unwatched: OnProgress = () => undefined;

/** Makes a file and, given a passphrase, encrypts it. */
async function locked(
  make: () => ExportedFile | Promise<ExportedFile>,
  { passphrase = '' }: ExportOptions,
  onProgress = unwatched,
): Promise<ExportedFile> {
  if (passphrase === '') return make();
  if (passphrase.trim() === '') throw new HostError('INVALID_COMMAND', 'A passphrase needs more than spaces.');
  const file = await make();
  return {
    // A title tells of the content, and a file's name is not encrypted.
    title: 'Anabranch encrypted',
    blob: await encrypt(file.blob, passphrase, (fraction) => onProgress({ stage: 'locking', fraction })),
    notes: [...file.notes, 'It opens only with the passphrase, which cannot be recovered. Pass that on separately.'],
  };
}

export function exchangeApi(database: Database): ExchangeApi {
  return {
    previewImport: (files, options = {}, onProgress = unwatched) =>
      importFiles(files, { database, options, onProgress, writes: false, graphs: new Map() }),

    importFiles: (files, options = {}, onProgress = unwatched) =>
      importFiles(files, { database, options, onProgress, writes: true, graphs: new Map() }),

    exportWorkflow: (workflow, options = {}) => locked(() => exportWorkflow(workflow), options),

    exportInstances: (ids, options = {}, onProgress = unwatched) =>
      locked(() => exportSnapshot(database, ids, options, onProgress), options, onProgress),

    exportForApitomy: (id, options = {}) => locked(() => exportForApitomy(database, id), options),

    async exportBackup(options = {}, onProgress = unwatched) {
      const file = await locked(() => exportBackup(database, onProgress), options, onProgress);
      // A full disk is when a backup matters most, so the file does not depend on this note of it.
      await database.write((tx) => tx.changeSettings(() => ({ lastBackupAt: tx.device.now }))).catch(() => undefined);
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
        await writeRecord(tx, graph, giveVerdicts(graph, takeOver(graph, record, device), device, acceptOldHome));
      }),

    dismissSetAside: (id, commandId) =>
      database.write(async (tx) => {
        const { graph, record } = await requireStored(tx, id);
        const notices = record.custody.notices.filter((notice) => notice !== commandId);
        await writeRecord(tx, graph, { ...record, custody: { ...record.custody, notices } });
      }),
  };
}
