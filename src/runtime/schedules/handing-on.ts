// A device that comes to a schedule late has none of its finished instances, and must not take their dates for missed.
import type { OccurrenceRow, ScheduleGap } from '../../engine/schedule/occurrence.js';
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

/** What a backup knows of one schedule: all up to the time that it was made, but for its own gaps. */
export interface BackedUpRecord {
  readonly madeAt: number;
  readonly gaps: readonly ScheduleGap[];
}

function overlaps(some: readonly ScheduleGap[], others: readonly ScheduleGap[]): ScheduleGap[] {
  return some.flatMap((one) =>
    others.flatMap((other) => {
      const since = Math.max(one.since ?? -Infinity, other.since ?? -Infinity);
      const at = Math.min(one.at, other.at);
      return since < at ? { id: one.id, at, ...(Number.isFinite(since) && { since }) } : [];
    }),
  );
}

/** Notes that a schedule has just come in a file. Of its past, this device knows only what one of the backups does. */
export function noteArrival(tx: Transaction, id: string, backups: readonly BackedUpRecord[]): Promise<void> {
  const at = tx.device.now;
  const added = backups.reduce(
    (unknown, { madeAt, gaps }) => overlaps(unknown, [...gaps, { id, since: madeAt, at }]),
    [{ id, at }],
  );
  tx.touch('editions');
  return tx.changeSettings(({ scheduleGaps = [] }) => ({ scheduleGaps: [...scheduleGaps, ...added] }));
}

/** The times in which this device would not have heard of what was done for the schedule. */
export async function gapsOf(tx: Transaction, { id, latest }: StoredSchedule): Promise<ScheduleGap[]> {
  const [{ scheduleGaps = [] }, joinedAt] = await Promise.all([
    tx.readSettings(),
    isTeams(tx, latest.plan.workflowId) ? tx.tables.team.get(['occurrencesFrom', '']) : undefined,
  ]);
  return [
    ...scheduleGaps.filter((gap) => gap.id === id),
    ...(typeof joinedAt === 'number' ? [{ id, at: joinedAt }] : []),
  ];
}

export async function allGaps(tx: Transaction): Promise<ScheduleGap[]> {
  const schedules = await readSchedules(tx);
  return (await Promise.all(schedules.map((schedule) => gapsOf(tx, schedule)))).flat();
}
