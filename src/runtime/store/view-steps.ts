// An answer on a copy, taken as one step from the stored view. The result is what `answerOnCopy` and `writeRecord` would
// leave, at a cost that grows with neither the history nor the pending commands. Only the dates of what follows
// a wait may differ: they stay those at which the view first met it.
import type { Command } from '../../engine/command.js';
import { nextDue } from '../../engine/queries.js';
import { step } from '../../engine/step.js';
import { withWhatWasSeen } from '../../snapshot/copy.js';
import { nextClock } from '../../snapshot/log.js';
import { keepAttachments } from './attachments.js';
import type { LoadedInstance } from './cache.js';
import { isConfirmed } from './copies.js';
import { writeStep } from './steps.js';
import { traceWay } from './stored-way.js';
import type { Transaction } from './transaction.js';

/**
 * Gives undefined, and writes nothing, where only the whole record can tell the outcome. That includes every refusal.
 * No wait of the instance is due, and the command is not in its log.
 */
export async function extendView(
  tx: Transaction,
  before: LoadedInstance,
  given: Command,
): Promise<LoadedInstance | undefined> {
  const { head, graph, state } = before;
  const { copy: marks, id } = head;
  const { now, outward, timeZone } = tx.device;
  const clock = nextClock(head.custody);
  const comesLast = clock > head.custody.clock && given.at === now && now >= (marks?.extensibleFrom ?? Infinity);
  if (!marks || !comesLast || given.type !== 'answer') return undefined;

  const command = withWhatWasSeen(given, state, now);
  const taken = step(graph, state, command, { outward, timeZone, copy: true });
  if (taken.refusal) return undefined;
  if ((nextDue(taken.state, { copy: true }) ?? Infinity) <= now) return undefined;
  const token = state.activeBranches.find((each) => each.id === given.visit);
  // The number is read along with the way, and taken only once the answer is sure to be stored.
  const [way, last] = await Promise.all([token && traceWay(tx, before, marks, token.seq), tx.counters.lastSequence()]);
  if (!way) return undefined;

  const changed = new Set(taken.history.updated.map(({ seq }) => seq).filter((seq) => isConfirmed(marks, seq)));
  const changedEntries = [...marks.changedEntries, ...changed];
  const copy = { ...marks, changedEntries, extensibleFrom: now, appended: marks.appended + 1 };
  const custody = { ...head.custody, clock, pending: head.custody.pending + 1 };
  tx.send(tx.counters.nextSequence());
  tx.send(tx.tables.pending.add({ clock, command, way, proof: { seq: last + 1 } }, [id, command.id]));
  keepAttachments(tx, [id, ''], command);
  return writeStep(tx, before, taken, { graph, custody, copy });
}
