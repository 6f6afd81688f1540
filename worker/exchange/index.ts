import type { ExchangeApi } from '../../src/protocol/exchange.js';
import type { Database } from '../store/database.js';

/** The code for files loads at its first use, so that it does not delay the start. */
export function createExchange(database: Database): ExchangeApi {
  const load = async () => (await import('./api.js')).exchangeApi(database);
  return {
    previewImport: async (...args) => (await load()).previewImport(...args),
    importFiles: async (...args) => (await load()).importFiles(...args),
    exportWorkflow: async (...args) => (await load()).exportWorkflow(...args),
    exportInstances: async (...args) => (await load()).exportInstances(...args),
    exportForApitomy: async (...args) => (await load()).exportForApitomy(...args),
    exportBackup: async (...args) => (await load()).exportBackup(...args),
    getExchangeStatus: async (...args) => (await load()).getExchangeStatus(...args),
    takeOver: async (...args) => (await load()).takeOver(...args),
    dismissSetAside: async (...args) => (await load()).dismissSetAside(...args),
  };
}
