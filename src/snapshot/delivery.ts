// Where a copy's pending commands stand on their way home. Only news from home says that one has arrived.
import { homeSince } from './log.js';
import type { Custody, InstanceRecord, Pending } from './record.js';

/** Where an instance's home is, as far as one device knows. */
export interface Home {
  readonly place:
    | 'here'
    | 'elsewhere'
    /** Home gave the instance up, and no device is known to have taken it. */
    | 'moving'
    /** This device was home, lost or deleted the instance, and has it back as a copy. */
    | 'was-here';
  /** The id of the device that is home, or that last was. */
  readonly device?: string | undefined;
  /** The person who made it home. */
  readonly keeper?: string | undefined;
}

export type Delivery =
  /** Home lacks it, and no file has taken it from here since the last news from home. */
  | 'to-send'
  /** It left in a file. Whether that file was sent, or arrived, is not known. */
  | 'exported'
  /** Home has it, and keeps it until its task opens there. */
  | 'received';

/** What the screens say and ask of a person about an instance's files. */
export interface DeliveryStatus {
  readonly home: Home;
  /** Of each pending command, by its id. */
  readonly deliveries: ReadonlyMap<string, Delivery>;
  /** This device took over, and everyone who has a copy needs a file from it. */
  readonly unannounced: boolean;
}

export function deliveryStatus(record: InstanceRecord, deviceId: string): DeliveryStatus {
  const unsent = new Set(record.custody.unsent);
  const received = new Set(receivedIds(record));
  const deliveryOf = (id: string): Delivery => {
    if (received.has(id)) return 'received';
    return unsent.has(id) ? 'to-send' : 'exported';
  };
  return {
    home: homeOf(record, deviceId),
    deliveries: new Map(idsOf(record.pending).map((id) => [id, deliveryOf(id)])),
    unannounced: record.custody.unannounced === true,
  };
}

export function homeOf({ custody, log }: Pick<InstanceRecord, 'custody' | 'log'>, deviceId: string): Home {
  const { role, moving, keeper } = custody;
  if (role === 'home') return { place: 'here', device: deviceId, keeper };
  const device = homeSince(log)?.command.device;
  if (moving) return { place: 'moving', device, keeper };
  return { place: device === deviceId ? 'was-here' : 'elsewhere', device, keeper };
}

function idsOf(pending: readonly Pending[]): string[] {
  return pending.map(({ command }) => command.id);
}

/** The ids of the pending commands that home is known to have. */
export function receivedIds({ custody, pending }: InstanceRecord): readonly string[] {
  return custody.role === 'home' ? idsOf(pending) : (custody.received ?? []);
}

/** Whether a copy holds anything that home is not known to have. */
export function hasWorkForHome(record: InstanceRecord): boolean {
  return record.pending.length > receivedIds(record).length;
}

/**
 * What a copy knows of its pending commands after an import. `current` are the sides whose log is the one that stands.
 * A command is to be sent if it is new here, or if home has spoken since it was exported and still lacks it.
 */
export function deliveryAfterImport(
  local: InstanceRecord | undefined,
  current: readonly InstanceRecord[],
  pendingIds: readonly string[],
): Pick<Custody, 'news' | 'unsent' | 'received'> {
  const times = current.flatMap(({ custody }) => custody.news ?? []);
  const news = times.length > 0 ? Math.max(...times) : undefined;
  const atHome = new Set(current.flatMap(receivedIds));
  const homeHasSpoken = !local || !current.includes(local) || news !== local.custody.news;
  const exported = new Set(homeHasSpoken ? [] : idsOf(local.pending));
  for (const id of local?.custody.unsent ?? []) exported.delete(id);
  return {
    news,
    unsent: pendingIds.filter((id) => !atHome.has(id) && !exported.has(id)),
    received: pendingIds.filter((id) => atHome.has(id)),
  };
}

/** What a finished file held of one instance. It is noted only once the file has left the app. */
export interface Exported {
  readonly instanceId: string;
  readonly epoch: number;
  readonly commands: readonly string[];
}

/** Nothing, if the file's leaving would change nothing. */
export function exportedOf({ custody, state }: InstanceRecord): Exported | undefined {
  const { epoch, unsent, unannounced } = custody;
  return unsent.length > 0 || unannounced ? { instanceId: state.id, epoch, commands: unsent } : undefined;
}

/** A file that was made for an earlier home counts for nothing. */
export function noteExported(record: InstanceRecord, { epoch, commands }: Exported): InstanceRecord {
  const { custody } = record;
  if (custody.epoch !== epoch) return record;
  const exported = new Set(commands);
  const unsent = custody.unsent.filter((id) => !exported.has(id));
  return { ...record, custody: { ...custody, unsent, unannounced: undefined } };
}
