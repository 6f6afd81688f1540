// What has been started for schedules. A row outlives its instance, so deleting finished work does not make it missed.
import { hasLapsed, type OccurrenceRow } from '../../engine/schedule/occurrence.js';
import type { State } from '../../engine/state.js';
import type { Transaction } from './transaction.js';

export function noteOccurrence(tx: Transaction, state: State): void {
  const { id, occurrence, status, createdOn } = state;
  if (!occurrence) return;
  const { scheduleId, date, row = '', starter, doneOn } = occurrence;
  const noted: OccurrenceRow = {
    scheduleId,
    date,
    row,
    instanceId: id,
    startedAt: Date.parse(createdOn),
    ...(starter && { by: starter.name }),
    ...(doneOn !== undefined && status !== 'cancelled' && { doneAt: Date.parse(doneOn) }),
    ...(hasLapsed(state) && { lapsed: true }),
  };
  tx.send(tx.tables.occurrences.put(noted));
  tx.touch('instances');
}

/** Takes another device's word, or a backup's, on instances that are not on this one. */
export async function keepOccurrences(tx: Transaction, rows: readonly OccurrenceRow[]): Promise<void> {
  const here = await tx.tables.heads.getMany(rows.map(({ instanceId }) => instanceId));
  for (const [at, row] of rows.entries()) if (!here[at]) tx.send(tx.tables.occurrences.put(row));
  if (rows.length > 0) tx.touch('instances');
}
