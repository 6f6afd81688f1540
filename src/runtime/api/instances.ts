import { describeJoins, listDeadlines } from '../../engine/queries.js';
import type { State } from '../../engine/state.js';
import type { InstancesApi } from '../../protocol/instances.js';
import { NEW_CUSTODY } from '../../snapshot/log.js';
import { lacksBytes } from '../store/attachments.js';
import type { Database } from '../store/database.js';
import { findInstance } from '../store/heads.js';
import { readEntries } from '../store/history.js';
import { deleteRecord } from '../store/records.js';
import type { Head } from '../store/schema.js';

const HISTORY_PAGE = 500;

function isBetweenDevices({ custody, setAside }: Head, { activeBranches }: State): boolean {
  const ownFromTheStart = custody.role === 'home' && custody.epoch === NEW_CUSTODY.epoch;
  return !ownFromTheStart || custody.pending + setAside > 0 || activeBranches.some(({ out, task }) => out && task);
}

export function instancesApi(database: Database): Omit<InstancesApi, 'listInstances' | 'countInstances'> {
  return {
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
          earlierVersions: [],
          newerVersion: undefined,
          buttons: [],
          stops: [],
          latePresses: [],
          state,
          joins: describeJoins(graph, state),
          deadlines: listDeadlines(graph, state),
          tasks: rows.flatMap((row) => row?.summary ?? []),
          unconfirmedEntries: unsettled?.unconfirmed ?? [],
          betweenDevices: isIncomplete || isBetweenDevices(head, state),
          fault: head.fault,
        };
      }),

    listItems: () => Promise.reject(new Error('PENDING(runtime)')),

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
