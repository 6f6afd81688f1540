import { fact } from '../../messages/fact.js';
import type { ListDetail, ListName, ListsApi, ListVersion } from '../../protocol/lists.js';
import type { ListContent } from '../../snapshot/list-content.js';
import { listsIn, TEAM_LIST } from '../../workflow/fields/list-row.js';
import { hasText } from '../../workflow/optional.js';
import type { Database } from '../store/database.js';
import {
  currentEditions,
  editionsOf,
  latestOf,
  publishEdition,
  readEdition,
  removeEditions,
} from '../store/editions.js';
import { HostError } from '../store/failure.js';
import type { Transaction } from '../store/transaction.js';
import { describeList, listAt, listNotFound, loadList, rosterList } from './read.js';

const LONGEST_NAME = 200;

export async function publishList(tx: Transaction, list: ListContent & ListName): Promise<ListVersion> {
  const { id = `list-${tx.newId()}`, name, columns, key, label, rows } = list;
  const isFit = (text: unknown) => typeof text === 'string' && hasText(text) && text.length <= LONGEST_NAME;
  if (!isFit(name)) throw new HostError('INVALID_COMMAND', fact('list.name', { limit: LONGEST_NAME }));
  if (!isFit(id) || id === TEAM_LIST)
    throw new HostError('INVALID_COMMAND', fact('runtime.memberWrong', { member: 'id' }));
  const content = { columns, key, label, rows };
  return describeList(await publishEdition(tx, { kind: 'list', id, name: name.trim(), content }));
}

async function usersOf(tx: Transaction, id: string): Promise<ListDetail['usedBy']> {
  const [rows, heads] = await Promise.all([tx.tables.workflows.rows(), editionsOf(tx)]);
  const definitions = await tx.tables.definitions.getMany(rows.map(({ hash }) => hash));
  const needing = latestOf(heads).filter(({ needs }) => needs?.some((need) => need.kind === 'list' && need.id === id));
  return rows
    .filter((row, at) => needing.some(({ workflow }) => workflow === row.id) || listsIn(definitions[at]).includes(id))
    .map((row) => ({ id: row.id, name: row.name }));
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
        return current && { ...current, versions, usedBy: await usersOf(tx, id) };
      }),

    async searchList({ list, hash, ...query }) {
      const index = await database.read(async (tx) => {
        if (list === TEAM_LIST) return tx.device.roster && rosterList(tx.device.roster);
        return hash === undefined ? listAt(tx, list) : loadList(tx, hash);
      });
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
