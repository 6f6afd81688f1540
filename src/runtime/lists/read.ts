// Lists as a transaction reads them.
import { fact } from '../../messages/fact.js';
import type { ListVersion } from '../../protocol/lists.js';
import type { EditionHead } from '../../snapshot/editions.js';
import type { ListContent, ListOutline } from '../../snapshot/list-content.js';
import type { Roster } from '../../snapshot/roster-types.js';
import { TEAM_COLUMNS, TEAM_LIST } from '../../workflow/fields/list-row.js';
import { oncePer } from '../../workflow/once.js';
import type { Cache } from '../store/cache.js';
import { editionsOf, readEdition } from '../store/editions.js';
import { HostError } from '../store/failure.js';
import { Recent } from '../store/recent.js';
import type { Transaction } from '../store/transaction.js';
import { ListIndex } from './list-index.js';

export const listNotFound = () => new HostError('NOT_FOUND', fact('list.notFound'));

/** By hash, for each runtime. */
const indexesOf = oncePer((_cache: Cache) => new Recent<ListIndex>(6));

export function describeList({ id, name, hash, version, at, summary }: EditionHead): ListVersion {
  return { id, name, hash, version, publishedAt: at, ...(summary as ListOutline) };
}

export async function loadList(tx: Transaction, hash: string): Promise<ListIndex | undefined> {
  const indexes = indexesOf(tx.cache);
  const known = indexes.get(hash);
  if (known) return known;
  const edition = await readEdition<ListContent>(tx, hash);
  return edition?.kind === 'list'
    ? (indexes.get(hash) ?? indexes.set(hash, new ListIndex(edition.content)))
    : undefined;
}

/** The version that was current at an instant or, before there was any, the first. With no instant, the current one. */
export async function listAt(tx: Transaction, id: string, instant = Infinity): Promise<ListIndex | undefined> {
  const heads = await editionsOf(tx, 'list', id);
  const head = heads.findLast(({ at }) => at <= instant) ?? heads[0];
  return head && loadList(tx, head.hash);
}

/** The current version of a list, or the team's people. */
export async function findList(tx: Transaction, id: string): Promise<ListIndex | undefined> {
  return id === TEAM_LIST ? tx.device.roster && rosterList(tx.device.roster) : listAt(tx, id);
}

const rosterList = oncePer(({ people = [] }: Roster) => {
  const rows = people
    .toSorted((a, b) => a.name.localeCompare(b.name))
    .map(({ name, groups }) => [name, groups.join(', ') || null]);
  return new ListIndex({ columns: TEAM_COLUMNS, key: ['name'], label: 'name', rows });
});
