// The rows that an instance has between devices: its pending commands and, on a copy, the marks on its view.
import type { View } from '../../snapshot/copy.js';
import { byLamport } from '../../snapshot/log.js';
import type { InstanceRecord, Pending } from '../../snapshot/record.js';
import { sameJson } from '../../workflow/json.js';
import { oncePer } from '../../workflow/once.js';
import type { LoadedInstance } from './cache.js';
import { within } from './ranges.js';
import type { CopyMarks, Head } from './schema.js';
import type { Transaction } from './transaction.js';

export async function readPending(tx: Transaction, { id, custody }: Head): Promise<Pending[]> {
  return custody.pending > 0 ? (await tx.tables.pending.rows(within(id))).sort(byLamport) : [];
}

/** Writes the rows that differ from the stored ones. */
export function replacePending(
  tx: Transaction,
  id: string,
  stored: readonly Pending[],
  next: readonly Pending[],
): void {
  const left = new Map(stored.map((held) => [held.command.id, held]));
  for (const held of next) {
    const commandId = held.command.id;
    if (!sameJson(left.get(commandId), held)) tx.send(tx.tables.pending.put(held, [id, commandId]));
    left.delete(commandId);
  }
  for (const commandId of left.keys()) tx.send(tx.tables.pending.delete([id, commandId]));
}

export function marksOf({ history }: InstanceRecord, { unconfirmed, extensibleFrom }: View): CopyMarks {
  const changedEntries = [...unconfirmed].filter((seq) => seq < history.length);
  return { confirmedEntries: history.length, changedEntries, extensibleFrom, appended: 0 };
}

const changedIn = oncePer(({ changedEntries }: CopyMarks) => new Set(changedEntries));

/** Whether home has confirmed the entry as the view has it. */
export function isConfirmed(marks: CopyMarks, seq: number): boolean {
  return seq < marks.confirmedEntries && !changedIn(marks).has(seq);
}

/** The entries that home has not confirmed as they stand, by `seq`. */
export function unconfirmedEntries({ head: { copy }, state }: LoadedInstance): number[] {
  if (!copy) return [];
  const { changedEntries, confirmedEntries } = copy;
  const added = Array.from({ length: state.entries - confirmedEntries }, (_, at) => confirmedEntries + at);
  return [...changedEntries.toSorted((a, b) => a - b), ...added];
}
