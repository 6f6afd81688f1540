// Which of two logs of one instance leads.
import { homeSince } from './log.js';
import type { InstanceRecord } from './record.js';

/** Whether two records with one id are of one instance. Another engine's ids need not be unique. */
export function sameOrigin(a: InstanceRecord, b: InstanceRecord): boolean {
  const originOf = ({ log: [first] }: InstanceRecord) =>
    first?.command.type === 'adopt' ? `adopted ${first.command.source}` : first?.hash;
  const firstVersionOf = ({ state }: InstanceRecord) => state.versions?.[0]?.hash ?? state.workflowHash;
  return firstVersionOf(a) === firstVersionOf(b) && originOf(a) === originOf(b);
}

/** How many entries two logs share from their start. */
export function sharedLength(a: InstanceRecord, b: InstanceRecord): number {
  const first = a.log.findIndex((entry, n) => entry.hash !== b.log[n]?.hash);
  return first < 0 ? a.log.length : first;
}

/** Whether each log has entries that the other lacks. */
export function diverge(a: InstanceRecord, b: InstanceRecord): boolean {
  return sharedLength(a, b) < Math.min(a.log.length, b.log.length);
}

/**
 * The higher epoch leads, then the log that extends the other, then the lower hash where they part.
 * The last hashes would not do: they change as the logs grow, so two rivals could each give way to the other.
 */
export function leads(a: InstanceRecord, b: InstanceRecord): boolean {
  if (a.custody.epoch !== b.custody.epoch) return a.custody.epoch > b.custody.epoch;
  const n = sharedLength(a, b);
  const [ours, theirs] = [a.log[n], b.log[n]];
  return ours !== undefined && (theirs === undefined || ours.hash < theirs.hash);
}

/** Whether a file has entries in home's own epoch that home never wrote: it was forged, or the device was cloned. */
export function usurps(file: InstanceRecord, home: InstanceRecord): boolean {
  if (file.custody.epoch !== home.custody.epoch) return false;
  const shared = sharedLength(file, home);
  const began = homeSince(home.log)?.n ?? 0;
  return began < shared && shared < file.log.length;
}
