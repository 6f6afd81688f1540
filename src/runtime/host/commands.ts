// How a command reaches an instance: due timers first, then one step. A copy may have to work its view out again.
import type { Command, Instruction, Stamp } from '../../engine/command.js';
import { nextDue } from '../../engine/queries.js';
import type { Authored } from '../../protocol/commands.js';
import { answerOnCopy } from '../../snapshot/copy.js';
import { settlePending } from '../../snapshot/home.js';
import { copyJson } from '../../workflow/json.js';
import { refused } from '../store/failure.js';
import type { LoadedInstance } from '../store/heads.js';
import { readRecord, writeRecord } from '../store/records.js';
import { type StepOutcome, takeStep } from '../store/steps.js';
import type { Transaction } from '../store/transaction.js';
import { extendView } from '../store/view-steps.js';

/** Adds the time and the device. The command goes through JSON as it would in a file, so its hash is the same everywhere. */
export function stamp<I extends Instruction>(tx: Transaction, instruction: I & Authored): I & Stamp {
  return copyJson({ ...instruction, at: tx.device.now, device: tx.device.id });
}

async function settle(tx: Transaction, { head, graph }: LoadedInstance): Promise<LoadedInstance> {
  return writeRecord(tx, graph, settlePending(graph, await readRecord(tx, head), tx.device));
}

/** Fires the timers that are due. A copy logs nothing: its view is only worked out again. */
export async function catchUp(tx: Transaction, instance: LoadedInstance): Promise<LoadedInstance> {
  const { head, graph, state } = instance;
  const copy = !head.summary.home;
  const due = head.fault === undefined ? head.due : nextDue(state, { copy });
  if (due === undefined || due > tx.device.now) return instance;
  if (copy) return writeRecord(tx, graph, await readRecord(tx, head));
  if (head.custody.pending > 0) return settle(tx, instance);
  const outcome = await takeStep(tx, graph, instance, stamp(tx, { type: 'tick', id: tx.newId() }));
  if ('refusal' in outcome) throw refused(outcome.refusal);
  return outcome.instance;
}

/** A refusal is returned, not thrown, so that the timers which fired before it are kept. */
export async function perform(tx: Transaction, found: LoadedInstance, command: Command): Promise<StepOutcome> {
  const instance = await catchUp(tx, found);
  const { head, graph } = instance;
  if (head.summary.home) {
    const outcome = await takeStep(tx, graph, instance, command);
    const settled = 'refusal' in outcome || head.custody.pending === 0;
    return settled ? outcome : { instance: await settle(tx, outcome.instance) };
  }
  const extended = await extendView(tx, instance, command);
  if (extended) return { instance: extended };
  const [record, last] = await Promise.all([readRecord(tx, head), tx.counters.lastSequence()]);
  const outcome = answerOnCopy(graph, record, command, tx.device, { seq: last + 1 });
  if ('refusal' in outcome) return outcome;
  if (outcome.record !== record) await tx.counters.nextSequence();
  return { instance: await writeRecord(tx, graph, outcome.record) };
}
