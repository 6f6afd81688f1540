import { fact } from '../../messages/fact.js';
import type { ExchangeApi, OnProgress } from '../../protocol/exchange.js';
import { giveVerdicts, takeOver } from '../../snapshot/home.js';
import { mayTakeOver, rosterFor } from '../../snapshot/roster.js';
import { checkBlobs, checkPerson } from '../api/check-request.js';
import { prepareKeys } from '../signing/device-keys.js';
import type { Database } from '../store/database.js';
import { HostError } from '../store/failure.js';
import { writeRecord } from '../store/records.js';
import { dismissSetAside, dismissTakeOvers, finishExport } from './custody.js';
import { exportBackup } from './export/backup.js';
import { groupByHome } from './export/by-home.js';
import { locked } from './export/locked.js';
import { exportForApitomy, exportWorkflow } from './export/plain.js';
import { exportSnapshot } from './export/snapshot.js';
import { importFiles } from './import/import-files.js';
import { describeStatus } from './status.js';
import { findStored, requireStored } from './stored.js';

const unwatched: OnProgress = () => undefined;

export function exchangeApi(database: Database): Omit<ExchangeApi, 'listReceivers' | 'getDelivery'> {
  const importing =
    (writes: boolean): ExchangeApi['importFiles'] =>
    async (files, options = {}, onProgress = unwatched) => {
      checkBlobs('files', files);
      checkPerson(options);
      if (writes) await prepareKeys(database);
      return importFiles(files, { database, options, onProgress, writes, graphs: new Map() });
    };

  return {
    previewImport: importing(false),

    importFiles: importing(true),

    exportWorkflow: (workflow, options = {}) =>
      locked(() => exportWorkflow(database, workflow), options, database.now()),

    groupByHome: (ids) => groupByHome(database, ids),

    async exportInstances(ids, options = {}, onProgress = unwatched) {
      checkPerson(options);
      return exportSnapshot(database, ids, options, onProgress);
    },

    exportForApitomy: (id, options = {}) => locked(() => exportForApitomy(database, id), options, database.now()),

    async exportBackup(options = {}, onProgress = unwatched) {
      const backupAt = database.now();
      const file = await locked(() => exportBackup(database, onProgress), options, backupAt, onProgress);
      return { ...file, marks: { backupAt } };
    },

    exportFinished: async (marks) => marks && finishExport(database, marks),

    getExchangeStatus: (id, languages) =>
      database.read(async (tx) => {
        const stored = await findStored(tx, id);
        return stored && describeStatus(tx, stored, languages);
      }),

    takeOver: (id, { by, acceptOldHome } = {}) =>
      database.write(async (tx) => {
        checkPerson({ by });
        const { graph, record } = await requireStored(tx, id);
        if (record.custody.role === 'home') return;
        const device = { ...tx.device, by };
        const roster = rosterFor(device, record.custody);
        if (roster && !mayTakeOver(roster, device.id)) throw new HostError('NOT_ALLOWED', fact('team.noTakeOver'));
        await writeRecord(tx, graph, giveVerdicts(graph, takeOver(graph, record, device), device, acceptOldHome));
      }),

    dismissTakeOvers: (ids) => dismissTakeOvers(database, ids),

    dismissSetAside: (id, commandId) => dismissSetAside(database, id, commandId),
  };
}
