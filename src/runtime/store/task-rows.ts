// The inbox: one row for each task, derived from its history entry and, while it is open, its token.
import { type HistoryEntry, isVisit, type Visit } from '../../engine/history.js';
import { itemOf } from '../../engine/scope-queries.js';
import type { State, Token } from '../../engine/state.js';
import type { InstanceSummary } from '../../protocol/instances.js';
import type { Closing, TaskSummary } from '../../protocol/tasks.js';
import type { Graph } from '../../workflow/graph/graph.js';
import { inEachLanguage } from '../../workflow/texts/dictionary.js';
import { Reading } from '../wording/reading.js';
import { barredFrom } from './barred.js';
import { workflowCounter } from './counters.js';
import { personalShelf } from './personal-shelves.js';
import type { Head, TaskRow } from './schema.js';
import type { EntryKey } from './search/block.js';
import { entryOf, noteEntry } from './search/changes.js';
import { searchedTextOf } from './search/task-text.js';
import type { Transaction } from './transaction.js';
import { storedWordsOf } from './words.js';

const USUAL_PRIORITY = 50;
const NEVER = Number.MAX_SAFE_INTEGER;
const ANNOUNCED = 10;

/** Every task stands on one of these, and an open one may stand on a personal shelf too. */
export type CommonShelf = 'anyone' | 'offered' | 'taken' | 'done';

function commonShelf({ closed, assignee, audience, barred }: TaskSummary): CommonShelf {
  if (closed) return 'done';
  if (assignee !== undefined) return 'taken';
  return audience || barred ? 'offered' : 'anyone';
}

/** An instance keeps the action types that it started with, so that every device lists the same tasks for it. */
export function outwardOf(tx: Transaction, state: State): ReadonlySet<string> {
  return state.outward ? new Set(state.outward) : tx.device.outward;
}

/** Whether people do the step: a human task, or an action that this app cannot run or could not when it opened. */
function isForPeople(graph: Graph, { nodeId, by, outcome, item }: Visit, outward: ReadonlySet<string>): boolean {
  const { def, forEach } = graph.nodes.get(nodeId) ?? {};
  // A for-each step has a visit for the whole too, which nobody answers.
  if (forEach && item?.value === undefined) return false;
  if (def?.type !== 'action') return def?.type === 'human-task';
  const type = def.config?.actionType ?? '';
  const answeredByPerson = by !== undefined && outcome === undefined;
  return type !== 'set' && type !== 'signal' && (answeredByPerson || !outward.has(type));
}

function closingOf(visit: Visit): Closing | undefined {
  const { completedOn, answeredOn, outcome, by, onBehalfOf, reason, commandId } = visit;
  if (completedOn === undefined) return undefined;
  const answeredAt = answeredOn === undefined ? undefined : Date.parse(answeredOn);
  return { outcome: outcome ?? 'answered', at: Date.parse(completedOn), answeredAt, by, onBehalfOf, reason, commandId };
}

function listOf(state: State, token: Token): TaskSummary['item'] {
  const item = itemOf(state, token);
  return item && { visit: item.visit, index: item.index };
}

interface TaskCircumstances {
  readonly state: State;
  /** The action types that the instance runs by itself. */
  readonly outward: ReadonlySet<string>;
  /** The entry has a row already, and so stays a task when it closes. */
  readonly listed: boolean;
  /** The row is wanted only to be taken out of the counts. A step has taken that state's index, so its item is left out. */
  readonly isPast?: boolean;
}

/** Undefined if the entry is no task, or none yet. */
export function summariseTask(
  graph: Graph,
  instance: InstanceSummary,
  entry: HistoryEntry,
  token: Token | undefined,
  unconfirmed: boolean,
  { state, outward, listed, isPast }: TaskCircumstances,
): TaskSummary | undefined {
  const task = token?.task;
  if (!isVisit(entry) || !(task || listed || isForPeople(graph, entry, outward))) return undefined;
  const closed = task ? undefined : closingOf(entry);
  const inEach = inEachLanguage(graph.workflow, (_, tag) => {
    const reading = new Reading(graph.workflow, tag);
    const { title: instanceTitle = instance.title, workflowName = instance.workflowName } =
      instance.translated?.[tag] ?? {};
    const why = closed?.reason && { closed: { ...closed, reason: reading.message(closed.reason) } };
    return { title: reading.title(entry), workflowName, instanceTitle, ...why };
  });
  const common = {
    ...inEach,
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
    ...(instance.team && { team: instance.team }),
  };
  if (task) {
    const { assignee, audience, priority, due, reminded, held } = task;
    const barred = barredFrom(graph, state, token);
    const item = entry.item && !isPast && listOf(state, token);
    return { ...common, assignee, audience, barred, priority, due, reminded, held, ...(item && { item }) };
  }
  return closed && { ...common, closed };
}

export function rowOf(summary: TaskSummary, number: number, seq: number): TaskRow {
  const { workflowId, closed } = summary;
  if (closed) return { summary, seq, order: [['done', workflowId, 'age', -closed.at, number, -seq]] };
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
  return { summary, seq, order };
}

/** Lets searches find the task as its row now is. */
export function noteTask(tx: Transaction, key: EntryKey, row: TaskRow): void {
  const words = storedWordsOf(searchedTextOf(row.summary));
  noteEntry(tx, 'tasks', key, entryOf(row.summary.closed ? 'done' : 'open', row, words));
}

export function countTask(tx: Transaction, summary: TaskSummary, delta: 1 | -1): void {
  const personal = personalShelf(summary);
  tx.counters.add(workflowCounter(summary.workflowId), commonShelf(summary), delta);
  if (personal !== undefined) tx.counters.add(personal, summary.workflowId, delta);
}

/** Replaces a task's row, its entry for searches, and its part in the counts. */
export function updateTaskRow(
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
    const row = rowOf(after, number, seq);
    tx.send(tasks.put(row, [number, after.visit]));
    noteTask(tx, [number, after.visit], row);
    if (!before && !after.closed && tx.news.opened.length < ANNOUNCED) tx.news.opened.push(after);
  } else if (before) {
    tx.send(tasks.delete([number, before.visit]));
    noteEntry(tx, 'tasks', [number, before.visit]);
  }
}

/** Takes a task of an instance that is being deleted out of the counts and the searches. */
export function forgetTask(tx: Transaction, { number }: Head, summary: TaskSummary): void {
  countTask(tx, summary, -1);
  noteEntry(tx, 'tasks', [number, summary.visit]);
}
