import type { ReportsApi } from '../../protocol/reports.js';
import { lazyCalls } from '../lazy-calls.js';
import type { Database } from '../store/database.js';

const CALLS: Readonly<Record<keyof ReportsApi, true>> = { listResults: true, getValues: true };

/** The code for reports loads at its first use. */
export function createReports(database: Database): ReportsApi {
  return lazyCalls(CALLS, async () => (await import('./api.js')).reportsApi(database));
}
