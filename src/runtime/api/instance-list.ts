// The list of instances and its counts. They read rows alone, so they need neither the engine nor a workflow.
import type { InstanceQuery, InstancesApi } from '../../protocol/instances.js';
import type { Page } from '../../protocol/paging.js';
import { inLanguage } from '../../workflow/texts/languages.js';
import { countOf, totalOf, workflowCounters } from '../store/counters.js';
import type { Database } from '../store/database.js';
import { attentionShelf, STATUSES } from '../store/instance-shelves.js';
import { listReader } from '../store/list-reader.js';
import type { Head } from '../store/schema.js';
import { PAGE, readShelves, type Shelf } from '../store/shelves.js';
import type { Transaction } from '../store/transaction.js';
import { wordsOf } from '../store/words.js';

async function readHeads(tx: Transaction, query: InstanceQuery): Promise<Page<Head>> {
  const { status, attention, workflowId, search = '' } = query;
  const shelves = [...(await workflowCounters(tx, workflowId))].flatMap(([id, row]) =>
    (status ? [status] : STATUSES)
      .filter((name) => countOf(row, name) > 0 && (!attention || countOf(row, attention) > 0))
      .map((name): Shelf => [attention ? attentionShelf(attention, name) : name, id, 'age']),
  );
  const { items, next } = await readShelves(tx.tables.listings, { ...query, shelves, words: wordsOf(search) });
  const heads = await tx.tables.heads.getMany(items.map(({ id }) => id));
  return { items: heads.filter((head) => head !== undefined), next };
}

/** No shelf tells versions apart, so this reads on down the list until the page is at least half full. */
async function readOnVersion(tx: Transaction, query: InstanceQuery, hash: string): Promise<Page<Head>> {
  const workflowId = query.workflowId ?? (await tx.tables.definitions.get(hash))?.workflow.id;
  if (workflowId === undefined) return { items: [] };
  const limit = query.limit ?? PAGE;
  const items: Head[] = [];
  let { after } = query;
  do {
    const page = await readHeads(tx, { ...query, workflowId, after, limit: limit - items.length });
    items.push(...page.items.filter(({ summary }) => summary.workflowHash === hash));
    after = page.next;
  } while (after && items.length < limit / 2);
  return { items, next: after };
}

export function instanceListApi(database: Database): Pick<InstancesApi, 'listInstances' | 'countInstances'> {
  const readList = listReader(database);
  return {
    async listInstances(query, languages) {
      const hash = query.workflowHash;
      const { items, next } = await readList((tx) => (hash ? readOnVersion(tx, query, hash) : readHeads(tx, query)));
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
