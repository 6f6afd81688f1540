// The keys of the links that this device has issued, as they are stored.
import { keyId } from '../../crypto/key-id.js';
import type { InstanceRecord, Pending } from '../../snapshot/record.js';
import type { IssuedLink } from '../../snapshot/schema/link.js';
import { within } from '../store/ranges.js';
import type { Transaction } from '../store/transaction.js';

export async function readIssued(tx: Transaction, instanceId: string): Promise<IssuedLink[]> {
  return (await tx.tables.links.rows(within(instanceId))).map(({ link }) => link);
}

export function writeIssued(tx: Transaction, instanceId: string, link: IssuedLink): void {
  tx.send(
    tx.tables.links.put({ instanceId, key: link.signing.publicKey, sealedTo: keyId(link.sealing.publicKey), link }),
  );
}

export function linkCommandsIn({ log, pending }: InstanceRecord) {
  return [...log, ...pending].flatMap(({ command }) => (command.type === 'link' ? command : []));
}

/** In a team, a link that an operator makes or revokes on a copy waits for home. These are the tasks of such links. */
export function visitsWithPendingLinks(pending: readonly Pending[]): Set<string> {
  return new Set(
    pending.flatMap(({ command }) => (command.type === 'link' || command.type === 'revoke-link' ? command.visit : [])),
  );
}

/** Adds the keys that a move or a backup brings for the record's links, and gives their number. None is replaced. */
export async function mergeIssued(
  tx: Transaction,
  record: InstanceRecord,
  links: readonly IssuedLink[],
  writes: boolean,
): Promise<number> {
  if (links.length === 0) return 0;
  const { id } = record.state;
  const lacking = new Set(linkCommandsIn(record).map(({ key }) => key));
  for (const { signing } of await readIssued(tx, id)) lacking.delete(signing.publicKey);
  const added = links.filter(({ signing }) => lacking.delete(signing.publicKey));
  if (writes) for (const link of added) writeIssued(tx, id, link);
  if (writes && added.length > 0) tx.touch('instances');
  return added.length;
}
