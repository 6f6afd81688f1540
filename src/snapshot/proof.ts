// What is signed, as plain values. Making and checking the signatures is asynchronous: see `src/runtime/signing`.
import { hashJson } from '../workflow/json.js';
import type { LoggedCommand } from './commands.js';
import type { InstanceRecord, Proof, Way } from './record.js';

/** A log entry or a pending command. */
export interface Held {
  readonly command: LoggedCommand;
  readonly way?: Way | undefined;
  readonly proof?: Proof | undefined;
}

/** Whether it was given on this device, which has still to add its signature. No file can hold such a proof. */
export function awaitsSignature({ proof }: Pick<Held, 'proof'>): boolean {
  return proof !== undefined && proof.sig === undefined;
}

/** The key that signed it, or `ownKey` if this device is still to. Nothing, if it is unsigned. */
export function signerOf({ proof }: Pick<Held, 'proof'>, ownKey: string): string | undefined {
  return proof && (proof.key ?? ownKey);
}

/** Names the key in the entries that this device has yet to sign, which is all that a head's signature covers of them. */
export function withOwnKey<T extends Held>(items: readonly T[], key: string): T[] {
  return items.map((held) => (awaitsSignature(held) ? { ...held, proof: { ...held.proof, key } } : held));
}

/**
 * The one-off key of the link that an answer came by. No other key may sign that answer. The roster leaves such a command
 * to the engine, which checks the link only for an answer, so a `link` on any other command means nothing.
 */
export function linkKeyOf(command: LoggedCommand): string | undefined {
  return command.type === 'answer' ? command.link : undefined;
}

/** What an author signs. The command has its id, type, time, visit, names, fingerprint and answer. */
export function commandStatement(instanceId: string, { command, way }: Held, { key, seq, team, traced }: Proof) {
  return { key, seq, team, instance: instanceId, command, way: traced ? undefined : way };
}

/**
 * What home signs. The head covers the log's commands and verdicts, and the state names the workflow by its hash.
 * Proofs are outside the log's hashes, so the list of signers is what keeps one from being removed or replaced.
 */
export function headStatement({ custody, state, history, log }: InstanceRecord, key: string) {
  return {
    key,
    instance: state.id,
    head: custody.head,
    state: hashJson(state),
    history: hashJson(history),
    signers: hashJson(log.map(({ proof }) => proof && [proof.key, proof.seq])),
  };
}
