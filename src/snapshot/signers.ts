// Whose word a device takes. A signature that verifies says only which key spoke; these rules say whether that counts.
import { fact } from '../messages/fact.js';
import type { Message } from '../messages/message.js';
import { hashJson, sameJson } from '../workflow/json.js';
import { sharedLength } from './lead.js';
import { homeSince } from './log.js';
import { awaitsSignature, type Held, linkKeyOf } from './proof.js';
import type { InstanceRecord, Pending } from './record.js';

export type Ruling =
  | { readonly admit: 'yes' }
  /** A command that is not admitted is left out and never logged, so it can come again, and takes up no id. */
  | { readonly admit: 'with-consent' | 'no'; readonly why: Message };

/** Judges a command that is new to this device, by the record that leads. With no ruling, the default applies. */
export type SignerPolicy = (held: Pending, record: InstanceRecord) => Ruling | undefined;

export interface LeftOut {
  readonly held: Pending;
  readonly why: Message;
}

const YES: Ruling = { admit: 'yes' };

/** Decides, for one merge, which of the commands that it comes across are taken. */
export class Admission {
  /** Some command needs consent, whether or not that was given. */
  asksConsent = false;
  readonly #local: InstanceRecord | undefined;
  readonly #leader: InstanceRecord;
  readonly #policy: SignerPolicy | undefined;
  readonly #consent: boolean;
  readonly #taken: Map<string, Held>;
  readonly #idsHere: Set<string>;
  /** By the command's hash, since several files may hold one. */
  readonly #leftOut = new Map<string, LeftOut>();

  constructor(local: InstanceRecord | undefined, leader: InstanceRecord, policy?: SignerPolicy, consent = false) {
    this.#local = local;
    this.#leader = leader;
    this.#policy = policy;
    this.#consent = consent;
    this.#taken = new Map(leader.log.map((entry) => [entry.command.id, entry]));
    this.#idsHere = new Set([...(local?.log ?? []), ...(local?.pending ?? [])].map(({ command }) => command.id));
  }

  get leftOut(): LeftOut[] {
    return [...this.#leftOut.values()];
  }

  /** Whether the command is to be pending. Give it this device's own first. A repeat is not taken twice. */
  takes(held: Pending): boolean {
    const { command } = held;
    const earlier = this.#taken.get(command.id);
    if (earlier) {
      // Version 0.1 changed a command as it logged it, so two unsigned ones that differ may be the same.
      const differs = (held.proof ?? earlier.proof) && !sameJson(command, earlier.command);
      if (differs) this.#leaveOut(held, fact('signer.idTaken'));
      return false;
    }
    const ruling = this.#idsHere.has(command.id) ? YES : this.#rule(held);
    this.asksConsent ||= ruling.admit === 'with-consent';
    if (ruling.admit === 'no' || (ruling.admit === 'with-consent' && !this.#consent)) {
      this.#leaveOut(held, ruling.why);
      return false;
    }
    this.#taken.set(command.id, held);
    return true;
  }

  #rule(held: Pending): Ruling {
    // Its signature is by the link's key, and the engine asks whether that link was issued for this task.
    if (linkKeyOf(held.command) !== undefined) return YES;
    const ruling = this.#policy?.(held, this.#leader);
    if (ruling) return ruling;
    const isUnsignedNewcomer = !held.proof && this.#local && hasSignatures(this.#local);
    return isUnsignedNewcomer ? { admit: 'with-consent', why: fact('signer.unsigned') } : YES;
  }

  #leaveOut(held: Pending, why: Message): void {
    this.#leftOut.set(hashJson(held.command), { held, why });
  }
}

function hasSignatures({ custody, pending }: InstanceRecord): boolean {
  return Boolean(custody.signed ?? custody.headProof) || pending.some(({ proof }) => proof);
}

/**
 * The files whose logs go on from what is known here under other keys: someone has removed signatures, or has signed
 * anew in home's place. A device that lacks the instance goes by the first file that is signed.
 */
export function findForgeries(
  local: InstanceRecord | undefined,
  files: readonly InstanceRecord[],
  ownKey: string | undefined,
): InstanceRecord[] {
  const known = local ?? files.find(({ custody }) => custody.headProof);
  if (!known) return [];
  return files.filter((file) => {
    const shared = sharedLength(file, known);
    if (local && shared === file.log.length) return false;
    const changesSigner = known.log.slice(0, shared).some((entry, n) => {
      const key = awaitsSignature(entry) ? ownKey : entry.proof?.key;
      const { proof } = file.log[n] ?? {};
      return entry.proof && (!proof || proof.seq !== entry.proof.seq || proof.key !== (key ?? proof.key));
    });
    // An instance from before signatures has no signed entry that names its home's key.
    const homeKey = known.custody.headProof?.key;
    const hasSameHome = homeSince(file.log)?.hash === homeSince(known.log)?.hash;
    const goesOn = shared < file.log.length;
    return changesSigner || (goesOn && hasSameHome && homeKey !== undefined && file.custody.headProof?.key !== homeKey);
  });
}
