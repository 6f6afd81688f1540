import { fact } from '../../messages/fact.js';
import type { ListDetail, ListsApi } from '../../protocol/lists.js';
import type { ListContent } from '../../snapshot/list-content.js';
import { listsIn } from '../../workflow/fields/list-row.js';
import { hasText } from '../../workflow/optional.js';
import { countOf, runningCount, workflowCounters } from '../store/counters.js';
import type { Database } from '../store/database.js';
import { currentEditions, editionsOf, latestOf, readEdition, removeEditions } from '../store/editions.js';
import { HostError } from '../store/failure.js';
import type { Transaction } from '../store/transaction.js';
import { mayChange, publishList } from './publish.js';
import { describeList, findList, listAt, listNotFound, loadList } from './read.js';

/** The workflows that need it: by their current version, a version that instances are running on, or a schedule. */
async function usersOf(tx: Transaction, id: string): Promise<ListDetail['usedBy']> {
  const { workflows, definitions } = tx.tables;
  const [rows, counters, heads] = await Promise.all([workflows.rows(), workflowCounters(tx), editionsOf(tx)]);
  const needing = latestOf(heads).filter(({ needs }) => needs?.some((need) => need.kind === 'list' && need.id === id));
  const users = new Map<string, string>();
  await definitions.each(({ hash, workflow }) => {
    const isCurrent = rows.some((row) => row.hash === hash);
    const isLive = isCurrent || countOf(counters.get(workflow.id), runningCount(hash)) > 0;
    const isScheduled = isCurrent && needing.some((head) => head.workflow === workflow.id);
    if (isScheduled || (isLive && listsIn(workflow).includes(id))) users.set(workflow.id, workflow.name);
  });
  return [...users].map(([workflowId, name]) => ({ id: workflowId, name }));
}

export function listsApi(database: Database): ListsApi {
  const read = async (...[source, options]: Parameters<ListsApi['readList']>) => {
    const { readList } = await import('./import/read-list.js');
    const { replaces } = options ?? {};
    const earlier = replaces === undefined ? undefined : await database.read((tx) => listAt(tx, replaces));
    return readList(source, options ?? {}, earlier?.content);
  };

  return {
    async listLists() {
      const heads = await database.read((tx) => currentEditions(tx, 'list'));
      return heads.map(describeList).sort((a, b) => a.name.localeCompare(b.name));
    },

    getList: (id) =>
      database.read(async (tx) => {
        const versions = (await editionsOf(tx, 'list', id)).map(describeList);
        const current = versions.at(-1);
        return current && { ...current, versions, usedBy: await usersOf(tx, id), mayChange: mayChange(tx, id) };
      }),

    async searchList({ list, hash, ...query }) {
      const index = await database.read((tx) => (hash === undefined ? findList(tx, list) : loadList(tx, hash)));
      // A picker asks for its first rows as it opens, and typing follows.
      if (index && !hasText(query.search)) database.setAlarm(() => void index.prepare(), 0);
      return index?.search(query);
    },

    readList: async (source, options) => (await read(source, options)).reading,

    async importList(source, { id, name, ...options }) {
      const { content, obstacle } = await read(source, { ...options, replaces: id });
      if (obstacle) throw new HostError('BAD_FILE', obstacle);
      return database.write((tx) => publishList(tx, { ...content, id, name }));
    },

    saveList: (list) => database.write((tx) => publishList(tx, list)),

    restoreList: (hash) =>
      database.write(async (tx) => {
        const edition = await readEdition<ListContent>(tx, hash);
        if (edition?.kind !== 'list') throw listNotFound();
        const { id, name } = (await editionsOf(tx, 'list', edition.id)).at(-1) ?? edition;
        return publishList(tx, { ...edition.content, id, name });
      }),

    deleteList: (id) =>
      database.remove(async (tx) => {
        const names = (await usersOf(tx, id)).map(({ name }) => name);
        if (names.length > 0) throw new HostError('INVALID_COMMAND', fact('list.inUse', { names }));
        await removeEditions(tx, 'list', id);
      }),
  };
}
