import type { ListsApi } from '../../protocol/lists.js';
import { lazyCalls } from '../lazy-calls.js';
import type { Database } from '../store/database.js';

const CALLS: Readonly<Record<keyof ListsApi, true>> = {
  listLists: true,
  getList: true,
  searchList: true,
  readList: true,
  importList: true,
  saveList: true,
  restoreList: true,
  deleteList: true,
};

/** The code for lists loads at its first use. */
export function createLists(database: Database): ListsApi {
  return lazyCalls(CALLS, async () => (await import('./api.js')).listsApi(database));
}
