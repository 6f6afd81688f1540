// A person's command to an instance that has started. Its id applies once, however often it is sent.
import type { Instruction } from '../../engine/command.js';
import type { Refusal } from '../../engine/refusal.js';
import type { Authored } from '../../protocol/commands.js';
import { requireAttachments } from '../store/attachments.js';
import { instanceNotFound, WrongGuess } from '../store/failure.js';
import { type Instance, loadInstance, recall } from '../store/heads.js';
import type { Head } from '../store/schema.js';
import type { Outcome } from '../store/steps.js';
import type { Transaction } from '../store/transaction.js';
import { perform, stamp } from './commands.js';

export type Verdict = { readonly head: Head } | { readonly refusal: Refusal };

export function verdictOf(outcome: Outcome): Verdict {
  return 'refusal' in outcome ? outcome : outcome.instance;
}

async function isLogged({ tables }: Transaction, instanceId: string, commandId: string): Promise<boolean> {
  return (await tables.log.where(':id').equals([instanceId, commandId]).count()) > 0;
}

/** An instance's head, and whether it has this command already, in its log or pending. */
export async function lookFor(tx: Transaction, instanceId: string, commandId: string) {
  const [head, logged] = await Promise.all([tx.tables.heads.get(instanceId), isLogged(tx, instanceId, commandId)]);
  const unsettled = head?.custody.pending ? await tx.tables.unsettled.get(instanceId) : undefined;
  return { head, known: logged || unsettled?.pending.some(({ command }) => command.id === commandId) === true };
}

/** Call it before the transaction awaits anything, or it could recall what a later transaction has sent ahead. */
export async function give(tx: Transaction, instanceId: string, instruction: Instruction & Authored): Promise<Verdict> {
  const recalled = tx.mayGuess ? recall(instanceId) : undefined;
  if (recalled?.head.summary.home && recalled.head.custody.pending === 0) return giveAhead(tx, recalled, instruction);
  const { head, known } = await lookFor(tx, instanceId, instruction.id);
  if (!head) throw instanceNotFound();
  return known ? { head } : run(tx, await loadInstance(tx, head), instruction);
}

/**
 * Guesses that the instance is as this worker last saw it, and that the command is new, so that the writes need not
 * wait for the reads. Nothing commits unless the stored revision bears out the one, and the log's key the other.
 */
async function giveAhead(tx: Transaction, recalled: Instance, instruction: Instruction & Authored): Promise<Verdict> {
  const { id, revision } = recalled.head;
  const reading = tx.tables.heads.get(id);
  const running = run(tx, recalled, instruction);
  tx.send(running);
  const head = await reading;
  if (head?.revision !== revision) throw new WrongGuess();
  const verdict = await running;
  return 'refusal' in verdict && (await isLogged(tx, id, instruction.id)) ? { head } : verdict;
}

async function run(tx: Transaction, instance: Instance, instruction: Instruction & Authored): Promise<Verdict> {
  await requireAttachments(tx, instruction);
  return verdictOf(await perform(tx, instance, stamp(tx, instruction)));
}
