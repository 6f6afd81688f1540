// The lists of tasks and their counts. They read rows alone, so they need neither the engine nor a workflow.
import type { Page } from '../../protocol/paging.js';
import type { InboxView, TaskQuery, TasksApi, TaskSummary } from '../../protocol/tasks.js';
import { inLanguage, type Wanted } from '../../workflow/texts/languages.js';
import { countOf, totalOf, workflowCounters } from '../store/counters.js';
import type { Database } from '../store/database.js';
import { hasDraft } from '../store/drafts.js';
import { listReader, searchFor } from '../store/list-reader.js';
import { isBarred, shelvesFor } from '../store/personal-shelves.js';
import { only } from '../store/ranges.js';
import type { TaskRow } from '../store/schema.js';
import { limitOf, readShelves, type Shelf } from '../store/shelves.js';
import type { CommonShelf } from '../store/task-rows.js';
import type { Transaction } from '../store/transaction.js';

const MANY_DRAFTS = 200;

const VIEWS: Record<InboxView, readonly CommonShelf[]> = {
  mine: ['anyone'],
  unassigned: ['anyone', 'offered'],
  open: ['anyone', 'offered', 'taken'],
  done: ['done'],
};

/** Only shelves that hold something: the counts say which. */
async function shelvesOf(tx: Transaction, query: TaskQuery): Promise<Shelf[]> {
  const { view, actor, workflowId } = query;
  const sort = view === 'done' ? 'age' : (query.sort ?? 'due');
  const [workflows, personal] = await Promise.all([
    workflowCounters(tx, workflowId),
    view === 'mine' ? shelvesFor(tx, actor) : [],
  ]);
  return [...workflows].flatMap(([id, row]) => {
    const common = VIEWS[view].filter((name) => countOf(row, name) > 0);
    const own = personal.filter((shelf) => countOf(shelf, id) > 0).map(({ key }) => key);
    return [...common, ...own].map((name): Shelf => [name, id, sort]);
  });
}

const summariesOf = ({ items, next }: Page<TaskRow>) => ({ items: items.map(({ summary }) => summary), next });

/** It does not heed the query's `search`. */
export async function readTasks(tx: Transaction, query: TaskQuery): Promise<Page<TaskSummary>> {
  return summariesOf(await readShelves(tx.tables.tasks, { ...query, shelves: await shelvesOf(tx, query) }));
}

/** Gives nothing unless the query has words to search for. */
async function searchTasks(database: Database, query: TaskQuery): Promise<Page<TaskSummary> | undefined> {
  const search = await searchFor(database, query.view === 'done' ? 'done' : 'open', query.search);
  if (!search) return undefined;
  return summariesOf(await search.tasks((tx) => shelvesOf(tx, query), query));
}

/** A stop is not written into each task's row, of which there may be thousands. Most pages need read no instance. */
async function stopsOf(tx: Transaction, tasks: readonly TaskSummary[], languages: Wanted | undefined) {
  const counters = await workflowCounters(tx);
  const mayBeStopped = tasks.filter(({ workflowId }) => countOf(counters.get(workflowId), 'stopped') > 0);
  const ids = [...new Set(mayBeStopped.map(({ instanceId }) => instanceId))];
  const heads = ids.length > 0 ? await tx.tables.heads.getMany(ids) : [];
  return new Map(heads.map((head) => [head?.id, head && inLanguage(head.summary, languages).stopped]));
}

/** Tells the tasks that may have a draft. Drafts are few, so their keys cost less than a request for each task. */
async function mayHaveDrafts({ tables }: Transaction): Promise<(task: TaskSummary) => boolean> {
  const keys = await tables.drafts.keys({ limit: MANY_DRAFTS });
  const visits = new Set(keys.map(([, visit]) => visit));
  return ({ visit }) => keys.length === MANY_DRAFTS || visits.has(visit);
}

export function inboxApi(database: Database): Pick<TasksApi, 'listTasks' | 'countInbox' | 'countFound'> {
  const readList = listReader(database);
  return {
    async listTasks(query, languages) {
      const found = await searchTasks(database, query);
      return readList(async (tx) => {
        const [{ items, next }, mayHaveDraft] = await Promise.all([found ?? readTasks(tx, query), mayHaveDrafts(tx)]);
        const { actor } = query;
        const stops = await stopsOf(tx, items, languages);
        const tasks = items.map(async (task) => ({
          ...inLanguage(task, languages),
          stopped: task.closed ? undefined : stops.get(task.instanceId),
          hasDraft: mayHaveDraft(task) && (await hasDraft(tx, task, actor)),
          barsActor: actor !== undefined && isBarred(task.barred, actor),
        }));
        return { items: await Promise.all(tasks), next };
      });
    },

    async countFound(query) {
      const search = await searchFor(database, 'open', query.search);
      if (!search) return undefined;
      return database.read(async (tx) => {
        const inView = (view: InboxView) => shelvesOf(tx, { ...query, view });
        const [count, mine, unassigned, open] = await Promise.all([
          search.counter(tx, limitOf(query)),
          inView('mine'),
          inView('unassigned'),
          inView('open'),
        ]);
        return { mine: count(mine), unassigned: count(unassigned), open: count(open) };
      });
    },

    countInbox: (actor, workflowId, languages) =>
      database.read(async (tx) => {
        const [all, personal, byLink] = await Promise.all([
          workflowCounters(tx),
          shelvesFor(tx, actor),
          tx.tables.linkTasks.count({ index: 'stage', ...only('waiting') }),
        ]);
        const ids = [...all.keys()].filter((id) => id === (workflowId ?? id));
        const rows = ids.flatMap((id) => all.get(id) ?? []);
        const total = (...names: readonly string[]) => totalOf(rows, ...names);
        return {
          views: {
            mine: total(...VIEWS.mine) + totalOf(personal, ...ids),
            unassigned: total(...VIEWS.unassigned),
            open: total(...VIEWS.open),
            done: total(...VIEWS.done),
          },
          attention: {
            incidents: total('incidents'),
            held: total('held'),
            setAside: total('setAside'),
            unsent: total('unsent'),
            unconfirmed: total('unconfirmed'),
            unannounced: total('unannounced'),
            stopped: total('stopped'),
            latePresses: total('latePresses'),
          },
          byLink,
          workflows: [...all]
            .map(([id, row]) => ({ id, name: inLanguage(row, languages).label ?? id }))
            .sort((a, b) => a.name.localeCompare(b.name)),
        };
      }),
  };
}
