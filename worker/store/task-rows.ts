// The inbox: one row for each task, derived from its history entry and, while it is open, its token.
import { foldName } from '../../src/engine/audience.js';
import type { Actor } from '../../src/engine/command.js';
import { type HistoryEntry, isVisit, type Visit } from '../../src/engine/history.js';
import type { Task } from '../../src/engine/state.js';
import type { InstanceSummary } from '../../src/protocol/instances.js';
import type { Closing, TaskSummary } from '../../src/protocol/tasks.js';
import type { Graph } from '../../src/workflow/graph/graph.js';
import { OUTWARD } from '../actions/registry.js';
import { workflowCounter } from './counters.js';
import { wordsIn } from './look-up.js';
import type { CounterRow, Head, TaskRow } from './schema.js';
import type { Transaction } from './transaction.js';
import { wordsOf } from './words.js';

const ASSIGNED = 'assigned:';
const OFFERED = 'offered:';
const USUAL_PRIORITY = 50;
const NEVER = Number.MAX_SAFE_INTEGER;
const ANNOUNCED = 10;

type Holding = Pick<Task, 'assignee' | 'audience'>;

/** Every task stands on one of these, and an open one may stand on a personal shelf too. */
export type CommonShelf = 'anyone' | 'offered' | 'taken' | 'done';

function commonShelf({ closed, assignee, audience }: TaskSummary): CommonShelf {
  if (closed) return 'done';
  if (assignee !== undefined) return 'taken';
  return audience ? 'offered' : 'anyone';
}

/** Its assignee's shelf, or the one for its very audience: so no task is twice in a person's list. */
export function personalShelf({ assignee, audience }: Holding): string | undefined {
  if (assignee !== undefined) return ASSIGNED + foldName(assignee);
  if (!audience) return undefined;
  return OFFERED + JSON.stringify([foldName(audience.person ?? ''), ...(audience.groups ?? []).map(foldName).sort()]);
}

/** A person's own shelves. Each counts its tasks by workflow id. */
export async function shelvesFor(tx: Transaction, actor: Actor | undefined): Promise<CounterRow[]> {
  if (!actor) return [];
  const { counters } = tx.tables;
  const name = foldName(actor.name);
  const groups = new Set(actor.groups?.map(foldName));
  const [assigned, offers] = await Promise.all([
    counters.get(ASSIGNED + name),
    counters.where(':id').startsWith(OFFERED).toArray(),
  ]);
  const offered = offers.filter(({ key }) => {
    const [person, ...others] = JSON.parse(key.slice(OFFERED.length)) as string[];
    return (name !== '' && person === name) || others.some((group) => groups.has(group));
  });
  return assigned ? [assigned, ...offered] : offered;
}

/** Done tasks keep their words apart, so that their number never slows a search among open ones. */
export function taskWords(text: string, done: boolean): string[] {
  return wordsOf(text).map((word) => (done ? `-${word}` : word));
}

/** Whether people do the step: a human task, or an action that this app cannot run. */
function isForPeople(graph: Graph, nodeId: string): boolean {
  const def = graph.nodes.get(nodeId)?.def;
  if (def?.type !== 'action') return def?.type === 'human-task';
  const type = def.config?.actionType ?? '';
  return type !== 'set' && !OUTWARD.has(type);
}

function closingOf({ completedOn, outcome, by, onBehalfOf, reason, commandId }: Visit): Closing | undefined {
  if (completedOn === undefined) return undefined;
  return { outcome: outcome ?? 'answered', at: Date.parse(completedOn), by, onBehalfOf, reason, commandId };
}

/** Undefined if the entry is no task, or none yet. */
export function summariseTask(
  graph: Graph,
  instance: InstanceSummary,
  entry: HistoryEntry,
  task: Task | undefined,
  unconfirmed: boolean,
): TaskSummary | undefined {
  if (!isVisit(entry) || !(task || isForPeople(graph, entry.nodeId))) return undefined;
  const common = {
    instanceId: instance.id,
    visit: entry.id,
    title: entry.title ?? entry.nodeName,
    nodeId: entry.nodeId,
    workflowId: instance.workflowId,
    workflowName: instance.workflowName,
    instanceTitle: instance.title,
    openedAt: Date.parse(entry.enteredOn),
    unconfirmed,
    home: instance.home,
  };
  if (task) {
    const { assignee, audience, priority, due, reminded, held } = task;
    return { ...common, assignee, audience, priority, due, reminded, held };
  }
  const closed = closingOf(entry);
  return closed && { ...common, closed };
}

function rowOf(summary: TaskSummary, number: number, seq: number): TaskRow {
  const { workflowId, closed, title, instanceTitle } = summary;
  const person = closed?.by ?? summary.assignee ?? '';
  const words = wordsIn(workflowId, taskWords(`${title} ${instanceTitle} ${person}`, closed !== undefined));
  if (closed) return { summary, seq, words, order: [['done', workflowId, 'age', -closed.at, number, -seq]] };
  const age = [summary.openedAt, number, seq];
  const due = summary.due ?? NEVER;
  const priority = -(summary.priority ?? USUAL_PRIORITY);
  const order = [commonShelf(summary), personalShelf(summary)].flatMap((shelf): TaskRow['order'] =>
    shelf === undefined
      ? []
      : [
          [shelf, workflowId, 'due', due, priority, ...age],
          [shelf, workflowId, 'priority', priority, due, ...age],
          [shelf, workflowId, 'age', ...age],
        ],
  );
  return { summary, seq, words, order };
}

export function countTask(tx: Transaction, summary: TaskSummary, delta: 1 | -1): void {
  const personal = personalShelf(summary);
  tx.counters.add(workflowCounter(summary.workflowId), commonShelf(summary), delta);
  if (personal !== undefined) tx.counters.add(personal, summary.workflowId, delta);
}

/** Replaces a task's row, and its part in the counts. */
export function fileTask(
  tx: Transaction,
  { number }: Head,
  seq: number,
  before?: TaskSummary,
  after?: TaskSummary,
): void {
  const { tasks } = tx.tables;
  if (before) countTask(tx, before, -1);
  if (after) {
    countTask(tx, after, 1);
    tx.send(tasks.put(rowOf(after, number, seq), [number, after.visit]));
    if (!before && !after.closed && tx.news.opened.length < ANNOUNCED) tx.news.opened.push(after);
  } else if (before) {
    tx.send(tasks.delete([number, before.visit]));
  }
}
