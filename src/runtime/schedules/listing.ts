// The occurrences in a range of dates, and those that are due.
import { dayOf, isDate } from '../../engine/schedule/days.js';
import { recentSlots, type Slot, slotsOf } from '../../engine/schedule/slots.js';
import { fact } from '../../messages/fact.js';
import type { Message } from '../../messages/message.js';
import type {
  Due,
  Occurrence,
  OccurrenceFilter,
  OccurrenceQuery,
  Occurrences,
  OccurrenceStatus,
  ScheduleDate,
} from '../../protocol/schedules.js';
import { HostError } from '../store/failure.js';
import type { Transaction } from '../store/transaction.js';
import { describeOccurrence, matcherFor, readSlotRows, type SlotRows, statusOf } from './occurrences.js';
import { readSchedules, type StoredSchedule } from './stored.js';

const LONGEST_RANGE_YEARS = 10;
/** How far back the inbox counts what was missed: a whole month, and its last week. */
const RECENT = 35 * 86_400_000;

const noCounts = (): Record<OccurrenceStatus, number> => ({
  upcoming: 0,
  due: 0,
  done: 0,
  late: 0,
  missed: 0,
  'called-off': 0,
  unknown: 0,
});

/** One slot at a time, with only the rows that match, so memory does not grow with the range. */
async function* slotRowsOf(
  tx: Transaction,
  filter: OccurrenceFilter,
  slotsIn: (schedule: StoredSchedule) => Slot[],
): AsyncGenerator<SlotRows> {
  const { workflowId, scheduleId } = filter;
  const matching = matcherFor(filter);
  const slots = (await readSchedules(tx, scheduleId))
    .filter(({ latest }) => workflowId === undefined || latest.plan.workflowId === workflowId)
    .flatMap((schedule) => slotsIn(schedule).map((slot) => ({ schedule, slot })))
    .sort((a, b) => dayOf(a.slot.date) - dayOf(b.slot.date));
  for (const { schedule, slot } of slots) {
    const slotRows = await readSlotRows(tx, schedule, slot);
    yield { ...slotRows, rows: matching(slotRows) };
  }
}

function summarise(slotRows: SlotRows): ScheduleDate {
  const { date, opensAt, closesAt, plan } = slotRows.slot;
  const counts = noCounts();
  for (const row of slotRows.rows) counts[statusOf(slotRows, row)]++;
  return { scheduleId: slotRows.schedule.id, scheduleName: plan.name, date, opensAt, closesAt, counts };
}

export async function listOccurrences(tx: Transaction, query: OccurrenceQuery): Promise<Occurrences> {
  const { from, to, status, limit = 50, after } = query;
  if (!isDate(from) || !isDate(to)) throw new HostError('INVALID_COMMAND', fact('schedule.badRange'));
  if (dayOf(to) - dayOf(from) > LONGEST_RANGE_YEARS * 366) {
    throw new HostError('TOO_LARGE', fact('schedule.longRange', { years: LONGEST_RANGE_YEARS }));
  }
  const skipped = Number(after?.[0] ?? 0);
  const counts = noCounts();
  const dates: ScheduleDate[] = [];
  const items: Occurrence[] = [];
  const problems = new Map<string, Message>();
  let found = 0;
  for await (const slotRows of slotRowsOf(tx, query, ({ revisions }) => slotsOf(revisions, dayOf(from), dayOf(to)))) {
    if (slotRows.problem) problems.set(slotRows.schedule.id, slotRows.problem);
    if (slotRows.rows.length === 0) continue;
    const summary = summarise(slotRows);
    dates.push(summary);
    for (const name of Object.keys(counts) as OccurrenceStatus[]) counts[name] += summary.counts[name];
    const rows = status ? slotRows.rows.filter((row) => statusOf(slotRows, row) === status) : slotRows.rows;
    const onPage = rows.slice(Math.max(0, skipped - found), Math.max(0, skipped + limit - found));
    for (const item of await Promise.all(onPage.map((row) => describeOccurrence(tx, slotRows, row)))) items.push(item);
    found += rows.length;
  }
  const next = found > skipped + limit ? [skipped + limit] : undefined;
  return { items, next, counts, dates, problems: [...problems.values()] };
}

export async function listDue(tx: Transaction, filter: OccurrenceFilter, limit: number): Promise<Due> {
  const { now } = tx.device;
  const dates: Due['dates'][number][] = [];
  const missed = new Map<string, Due['missed'][number]>();
  const problems = new Map<string, Message>();
  // A deleted workflow's schedules stay on record, and ask for nothing.
  const published = new Set(await tx.tables.workflows.keys());
  const recent = ({ revisions, latest }: StoredSchedule) =>
    published.has(latest.plan.workflowId) ? recentSlots(revisions, now, now - RECENT) : [];
  for await (const slotRows of slotRowsOf(tx, filter, recent)) {
    const summary = summarise(slotRows);
    const { scheduleId, scheduleName, date, counts } = summary;
    if (slotRows.problem && slotRows.otherwise === 'due') problems.set(scheduleId, slotRows.problem);
    if (counts.missed > 0) {
      const { count = 0, from = date } = missed.get(scheduleId) ?? {};
      missed.set(scheduleId, { scheduleId, scheduleName, count: count + counts.missed, from, to: date });
    }
    if (counts.due === 0 || slotRows.slot.plan.automatic) continue;
    const due = slotRows.rows.filter((row) => statusOf(slotRows, row) === 'due');
    const isUntouched = (row: (typeof due)[number]) => Number(!slotRows.started.has(row?.key ?? ''));
    // What somebody has begun is among the tasks already, so the few places go to the rest first.
    const first = due.sort((a, b) => isUntouched(b) - isUntouched(a)).slice(0, limit);
    dates.push({ ...summary, items: await Promise.all(first.map((row) => describeOccurrence(tx, slotRows, row))) });
  }
  dates.sort((a, b) => a.closesAt - b.closesAt);
  return { dates, missed: [...missed.values()], problems: [...problems.values()] };
}
