import type { HistoryEntry } from '../../engine/history.js';
import type { InstanceDetail } from '../../protocol/instances.js';
import { engine } from '../bridge/engine.js';
import { eachItem } from '../bridge/pages.js';

/** Differs whenever the instance's history may, so that a commit to another instance reloads nothing. */
export function revisionOf({ state, unconfirmedEntries, attention, lastNewsAt }: InstanceDetail): unknown {
  const counts = [state.entries, state.activeBranches.length, unconfirmedEntries.length];
  return [counts, state.updatedOn, attention, lastNewsAt];
}

export async function readHistory(instanceId: string): Promise<HistoryEntry[]> {
  const entries: HistoryEntry[] = [];
  for await (const entry of eachItem((after) => engine.listHistory(instanceId, { after }))) entries.push(entry);
  return entries;
}
