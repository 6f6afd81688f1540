import type { ReportsApi } from '../../protocol/reports.js';
import type { Database } from '../store/database.js';

/** The code for reports loads at its first use, so that it does not delay the start. */
export function createReports(database: Database): ReportsApi {
  const load = async () => (await import('./api.js')).reportsApi(database);
  return {
    listResults: async (...args) => (await load()).listResults(...args),
    getValues: async (...args) => (await load()).getValues(...args),
  };
}
