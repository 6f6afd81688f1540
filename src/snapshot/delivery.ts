// Where a copy's pending commands stand on their way home. Only news from home says that one has arrived.
import type { InstanceRecord } from './record.js';

/** The ids of the pending commands that home is known to have. */
export function receivedIds({ custody, pending }: InstanceRecord): readonly string[] {
  return custody.role === 'home' ? pending.map(({ command }) => command.id) : (custody.received ?? []);
}
