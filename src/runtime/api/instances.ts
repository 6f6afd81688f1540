import { describeJoins, listDeadlines } from '../../engine/queries.js';
import type { State } from '../../engine/state.js';
import type { InstanceQuery, InstancesApi } from '../../protocol/instances.js';
import type { Page } from '../../protocol/paging.js';
import { NEW_CUSTODY } from '../../snapshot/log.js';
import { lacksBytes } from '../store/attachments.js';
import { countOf, totalOf, workflowCounters } from '../store/counters.js';
import type { Database } from '../store/database.js';
import { findInstance } from '../store/heads.js';
import { readEntries } from '../store/history.js';
import { listReader } from '../store/list-reader.js';
import { attentionShelf, STATUSES } from '../store/listings.js';
import { deleteRecord } from '../store/records.js';
import type { Head } from '../store/schema.js';
import { readShelves, type Shelf } from '../store/shelves.js';
import type { Transaction } from '../store/transaction.js';
import { wordsOf } from '../store/words.js';

const HISTORY_PAGE = 500;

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

function isBetweenDevices({ custody, setAside }: Head, { activeBranches }: State): boolean {
  const ownFromTheStart = custody.role === 'home' && custody.epoch === NEW_CUSTODY.epoch;
  return !ownFromTheStart || custody.pending + setAside > 0 || activeBranches.some(({ out, task }) => out && task);
}

export function instancesApi(database: Database): InstancesApi {
  const readList = listReader(database);
  return {
    async listInstances(query) {
      const { items, next } = await readList((tx) => readHeads(tx, query));
      return { items: items.map(({ summary }) => summary), next };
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

    getInstance: (id) =>
      database.read(async (tx) => {
        const instance = await findInstance(tx, id);
        if (!instance) return undefined;
        const { head, graph, state } = instance;
        const [rows, unsettled, isIncomplete] = await Promise.all([
          tx.tables.tasks.getMany(
            state.activeBranches.filter(({ task }) => task).map((token) => [head.number, token.id]),
          ),
          tx.tables.unsettled.get(id),
          lacksBytes(tx, id),
        ]);
        return {
          ...head.summary,
          workflow: graph.workflow,
          state,
          joins: describeJoins(graph, state),
          deadlines: listDeadlines(graph, state),
          tasks: rows.flatMap((row) => row?.summary ?? []),
          unconfirmedEntries: unsettled?.unconfirmed ?? [],
          betweenDevices: isIncomplete || isBetweenDevices(head, state),
          fault: head.fault,
        };
      }),

    async listHistory(id, { after = [-1], limit = HISTORY_PAGE } = {}) {
      const entries = await database.read((tx) => readEntries(tx, id, Number(after[0]) + 1, limit + 1));
      const items = entries.slice(0, limit);
      const last = items.at(-1);
      return { items, next: last && entries.length > limit ? [last.seq] : undefined };
    },

    deleteInstance: (id) =>
      database.remove(async (tx) => {
        const head = await tx.tables.heads.get(id);
        if (head) await deleteRecord(tx, head);
      }),
  };
}
