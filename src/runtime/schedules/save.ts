// Making and changing schedules.
import * as v from 'valibot';
import { inputsFrom } from '../../engine/schedule/inputs.js';
import { type Plan, planSchema, type Revision, STATES } from '../../engine/schedule/revision.js';
import { nextSlot } from '../../engine/schedule/slots.js';
import { fact } from '../../messages/fact.js';
import type { Message } from '../../messages/message.js';
import type { Schedule, ScheduleChange } from '../../protocol/schedules.js';
import { checkAnswer } from '../../workflow/fields/check-answer.js';
import { labelOf } from '../../workflow/fields/field.js';
import { copyJson } from '../../workflow/json.js';
import { declaredFields } from '../../workflow/reading.js';
import { listAt } from '../lists/read.js';
import { publishEdition } from '../store/editions.js';
import { HostError } from '../store/failure.js';
import type { Transaction } from '../store/transaction.js';
import { currentGraph } from './start.js';
import {
  isTeams,
  mayChangeSchedules,
  officeFor,
  readSchedules,
  requireSchedule,
  startsHere,
  type StoredSchedule,
} from './stored.js';

const invalid = (message: Message) => new HostError('INVALID_COMMAND', message);

function readPlan(given: Plan | undefined): Plan {
  if (!given) throw invalid(fact('runtime.memberMissing', { member: 'plan' }));
  const { success, output: plan, issues } = v.safeParse(planSchema, copyJson(given), { abortEarly: true });
  if (!success) {
    const member = `plan.${v.getDotPath(issues[0]) ?? ''}`;
    const { input } = issues[0];
    const isZone = member === 'plan.timing.timeZone' && typeof input === 'string';
    throw invalid(isZone ? fact('schedule.badZone', { timeZone: input }) : fact('runtime.memberWrong', { member }));
  }
  const { from, until } = plan.timing;
  if (until !== undefined && until < from) throw invalid(fact('schedule.endsFirst'));
  if (plan.automatic && plan.for) throw invalid(fact('schedule.automaticFor'));
  return plan;
}

/** What keeps the plan's occurrences from being listed or started on this device, as things stand. */
async function problemOf(tx: Transaction, plan: Plan): Promise<Message | undefined> {
  const { workflowId, listId, name } = plan;
  const [graph, list] = await Promise.all([
    currentGraph(tx, workflowId),
    listId === undefined ? undefined : listAt(tx, listId),
  ]);
  if (!graph) return fact('runtime.workflowNotFound');
  if (listId !== undefined && !list) return fact('schedule.listMissing', { name });
  const [row] = list?.rows ?? [];
  const column = plan.for?.column;
  if (column !== undefined && !list?.content.columns.some((each) => each.name === column))
    return fact('schedule.noColumn', { column });
  if (!plan.automatic || (list && !row)) return undefined;
  const fields = declaredFields(graph.start.def);
  const [problem] = checkAnswer(fields, inputsFrom(fields, listId, row), { context: {}, branch: {} }).problems;
  const field = fields.find((each) => each.name === problem?.field);
  return problem && fact('schedule.needsInput', { field: field ? labelOf(field) : problem.field });
}

export async function describeSchedule(tx: Transaction, { id, revisions, latest }: StoredSchedule): Promise<Schedule> {
  const { plan, state, device } = latest;
  const elsewhere = officeFor(tx, plan.workflowId) === undefined ? 'other' : 'office';
  return {
    ...plan,
    id,
    state,
    nextAt: nextSlot(revisions, tx.device.now)?.opensAt,
    starter: plan.automatic && (startsHere(tx, plan.workflowId, device) ? 'here' : elsewhere),
    isTeams: isTeams(tx, plan.workflowId),
    problem: state === 'ended' ? undefined : await problemOf(tx, plan),
    changes: revisions.map(({ at, by, state: then }) => ({ at, by, state: then })),
  };
}

export async function saveSchedule(tx: Transaction, change: ScheduleChange): Promise<Schedule> {
  const { id: changeId, scheduleId = changeId, by } = change;
  const before =
    scheduleId === changeId ? (await readSchedules(tx, scheduleId))[0] : await requireSchedule(tx, scheduleId);
  if (before?.revisions.some((revision) => revision.changeId === changeId)) return describeSchedule(tx, before);

  const { latest } = before ?? {};
  const plan = change.plan || !latest ? readPlan(change.plan) : latest.plan;
  const { state = latest?.state ?? 'active' } = change;
  if (!STATES.includes(state)) throw invalid(fact('runtime.memberWrong', { member: 'state' }));
  if (latest && latest.plan.workflowId !== plan.workflowId) throw invalid(fact('schedule.otherWorkflow'));
  if (!mayChangeSchedules(tx, plan.workflowId)) throw new HostError('NOT_ALLOWED', fact('schedule.needsOperator'));
  const problem = change.plan && (await problemOf(tx, plan));
  if (problem) throw invalid(problem);

  const revision: Omit<Revision, 'at'> = {
    changeId,
    by: by?.name,
    state,
    plan,
    device: plan.automatic && ((!change.startHere && latest?.device) || tx.device.id),
    callsOff: change.callOff ? true : undefined,
  };
  await publishEdition(tx, {
    kind: 'schedule',
    id: scheduleId,
    name: plan.name,
    workflow: plan.workflowId,
    needs: plan.listId === undefined ? [] : [{ kind: 'list', id: plan.listId }],
    content: copyJson(revision),
  });
  return describeSchedule(tx, await requireSchedule(tx, scheduleId));
}
