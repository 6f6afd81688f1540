// A team's instance that has something to post has a row, written in the transaction that changed it.
import type { State } from '../../engine/state.js';
import type { Head } from './schema.js';
import type { Transaction } from './transaction.js';

export interface Owed {
  readonly id: string;
  /** Changes with every write, so that posting one change never discharges the next. */
  readonly revision: string;
  /** How many things await confirmation. */
  readonly waiting: number;
}

export function noteOwed(tx: Transaction, { id, revision, custody }: Head, state: State): void {
  const { role, pending, received = [], moving } = custody;
  const waiting = role === 'home' ? 1 : pending - received.length + Number(moving);
  const isHeld = () =>
    state.activeBranches.some(({ task }) => task?.held) || state.joins.some(({ overdue }) => overdue === 'held');
  const { team } = tx.tables;
  tx.send(
    waiting > 0 || isHeld()
      ? team.put({ id, revision, waiting } satisfies Owed, ['owed', id])
      : team.delete(['owed', id]),
  );
  tx.touch('team');
}

/** Has an instance looked at again, though it has not changed. */
export async function markOwed(tx: Transaction, id: string): Promise<void> {
  const before = (await tx.tables.team.get(['owed', id])) as Owed | undefined;
  tx.send(tx.tables.team.put({ id, revision: tx.newId(), waiting: before?.waiting ?? 0 } satisfies Owed, ['owed', id]));
  tx.touch('team');
}
