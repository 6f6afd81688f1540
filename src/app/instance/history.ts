import type { HistoryEntry } from '../../engine/history.js';
import type { InstanceDetail } from '../../protocol/instances.js';
import type { Cursor } from '../../protocol/paging.js';
import { engine } from '../bridge/engine.js';

/** Differs whenever the instance's history may, so that a commit to another instance reloads nothing. */
export function revisionOf({ state, unconfirmedEntries, attention, lastNewsAt }: InstanceDetail): unknown {
  const counts = [state.entries, state.activeBranches.length, unconfirmedEntries.length];
  return [counts, state.updatedOn, attention, lastNewsAt];
}

/** The whole history, read a page at a time so that the worker stays free for commands. */
export async function readHistory(instanceId: string): Promise<HistoryEntry[]> {
  const entries: HistoryEntry[] = [];
  let after: Cursor | undefined;
  do {
    const page = await engine.listHistory(instanceId, { after });
    entries.push(...page.items);
    after = page.next;
  } while (after);
  return entries;
}
