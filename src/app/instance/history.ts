import type { HistoryEntry } from '../../engine/history.js';
import type { InstanceDetail } from '../../protocol/instances.js';
import { eachItem } from '../bridge/pages.js';
import type { AppContext } from '../context.js';
import { Nesting } from './nesting.js';
import { roundsIn } from './rounds.js';
import { readUnsettled, Uncounted } from './uncounted.js';
import type { InstanceView } from './view.js';

/** Differs whenever the instance's history may, so that a commit to another instance reloads nothing. */
export function revisionOf({ state, unconfirmedEntries, attention, lastNewsAt }: InstanceDetail): unknown {
  const counts = [state.entries, state.activeBranches.length, unconfirmedEntries.length];
  return [counts, state.updatedOn, attention, lastNewsAt];
}

export async function readHistory(app: AppContext, instanceId: string): Promise<HistoryEntry[]> {
  const entries: HistoryEntry[] = [];
  for await (const entry of eachItem((after) => app.engine.listHistory(instanceId, { after }))) entries.push(entry);
  return entries;
}

/** All that is known to have happened to an instance. */
export interface Chronicle {
  readonly view: InstanceView;
  readonly history: readonly HistoryEntry[];
  readonly nesting: Nesting;
  readonly uncounted: Uncounted;
  /** The round of each visit, by `seq`. */
  readonly rounds: ReadonlyMap<number, number>;
}

export async function readChronicle(app: AppContext, view: InstanceView): Promise<Chronicle> {
  const [history, unsettled] = await Promise.all([readHistory(app, view.detail.id), readUnsettled(app, view.detail)]);
  return {
    view,
    history,
    nesting: new Nesting(history),
    uncounted: new Uncounted(view, history, unsettled),
    rounds: roundsIn(history, view.loopStarts),
  };
}
