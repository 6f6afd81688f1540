// A device that comes to a schedule late has none of its finished instances, and must not take their dates for missed.
import type { OccurrenceRow } from '../../engine/schedule/occurrence.js';
import { recentSlots } from '../../engine/schedule/slots.js';
import { keepOccurrences } from '../store/occurrences.js';
import { within } from '../store/ranges.js';
import type { Transaction } from '../store/transaction.js';
import { isTeams, readSchedules, type StoredSchedule } from './stored.js';

/** What the office's list tells a device that joins the team. */
export async function doneInOpenSlots(tx: Transaction): Promise<OccurrenceRow[]> {
  const schedules = (await readSchedules(tx)).filter(({ latest }) => isTeams(tx, latest.plan.workflowId));
  const ranges = schedules.flatMap(({ id, revisions }) =>
    recentSlots(revisions, tx.device.now).map(({ date }) => within(id, date)),
  );
  const rows = await Promise.all(ranges.map((range) => tx.tables.occurrences.rows(range)));
  return rows.flat().filter(({ doneAt }) => doneAt !== undefined);
}

/** Of the team's occurrences that closed before `at`, this device cannot tell whether they were missed. */
export async function beginRecordAt(tx: Transaction, at: number, done: readonly OccurrenceRow[]): Promise<void> {
  tx.send(tx.tables.team.put(at, ['occurrencesFrom', '']));
  await keepOccurrences(tx, done);
}

/** With no time, it is now. */
export interface Arrival {
  readonly id: string;
  readonly at?: number;
}

/** The same for schedules that have just come in their workflow's file, or in the backup of a device that came late. */
export function noteArrival(tx: Transaction, schedules: readonly Arrival[]): Promise<void> {
  const arrivals = schedules.map(({ id, at = tx.device.now }) => [id, at] as const);
  tx.touch('editions');
  return tx.changeSettings(({ schedulesFrom = [] }) => ({ schedulesFrom: [...schedulesFrom, ...arrivals] }));
}

/** For a backup: the schedules whose record here does not reach back to their beginning. */
export async function lateArrivals(tx: Transaction): Promise<Required<Arrival>[]> {
  const schedules = await readSchedules(tx);
  const all = await Promise.all(schedules.map(async (each) => ({ id: each.id, at: await recordedFrom(tx, each) })));
  return all.filter(({ at }) => Number.isFinite(at));
}

/** From when this device would have heard of what was done for the schedule. */
export async function recordedFrom(tx: Transaction, { id, latest }: StoredSchedule): Promise<number> {
  const [{ schedulesFrom }, joinedAt] = await Promise.all([
    tx.readSettings(),
    isTeams(tx, latest.plan.workflowId) ? tx.tables.team.get(['occurrencesFrom', '']) : undefined,
  ]);
  return Math.max(new Map(schedulesFrom).get(id) ?? -Infinity, typeof joinedAt === 'number' ? joinedAt : -Infinity);
}
