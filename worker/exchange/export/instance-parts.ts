// Shares a backup's instances out among parts. One part past the limit of a file would keep all from being restored.
import { FILE_LIMITS } from '../../../src/snapshot/json-file.js';
import { type Parcel, packBackedUp } from '../../../src/snapshot/pack.js';
import { workflowsOf } from '../../../src/snapshot/whole-snapshot.js';

/** About how many bytes of instances or attachments go into one part. */
export const PART_SIZE = 4 * 2 ** 20;
/** Leaves room in its part for other instances, and for their workflows. */
const LARGEST_INSTANCE = FILE_LIMITS.bytes - 4 * PART_SIZE;

export interface BackedUp extends Parcel {
  readonly title: string;
  readonly readAt: number;
}

export function* instanceParts(batch: readonly BackedUp[], leaveOut: (title: string) => void) {
  const workflows = workflowsOf(batch);
  let instances: object[] = [];
  let size = 0;
  for (const each of batch) {
    const instance = packBackedUp(each, each.readAt);
    const bytes = new TextEncoder().encode(JSON.stringify(instance)).length;
    if (bytes > LARGEST_INSTANCE) {
      leaveOut(each.title);
      continue;
    }
    instances.push(instance);
    size += bytes;
    if (size < PART_SIZE) continue;
    yield { workflows, instances };
    instances = [];
    size = 0;
  }
  if (instances.length > 0) yield { workflows, instances };
}
