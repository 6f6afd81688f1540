import { whyNotAllowed } from '../../engine/audience.js';
import type { Actor } from '../../engine/command.js';
import { isVisit, type Visit } from '../../engine/history.js';
import { deadlineOf, fieldsOf, scopeOf } from '../../engine/queries.js';
import { getOwn, type JsonObject } from '../../expression/json.js';
import type { TaskDetail, TaskRef, TasksApi } from '../../protocol/tasks.js';
import { type Field, keyOf } from '../../workflow/fields/field.js';
import { Labels } from '../../workflow/labels.js';
import { sealsBallots } from '../../workflow/reading.js';
import { inLanguage, type Wanted } from '../../workflow/texts/languages.js';
import type { Database } from '../store/database.js';
import { unlessDamaged } from '../store/failure.js';
import { findInstance } from '../store/heads.js';
import { entryIn, readBlocks } from '../store/history.js';
import { listReader } from '../store/list-reader.js';
import type { Transaction } from '../store/transaction.js';
import { graphOfEntry } from '../store/workflows.js';
import { translateTask } from '../wording/details.js';
import { Reading } from '../wording/reading.js';
import { buttonsOf, stopsOf } from './buttons.js';
import { formScope } from './form-scope.js';
import { readTasks } from './inbox.js';

/** How far down a list the next task is looked for. */
const CANDIDATES = 20;

/** The history keeps an answer by context key; a form takes it by field name. */
function answerOf({ output, outcome }: Visit, fields: readonly Field[]): JsonObject | undefined {
  if (!output || (outcome !== undefined && outcome !== 'skipped')) return undefined;
  const given = fields.flatMap((field) => {
    const value = getOwn(output, keyOf(field));
    return value === undefined ? [] : [[field.name, value] as const];
  });
  return Object.fromEntries(given);
}

export async function readTask(
  tx: Transaction,
  { instanceId, visit }: TaskRef,
  actor?: Actor,
  languages?: Wanted,
): Promise<TaskDetail | undefined> {
  const instance = await findInstance(tx, instanceId);
  const row = instance && (await tx.tables.tasks.get([instance.head.number, visit]));
  if (!row) return undefined;
  const { head, graph, state } = instance;
  // An answer will add to the end of the history, and need not read it then.
  const entry = entryIn(
    await readBlocks(tx, instance, row.summary.closed ? [row.seq] : [row.seq, state.entries]),
    row.seq,
  );
  if (!entry || !isVisit(entry)) return undefined;
  const token = state.activeBranches.find(({ id, task }) => id === visit && task);
  const [asked, stops] = await Promise.all([graphOfEntry(tx, instance, entry), stopsOf(tx, instance)]);
  const def = asked.nodes.get(entry.nodeId)?.def;
  const fields = fieldsOf(asked, entry.nodeId);
  const task: TaskDetail = {
    ...row.summary,
    body:
      entry.safeBody ?? entry.body ?? (def?.type === 'human-task' ? (def.config?.description ?? undefined) : undefined),
    holes: entry.holes,
    inputs: entry.input ?? {},
    inputFields: entry.input ? new Labels(asked.workflow).inputsOf(entry.nodeId) : [],
    fields,
    scope: formScope(fields, token ? scopeOf(state, token) : { context: state.context, branch: {} }),
    actionType: def?.type === 'action' ? (def.config?.actionType ?? undefined) : undefined,
    seen: token?.task?.seen,
    refusal: token && whyNotAllowed(graph, state, token, actor),
    deadline: token && deadlineOf(graph, state, token),
    setAside: head.setAside,
    lastNewsAt: head.summary.lastNewsAt,
    keeper: head.summary.home || head.custody.moving ? undefined : head.custody.keeper,
    stopped: token && head.summary.stopped,
    buttons: token ? buttonsOf(instance, { by: actor, around: visit }) : [],
    stops,
    sealed: sealsBallots(def) && (state.containers ?? []).some(({ seq }) => seq === entry.within),
    answer: token ? undefined : answerOf(entry, fields),
  };
  const reading = Reading.of(asked.workflow, languages);
  return reading ? translateTask(task, entry, reading) : inLanguage(task);
}

/** The first of an instance's open tasks that the person can take up now and that `accepts`. */
async function firstFor(
  tx: Transaction,
  instanceId: string,
  actor: Actor | undefined,
  accepts: (visit: string) => boolean,
) {
  const instance = await findInstance(tx, instanceId);
  const token = instance?.state.activeBranches.find((candidate) => {
    const { id, task } = candidate;
    if (!task || task.held !== undefined || !accepts(id)) return false;
    return !whyNotAllowed(instance.graph, instance.state, candidate, actor);
  });
  return instance && token && (await tx.tables.tasks.get([instance.head.number, token.id]))?.summary;
}

export function tasksApi(database: Database): Pick<TasksApi, 'getTask' | 'nextTask'> {
  const readNext = listReader(database);
  return {
    getTask: (task, actor, languages) => database.read((tx) => readTask(tx, task, actor, languages)),

    nextTask: (after, actor, languages) =>
      readNext(async (tx) => {
        const sibling = await firstFor(tx, after.instanceId, actor, (visit) => visit !== after.visit);
        if (sibling) return inLanguage(sibling, languages);
        for (const { instanceId, visit } of (await readTasks(tx, { view: 'mine', actor, limit: CANDIDATES })).items) {
          if (visit === after.visit) continue;
          const task = await unlessDamaged(firstFor(tx, instanceId, actor, (id) => id === visit));
          if (task) return inLanguage(task, languages);
        }
        return undefined;
      }),
  };
}
