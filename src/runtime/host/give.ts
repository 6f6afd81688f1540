// A person's command to an instance that has started. Its id applies once, however often it is sent.
import type { Instruction } from '../../engine/command.js';
import type { Refusal } from '../../engine/refusal.js';
import type { Authored } from '../../protocol/commands.js';
import { languageFor } from '../../workflow/texts/dictionary.js';
import type { Wanted } from '../../workflow/texts/languages.js';
import { requireAttachments } from '../store/attachments.js';
import { instanceNotFound, StaleCache } from '../store/failure.js';
import { type LoadedInstance, loadInstance } from '../store/heads.js';
import type { Head } from '../store/schema.js';
import type { StepOutcome } from '../store/steps.js';
import type { Transaction } from '../store/transaction.js';
import { perform, stamp } from './commands.js';
import { underRoster } from './listed.js';

/** The instance's head after the command, or why the command was refused. */
export type CommandResult = { readonly head: Head } | { readonly refusal: Refusal };

export function resultOf(outcome: StepOutcome): CommandResult {
  return 'refusal' in outcome ? outcome : outcome.instance;
}

function isLogged({ tables }: Transaction, instanceId: string, commandId: string): Promise<boolean> {
  return tables.log.has([instanceId, commandId]);
}

/** An instance's head, and whether it has this command already, in its log or pending. */
export async function lookFor(tx: Transaction, instanceId: string, commandId: string) {
  const [head, logged] = await Promise.all([tx.tables.heads.get(instanceId), isLogged(tx, instanceId, commandId)]);
  const mayBePending = !logged && head !== undefined && head.custody.pending > 0;
  return { head, known: mayBePending ? await tx.tables.pending.has([instanceId, commandId]) : logged };
}

/** Call it before the transaction awaits anything, or the cache could hold a later transaction's uncommitted work. */
export async function give(
  tx: Transaction,
  instanceId: string,
  instruction: Instruction & Authored,
  languages?: Wanted,
): Promise<CommandResult> {
  const given = ({ graph }: LoadedInstance) => {
    const language = languageFor(graph.workflow, languages);
    return language === undefined ? instruction : { ...instruction, language };
  };
  const cached = tx.trustsCache ? tx.cache.instances.get(instanceId) : undefined;
  if (cached && (cached.head.copy || cached.head.custody.pending === 0)) return giveAhead(tx, cached, given(cached));
  const { head, known } = await lookFor(tx, instanceId, instruction.id);
  if (!head) throw instanceNotFound();
  if (known) return { head };
  const instance = await loadInstance(tx, head);
  return run(tx, instance, given(instance));
}

/**
 * Runs the command on the cached instance at once, so that its writes need not wait for its reads. The transaction
 * aborts if the stored revision has changed, or if the instance already has this command. It then runs again without the cache.
 */
async function giveAhead(
  tx: Transaction,
  cached: LoadedInstance,
  instruction: Instruction & Authored,
): Promise<CommandResult> {
  const { id, revision, copy } = cached.head;
  // At home, a repeated command shows when it is added to the log. A copy adds it to the pending ones.
  const reading = Promise.all([tx.tables.heads.get(id), copy && isLogged(tx, id, instruction.id)]);
  const running = run(tx, cached, instruction);
  tx.send(running);
  const [head, logged] = await reading;
  if (logged || head?.revision !== revision) throw new StaleCache();
  const result = await running;
  return 'refusal' in result && (await isLogged(tx, id, instruction.id)) ? { head } : result;
}

async function run(
  tx: Transaction,
  instance: LoadedInstance,
  instruction: Instruction & Authored,
): Promise<CommandResult> {
  await requireAttachments(tx, instruction);
  const command = underRoster(tx, instance.head.custody.team, stamp(tx, instruction), instance.state);
  return resultOf(await perform(tx, instance, command));
}
