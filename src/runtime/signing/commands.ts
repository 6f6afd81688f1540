// A command gets its sequence number in the transaction that stores it, and its signature when it leaves the device.
// So giving one never waits for Web Crypto, and no number is spent on a command that was not stored.
import type { KeyPair } from '../../crypto/keys.js';
import { sign, verify } from '../../crypto/sign.js';
import { fact } from '../../messages/fact.js';
import { excerpt, FileError } from '../../snapshot/file-error.js';
import { awaitsSignature, commandStatement, type Held, linkKeyOf } from '../../snapshot/proof.js';
import type { Proof } from '../../snapshot/record.js';

const PURPOSE = 'command';

export interface Signer {
  readonly pair: KeyPair;
  /** The id of the team that the device belongs to. */
  readonly team?: string | undefined;
}

export async function signCommand({ pair, team }: Signer, instanceId: string, held: Held): Promise<Proof> {
  const proof = { ...held.proof, key: pair.publicKey, ...(team !== undefined && { team }) };
  return { ...proof, sig: await sign(pair, PURPOSE, commandStatement(instanceId, held, proof)) };
}

/** Signs those of the log entries or pending commands that were given on this device. The others stay as they are. */
export function signHeld<T extends Held>(signer: Signer, instanceId: string, items: readonly T[]): Promise<T[]> {
  return Promise.all(
    items.map(async (held) =>
      awaitsSignature(held) ? { ...held, proof: await signCommand(signer, instanceId, held) } : held,
    ),
  );
}

async function isIntact(instanceId: string, held: Held): Promise<boolean> {
  const { command, proof } = held;
  const linkKey = linkKeyOf(command);
  if (linkKey !== undefined && proof?.key !== linkKey) return false;
  return !proof || verify(proof.key ?? '', PURPOSE, commandStatement(instanceId, held, proof), proof.sig ?? '');
}

/** Throws a `FileError` unless each command that came from elsewhere is unsigned, or just as its key signed it. */
export async function checkHeld(instanceId: string, items: readonly Held[]): Promise<void> {
  const intact = await Promise.all(items.map((held) => isIntact(instanceId, held)));
  const altered = items[intact.indexOf(false)]?.command;
  if (altered)
    throw new FileError('SIGNATURE', fact('signature.command', { by: altered.by && excerpt(altered.by.name) }));
}
