// Gathers a summary's figures in many short calls, so that the worker is free for answers in between.
import { foldName } from '../../engine/audience.js';
import type { Message } from '../../messages/message.js';
import type { Api } from '../../protocol/api.js';
import type { ScheduleDate } from '../../protocol/schedules.js';
import { itemsOf } from '../../workflow/fields/checklist.js';
import { labelOf } from '../../workflow/fields/field.js';
import { declaredFields } from '../../workflow/reading.js';
import { stepsOf } from '../../workflow/subflows.js';
import { eachItem } from '../bridge/pages.js';
import { startedIn } from '../instances/range.js';
import { shownWorkflow } from '../instances/shown-workflow.js';
import { cut, type Dates, periodsOf } from './periods.js';
import { type ItemCount, Tally } from './tally.js';

const PAGE = 100;
const DAYS_AT_ONCE = 7;

export interface FailingItem extends Pick<ItemCount, 'failed' | 'checked'> {
  readonly label: string;
}

export interface Overdue {
  /** The person or, for tasks that nobody has taken, all who may. None for tasks that are for anyone. */
  readonly names: readonly string[];
  count: number;
  /** When the oldest was due. */
  readonly since: number;
}

export interface Summary {
  readonly range: Dates;
  readonly madeAt: number;
  readonly periods: readonly Dates[];
  readonly tally: Tally;
  readonly scheduled: readonly ScheduleDate[];
  readonly problems: readonly Message[];
  /** Most failures first. */
  readonly failing: readonly FailingItem[];
  /** Most tasks first. */
  readonly overdue: readonly Overdue[];
}

export interface SummaryQuery extends Dates {
  readonly workflowId: string;
}

async function readScheduled(engine: Api, { workflowId, ...range }: SummaryQuery, signal: AbortSignal) {
  const scheduled: ScheduleDate[] = [];
  const problems: Message[] = [];
  if ((await engine.listSchedules(workflowId)).length === 0) return { scheduled, problems };
  for (const part of cut(range, (day) => day + DAYS_AT_ONCE)) {
    signal.throwIfAborted();
    const found = await engine.listOccurrences({ workflowId, ...part, limit: 0 });
    scheduled.push(...found.dates);
    problems.push(...found.problems);
  }
  return { scheduled, problems };
}

/** Tasks that are older than the range count too: they are the ones that most need to be seen. */
async function readOverdue(engine: Api, query: SummaryQuery, now: number, signal: AbortSignal): Promise<Overdue[]> {
  const { workflowId } = query;
  const { startedBefore = Infinity } = startedIn(query);
  const people = new Map<string, Overdue>();
  const tasks = eachItem((after) => engine.listTasks({ view: 'open', sort: 'due', workflowId, after, limit: PAGE }));
  for await (const { due, openedAt, assignee, audience } of tasks) {
    signal.throwIfAborted();
    if (due === undefined || due > now) break;
    if (openedAt >= startedBefore) continue;
    const names = assignee === undefined ? [audience?.person ?? [], audience?.groups ?? []].flat() : [assignee];
    const key = JSON.stringify(names.map(foldName));
    const overdue = people.get(key) ?? { names, count: 0, since: due };
    overdue.count++;
    people.set(key, overdue);
  }
  return [...people.values()].sort((a, b) => b.count - a.count);
}

/** Where failures are in several checklists, an item is named with its own. */
async function nameFailing(engine: Api, items: Iterable<ItemCount>): Promise<FailingItem[]> {
  const failing = [...items].filter(({ failed }) => failed > 0);
  const hasSeveral = Map.groupBy(failing, ({ nodeId, checklist }) => `${nodeId} ${checklist}`).size > 1;
  const named: FailingItem[] = [];
  for (const [hash, own] of Map.groupBy(failing, ({ workflowHash }) => workflowHash)) {
    const definition = await engine.getDefinition(hash);
    const steps = definition && stepsOf(shownWorkflow(definition.workflow));
    for (const { nodeId, checklist, item, failed, checked } of own) {
      const node = steps?.get(nodeId)?.def;
      const field = node && declaredFields(node).find(({ name }) => name === checklist);
      const label = (field && itemsOf(field).find((each) => each.item === item)?.label) ?? item;
      named.push({ label: field && hasSeveral ? `${labelOf(field)}: ${label}` : label, failed, checked });
    }
  }
  return named.sort((a, b) => b.failed - a.failed || a.checked - b.checked);
}

export async function readSummary(
  engine: Api,
  query: SummaryQuery,
  signal: AbortSignal,
  onProgress?: (instances: number) => void,
): Promise<Summary> {
  const { workflowId, ...range } = query;
  const madeAt = Date.now();
  const periods = periodsOf(range);
  const tally = new Tally(periods);
  const results = eachItem((after) => {
    signal.throwIfAborted();
    onProgress?.(tally.instances.size);
    return engine.listResults({ workflowId, ...startedIn(range), after, limit: PAGE });
  });
  for await (const instance of results) tally.add(instance);
  return {
    range,
    madeAt,
    periods,
    tally,
    ...(await readScheduled(engine, query, signal)),
    failing: await nameFailing(engine, tally.items.values()),
    overdue: await readOverdue(engine, query, madeAt, signal),
  };
}
