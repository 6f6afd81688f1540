import type { ExchangeApi } from '../../protocol/exchange.js';
import { lazyCalls } from '../lazy-calls.js';
import type { Database } from '../store/database.js';

/** The code for files loads at its first use, so that it does not delay the start. */
export function createExchange(database: Database): ExchangeApi {
  const onFiles = lazyCalls(
    {
      previewImport: true,
      importFiles: true,
      exportWorkflow: true,
      groupByHome: true,
      exportInstances: true,
      exportForApitomy: true,
      exportBackup: true,
      exportFinished: true,
      getExchangeStatus: true,
      takeOver: true,
      dismissTakeOvers: true,
      dismissSetAside: true,
    },
    async () => (await import('./api.js')).exchangeApi(database),
  );
  // Every instance's page asks the first of these, and the inbox the second, so they do without that code.
  return {
    ...onFiles,
    async listReceivers(id) {
      const senders = (await database.read(({ tables }) => tables.heads.get(id)))?.custody.senders ?? [];
      return senders.filter(({ holds }) => holds.length > 0).map(({ device, name }) => ({ device, name }));
    },
    async getDelivery(id) {
      const { summariseDelivery } = await import('./delivery.js');
      return database.read((tx) => summariseDelivery(tx, id));
    },
  };
}
