import type { ExchangeApi } from '../../protocol/exchange.js';
import type { Database } from '../store/database.js';

/** The code for files loads at its first use, so that it does not delay the start. */
export function createExchange(database: Database): ExchangeApi {
  const load = async () => (await import('./api.js')).exchangeApi(database);
  return {
    previewImport: async (...args) => (await load()).previewImport(...args),
    importFiles: async (...args) => (await load()).importFiles(...args),
    exportWorkflow: async (...args) => (await load()).exportWorkflow(...args),
    groupByHome: async (...args) => (await load()).groupByHome(...args),
    // Every instance's page asks this, so it loads nothing.
    async listReceivers(id) {
      const senders = (await database.read(({ tables }) => tables.heads.get(id)))?.custody.senders ?? [];
      return senders.filter(({ holds }) => holds.length > 0).map(({ device, name }) => ({ device, name }));
    },
    exportInstances: async (...args) => (await load()).exportInstances(...args),
    exportForApitomy: async (...args) => (await load()).exportForApitomy(...args),
    exportBackup: async (...args) => (await load()).exportBackup(...args),
    exportFinished: async (...args) => (await load()).exportFinished(...args),
    async getDelivery(id) {
      const { summariseDelivery } = await import('./delivery.js');
      return database.read((tx) => summariseDelivery(tx, id));
    },
    getExchangeStatus: async (...args) => (await load()).getExchangeStatus(...args),
    takeOver: async (...args) => (await load()).takeOver(...args),
    dismissTakeOvers: async (...args) => (await load()).dismissTakeOvers(...args),
    dismissSetAside: async (...args) => (await load()).dismissSetAside(...args),
  };
}
