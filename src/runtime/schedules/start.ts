// An occurrence becomes an instance.
import { goesBy } from '../../engine/audience.js';
import { dayOf, isDate } from '../../engine/schedule/days.js';
import { formNameOf, inputsFrom } from '../../engine/schedule/inputs.js';
import { slotsOf } from '../../engine/schedule/slots.js';
import { fact } from '../../messages/fact.js';
import type { OccurrenceDetail, OccurrenceRef, StartOccurrenceRequest } from '../../protocol/schedules.js';
import type { ListRow } from '../../workflow/fields/list-row.js';
import type { Graph } from '../../workflow/graph/graph.js';
import { hashJson } from '../../workflow/json.js';
import { declaredFields } from '../../workflow/reading.js';
import type { Wanted } from '../../workflow/texts/languages.js';
import { startInstance } from '../api/commands.js';
import type { CommandResult } from '../host/give.js';
import { HostError, workflowNotFound } from '../store/failure.js';
import type { Transaction } from '../store/transaction.js';
import { loadGraph } from '../store/workflows.js';
import { describeOccurrence, readSlotRows, type SlotRows } from './occurrences.js';
import { readSchedules } from './stored.js';

export async function currentGraph(tx: Transaction, workflowId: string): Promise<Graph | undefined> {
  const workflow = await tx.tables.workflows.get(workflowId);
  return workflow && loadGraph(tx, workflow.hash);
}

async function find(tx: Transaction, { scheduleId, date, row: key }: OccurrenceRef) {
  const [schedule] = typeof scheduleId === 'string' && isDate(date) ? await readSchedules(tx, scheduleId) : [];
  const [slot] = schedule ? slotsOf(schedule.revisions, dayOf(date), dayOf(date)) : [];
  const slotRows = schedule && slot && (await readSlotRows(tx, schedule, slot));
  const at = slotRows?.rows.findIndex((row) => row?.key === key) ?? -1;
  return slotRows && at >= 0 ? { slotRows, row: slotRows.rows[at] } : undefined;
}

export async function getOccurrence(tx: Transaction, ref: OccurrenceRef): Promise<OccurrenceDetail | undefined> {
  const found = await find(tx, ref);
  if (!found) return undefined;
  const { workflowId, listId } = found.slotRows.slot.plan;
  const graph = await currentGraph(tx, workflowId);
  const inputs = inputsFrom(graph ? declaredFields(graph.start.def) : [], listId, found.row);
  return { ...(await describeOccurrence(tx, found.slotRows, found.row)), inputs };
}

async function prepare(tx: Transaction, { schedule, slot }: SlotRows, row: ListRow | undefined) {
  const graph = await currentGraph(tx, slot.plan.workflowId);
  if (!graph) throw workflowNotFound();
  const inputs = inputsFrom(declaredFields(graph.start.def), slot.plan.listId, row);
  const occurrence = { scheduleId: schedule.id, date: slot.date, row: row?.key, label: row?.label };
  return { workflowHash: graph.hash, inputs, occurrence, form: formNameOf(occurrence) };
}

/** A start that is no later than this after its time is dated at that time. */
const ON_TIME = 5 * 60_000;

/**
 * The id is a hash of all that the command holds. So two copies of an office that run by mistake start the very same
 * instance, which merges, and whose actions have the same keys.
 */
export async function startUnattended(
  tx: Transaction,
  slotRows: SlotRows,
  row: ListRow | undefined,
): Promise<CommandResult> {
  const { workflowHash, inputs, occurrence, form } = await prepare(tx, slotRows, row);
  const { now, id: device } = tx.device;
  const { rowsAt } = slotRows.slot;
  const at = now - rowsAt < ON_TIME ? Math.min(rowsAt, now) : now;
  const id = hashJson([device, at, workflowHash, form, inputs]).slice(0, 32);
  return startInstance(tx, { id, workflowHash, inputs }, { occurrence, form, at });
}

export async function startOccurrence(
  tx: Transaction,
  request: StartOccurrenceRequest,
  languages?: Wanted,
): Promise<CommandResult> {
  const [repeated, found] = await Promise.all([tx.tables.heads.get(request.id), find(tx, request)]);
  if (repeated) return { head: repeated };
  if (!found) throw new HostError('NOT_FOUND', fact('schedule.noOccurrence'));
  const { status, instances } = await describeOccurrence(tx, found.slotRows, found.row);
  if (status === 'upcoming') throw new HostError('NOT_OPEN', fact('schedule.notYet'));
  // A second tap or tab goes on with the same instance. A form that was filled in is never dropped for it.
  const isBare = Object.keys(request.inputs ?? {}).length === 0;
  const own = instances.find(({ by, isOpen }) => isBare && isOpen && goesBy(request.by, by));
  const head = own && (await tx.tables.heads.get(own.id));
  if (head) return { head };
  const { workflowHash, inputs, ...scheduled } = await prepare(tx, found.slotRows, found.row);
  return startInstance(
    tx,
    { ...request, languages, workflowHash, inputs: { ...request.inputs, ...inputs } },
    scheduled,
  );
}
