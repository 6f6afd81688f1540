import type { JsonObject } from '../expression/json.js';
import { type HistoryEntry, isVisit, type Note, type Visit } from './history.js';

/** A visit's output, with the changes that operators have made to it since. The history may be only its notes. */
export function correctedOutput(
  history: readonly HistoryEntry[],
  { seq, nodeId, item, output = {} }: Visit,
): JsonObject {
  // Items share their step's id, so a change to one is told from a change to another by its visit.
  const concernsIt = (entry: Note) => entry.note === 'resolved' && entry.seq > seq && (!item || entry.visit === seq);
  const changes = history.flatMap((entry) => (!isVisit(entry) && concernsIt(entry) && entry.changes) || []);
  const own = changes.filter((change) => change.nodeId === nodeId);
  return { ...output, ...Object.fromEntries(own.map(({ key, to = null }) => [key, to])) };
}
