import type { Actor } from '../../engine/command.js';
import type { HistoryEntry } from '../../engine/history.js';
import { describeJoins, listDeadlines } from '../../engine/queries.js';
import { itemOf } from '../../engine/scope-queries.js';
import type { State, Token } from '../../engine/state.js';
import { fact } from '../../messages/fact.js';
import type { InstanceDetail, InstancesApi } from '../../protocol/instances.js';
import type { TaskSummary } from '../../protocol/tasks.js';
import { NEW_CUSTODY } from '../../snapshot/log.js';
import { rosterFor } from '../../snapshot/roster.js';
import { inLanguage, type Wanted } from '../../workflow/texts/languages.js';
import { lacksBytes } from '../store/attachments.js';
import type { Database } from '../store/database.js';
import { unconfirmedEntries } from '../store/copies.js';
import { HostError } from '../store/failure.js';
import { findInstance, type LoadedInstance } from '../store/heads.js';
import { readEntries } from '../store/history.js';
import { compareKeys } from '../store/keys.js';
import { deleteRecord } from '../store/records.js';
import type { Head } from '../store/schema.js';
import type { Transaction } from '../store/transaction.js';
import { graphOfEntry, loadEarlierGraphs } from '../store/workflows.js';
import { translateInstance } from '../wording/details.js';
import { Reading } from '../wording/reading.js';
import { buttonsOf, latePressesOf, stopsOf } from './buttons.js';

const HISTORY_PAGE = 500;
const ITEMS_PAGE = 50;

function isBetweenDevices({ custody, setAside }: Head, { activeBranches }: State): boolean {
  const ownFromTheStart = custody.role === 'home' && custody.epoch === NEW_CUSTODY.epoch;
  return !ownFromTheStart || custody.pending + setAside > 0 || activeBranches.some(({ out, task }) => out && task);
}

async function tasksOf(tx: Transaction, { number, summary }: Head, tokens: readonly Token[]): Promise<TaskSummary[]> {
  const rows = await tx.tables.tasks.getMany(tokens.map(({ id }) => [number, id]));
  return rows.flatMap((row) => (row ? { ...row.summary, stopped: summary.stopped } : []));
}

/** The tokens of the open tasks, with only the first few of each for-each step. */
function firstTasks(state: State): Token[] {
  const counts = new Map<string, number>();
  return state.activeBranches.filter((token) => {
    const list = token.task && itemOf(state, token)?.visit;
    if (list === undefined) return token.task !== undefined;
    const count = (counts.get(list) ?? 0) + 1;
    counts.set(list, count);
    return count <= ITEMS_PAGE;
  });
}

/** The workflow's current version, if a running instance is on an earlier one. */
async function newerVersionOf({ tables }: Transaction, { graph, state }: LoadedInstance): Promise<string | undefined> {
  const row = state.status === 'waiting' ? await tables.workflows.get(state.workflowId) : undefined;
  return row && (row.version ?? 1) > (graph.workflow.version ?? 1) ? row.hash : undefined;
}

async function describeInstance(tx: Transaction, instance: LoadedInstance, actor?: Actor): Promise<InstanceDetail> {
  const { head, graph, state } = instance;
  const [tasks, isIncomplete, earlier, newerVersion, stops, latePresses] = await Promise.all([
    tasksOf(tx, head, firstTasks(state)),
    lacksBytes(tx, head.id),
    loadEarlierGraphs(tx, state),
    newerVersionOf(tx, instance),
    stopsOf(tx, instance),
    latePressesOf(tx, instance),
  ]);
  return {
    ...head.summary,
    workflow: graph.workflow,
    earlierVersions: earlier.map(({ hash, workflow }) => ({ hash, workflow })),
    newerVersion,
    buttons: buttonsOf(instance, { by: actor }),
    stops,
    latePresses,
    state,
    joins: describeJoins(graph, state),
    deadlines: listDeadlines(graph, state),
    tasks,
    unconfirmedEntries: unconfirmedEntries(instance),
    betweenDevices: isIncomplete || isBetweenDevices(head, state),
    fault: head.fault,
  };
}

/** Each entry is translated by the version that wrote it. */
async function readEntriesIn(tx: Transaction, id: string, from: number, limit: number, languages: Wanted | undefined) {
  const [entries, head] = await Promise.all([readEntries(tx, id, from, limit), languages && tx.tables.heads.get(id)]);
  const instance = head?.summary.translated && (await findInstance(tx, id));
  if (!instance) return entries;
  const translate = async (entry: HistoryEntry) => {
    const { workflow } = await graphOfEntry(tx, instance, entry);
    return Reading.of(workflow, languages)?.entry(entry, (tag) => new Reading(workflow, tag)) ?? entry;
  };
  return Promise.all(entries.map(translate));
}

export function instancesApi(database: Database): Omit<InstancesApi, 'listInstances' | 'countInstances'> {
  return {
    getInstance: (id, actor, languages) =>
      database.read(async (tx) => {
        const instance = await findInstance(tx, id);
        return instance && translateInstance(await describeInstance(tx, instance, actor), languages);
      }),

    listItems: (id, visit, { after = [-1, -1], limit = ITEMS_PAGE } = {}, languages) =>
      database.read(async (tx) => {
        const instance = await findInstance(tx, id);
        if (!instance) return { items: [] };
        const { head, state } = instance;
        const ranked = state.activeBranches.flatMap((token) => {
          const item = token.task && itemOf(state, token);
          const rank = [item?.index ?? 0, token.seq];
          return item?.visit === visit && compareKeys(rank, after) > 0 ? { token, rank } : [];
        });
        const page = ranked.sort((a, b) => compareKeys(a.rank, b.rank)).slice(0, limit);
        const tokens = page.map(({ token }) => token);
        const items = (await tasksOf(tx, head, tokens)).map((task) => inLanguage(task, languages));
        return { items, next: ranked.length > limit ? page.at(-1)?.rank : undefined };
      }),

    async listHistory(id, { after = [-1], limit = HISTORY_PAGE } = {}, languages) {
      const entries = await database.read((tx) => readEntriesIn(tx, id, Number(after[0]) + 1, limit + 1, languages));
      const items = entries.slice(0, limit);
      const last = items.at(-1);
      return { items, next: last && entries.length > limit ? [last.seq] : undefined };
    },

    deleteInstance: (id) =>
      database.remove(async (tx) => {
        const head = await tx.tables.heads.get(id);
        if (!head) return;
        const isOpen = async () => head.summary.status === 'waiting' || (await tx.tables.team.has(['owed', id]));
        if (rosterFor(tx.device, head.custody) && (await isOpen()))
          throw new HostError('NOT_ALLOWED', fact('team.noDeleting'));
        await deleteRecord(tx, head);
      }),
  };
}
