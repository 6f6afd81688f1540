// The list of instances and its counts. They read rows alone, so they need neither the engine nor a workflow.
import type { InstanceQuery, InstancesApi } from '../../protocol/instances.js';
import type { Page } from '../../protocol/paging.js';
import { inLanguage } from '../../workflow/texts/languages.js';
import { countOf, totalOf, workflowCounters } from '../store/counters.js';
import type { Database } from '../store/database.js';
import { attentionShelf, STATUSES } from '../store/instance-shelves.js';
import { listReader, searchFor } from '../store/list-reader.js';
import type { Head } from '../store/schema.js';
import type { Search } from '../store/search/find.js';
import { compare, PAGE, readShelves, type Shelf, type ShelfQuery } from '../store/shelves.js';
import type { Transaction } from '../store/transaction.js';

/** The farthest that a date can be. It ends up in cursors, which must survive JSON. */
const FOREVER = 8.64e15;

type ReadListings = (query: ShelfQuery) => Promise<Page<{ id: string }>>;

/** Instances are ranked by whether they have incidents, and then by age. So a range of time is two stretches of ranks. */
async function readStarted(read: ReadListings, query: InstanceQuery & ShelfQuery): Promise<Page<{ id: string }>> {
  const { startedFrom = -FOREVER, startedBefore = FOREVER, after = [], limit = PAGE } = query;
  const items: { id: string }[] = [];
  for (const stretch of [0, 1]) {
    const [first, until] = [
      [stretch, 1 - startedBefore],
      [stretch, 1 - startedFrom],
    ];
    const from = after.length > 0 && compare(after, first) > 0 ? after : first;
    if (compare(from, until) >= 0 || startedFrom >= startedBefore) continue;
    const page = await read({ ...query, after: from, until, limit: limit - items.length });
    if (items.length > 0 && items.length >= limit) return { items, next: page.items.length > 0 ? from : undefined };
    items.push(...page.items);
    if (page.next) return { items, next: page.next };
  }
  return { items };
}

async function readHeads(tx: Transaction, query: InstanceQuery, search: Search | undefined): Promise<Page<Head>> {
  const { status, attention, workflowId } = query;
  const { listings } = tx.tables;
  const shelves = [...(await workflowCounters(tx, workflowId))].flatMap(([id, row]) =>
    (status ? [status] : STATUSES)
      .filter((name) => countOf(row, name) > 0 && (!attention || countOf(row, attention) > 0))
      .map((name): Shelf => [attention ? attentionShelf(attention, name) : name, id, 'age']),
  );
  const read: ReadListings = (some) => (search ? search.listings(tx, some) : readShelves(listings, some));
  const shelved = { ...query, shelves, until: undefined };
  const hasRange = (query.startedFrom ?? query.startedBefore) !== undefined;
  const { items, next } = await (hasRange ? readStarted(read, shelved) : read(shelved));
  const heads = await tx.tables.heads.getMany(items.map(({ id }) => id));
  return { items: heads.filter((head) => head !== undefined), next };
}

/** No shelf tells versions apart, so this reads on down the list until the page is at least half full. */
async function readOnVersion(
  tx: Transaction,
  query: InstanceQuery,
  hash: string,
  search: Search | undefined,
): Promise<Page<Head>> {
  const workflowId = query.workflowId ?? (await tx.tables.definitions.get(hash))?.workflow.id;
  if (workflowId === undefined) return { items: [] };
  const limit = query.limit ?? PAGE;
  const items: Head[] = [];
  let { after } = query;
  do {
    const page = await readHeads(tx, { ...query, workflowId, after, limit: limit - items.length }, search);
    items.push(...page.items.filter(({ summary }) => summary.workflowHash === hash));
    after = page.next;
  } while (after && items.length < limit / 2);
  return { items, next: after };
}

/** `search` stands for the query's own, which has to be prepared before the transaction. */
export function readInstances(tx: Transaction, query: InstanceQuery, search: Search | undefined): Promise<Page<Head>> {
  return query.workflowHash ? readOnVersion(tx, query, query.workflowHash, search) : readHeads(tx, query, search);
}

export function instanceListApi(database: Database): Pick<InstancesApi, 'listInstances' | 'countInstances'> {
  const readList = listReader(database);
  return {
    async listInstances(query, languages) {
      const search = await searchFor(database, 'instances', query.search);
      const { items, next } = await readList((tx) => readInstances(tx, query, search));
      return { items: items.map(({ summary }) => inLanguage(summary, languages)), next };
    },

    async countInstances(workflowId) {
      const counters = await database.read((tx) => workflowCounters(tx, workflowId));
      const total = (status: string) => totalOf(counters.values(), status);
      return {
        waiting: total('waiting'),
        completed: total('completed'),
        failed: total('failed'),
        cancelled: total('cancelled'),
      };
    },
  };
}
