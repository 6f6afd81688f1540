// Which attachments another device has. It is known to have one only if its own latest file said so.
import type { Attachment } from '../workflow/fields/attachment.js';
import { sameJson } from '../workflow/json.js';
import { hasWorkForHome, homeOf } from './delivery.js';
import type { Device, InstanceRecord, Sender } from './record.js';

/** Custody is rewritten by every command, so it remembers few senders. To forget one only makes a file larger. */
const MOST_SENDERS = 8;

function shortHash({ hash }: Attachment): string {
  return hash.slice(0, 16);
}

/** What a device says of itself in a file. `held` are the instance's attachments whose bytes it has. */
export function senderOf({ id, now, by }: Device, held: readonly Attachment[]): Sender {
  return { device: id, ...(by && { name: by.name }), at: now, holds: held.map(shortHash) };
}

/** Keeps what each device said last. Gives the very record if there is none newer than what it has. */
export function withSenders(record: InstanceRecord, sides: readonly InstanceRecord[], device: Device): InstanceRecord {
  const all = sides.flatMap(({ custody }) => custody.senders ?? []).sort((a, b) => a.at - b.at);
  if (all.length === 0) return record;
  const latest = new Map(all.map((sender) => [sender.device, sender]));
  latest.delete(device.id);
  const home = homeOf(record, device.id).device;
  const senders = [...latest.values()]
    .sort(
      (a, b) => Number(b.device === home) - Number(a.device === home) || b.at - a.at || (a.device < b.device ? -1 : 1),
    )
    .slice(0, MOST_SENDERS);
  const known: object = record.custody.senders ?? [];
  return sameJson(known, senders) ? record : { ...record, custody: { ...record.custody, senders } };
}

export function findSender({ custody }: InstanceRecord, device: string | undefined): Sender | undefined {
  return custody.senders?.find((sender) => sender.device === device);
}

/** Whom a file is for, unless the person says otherwise: home, if this copy has something for it. Else it is for anyone. */
export function usualReceiver(record: InstanceRecord, deviceId: string): Sender | undefined {
  const { place, device } = homeOf(record, deviceId);
  return place === 'elsewhere' && hasWorkForHome(record) ? findSender(record, device) : undefined;
}

/** The attachments that a receiver is not known to have. An unknown receiver may lack them all. */
export function mayLack(receiver: Sender | undefined, attachments: readonly Attachment[]): Attachment[] {
  const holds = new Set(receiver?.holds);
  return attachments.filter((attachment) => !holds.has(shortHash(attachment)));
}
