import type { ListsApi } from '../../protocol/lists.js';
import type { Database } from '../store/database.js';

/** The code for lists loads at its first use, so that it does not delay the start. */
export function createLists(database: Database): ListsApi {
  const load = async () => (await import('./api.js')).listsApi(database);
  return {
    listLists: async () => (await load()).listLists(),
    getList: async (...args) => (await load()).getList(...args),
    searchList: async (...args) => (await load()).searchList(...args),
    readList: async (...args) => (await load()).readList(...args),
    importList: async (...args) => (await load()).importList(...args),
    saveList: async (...args) => (await load()).saveList(...args),
    restoreList: async (...args) => (await load()).restoreList(...args),
    deleteList: async (...args) => (await load()).deleteList(...args),
  };
}
