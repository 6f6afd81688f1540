// Sorts a stretch of history into the branches that it happened on.
import { type HistoryEntry, isVisit, type Visit } from '../../engine/history.js';

export interface Lane {
  readonly branchId: string;
  readonly parent: Lane | undefined;
  readonly depth: number;
  readonly items: (HistoryEntry | Fork)[];
}

/** The branches that one visit sent out. */
export interface Fork {
  readonly lanes: Lane[];
}

/** A phone has no room to indent further, and a loop through a split would nest without end. */
const DEEPEST = 3;

/** The engine names a split's branches by adding `.0`, or `.t0` for a timer's, to the name before. */
const BRANCH = /\.t?\d+$/;

/** The stretch may begin anywhere: branches whose split lies before it share one fork. Inside a subflow, `root` is its branch. */
export function intoLanes(entries: readonly HistoryEntry[], root = 'root'): Lane {
  const trunk: Lane = { branchId: root, parent: undefined, depth: 0, items: [] };
  const bySeq = new Map<number | undefined, { readonly lane: Lane; readonly branchId: string }>();
  const byVisit = new Map<string, Lane>();
  const byNode = new Map<string | undefined, Lane>();
  const forks = new Map<number | undefined, Fork>();
  const cutOff = new Map<string, Lane>();

  function branchOff(from: Lane, split: number | undefined, branchId: string): Lane {
    const parent = from.depth < DEEPEST ? from : (from.parent ?? trunk);
    const lane: Lane = { branchId, parent, depth: parent.depth + 1, items: [] };
    const fork = forks.get(split) ?? { lanes: [] };
    if (fork.lanes.length === 0) parent.items.push(fork);
    forks.set(split, fork);
    fork.lanes.push(lane);
    return lane;
  }

  function laneOf({ branchId, from = [], join }: Visit): Lane {
    if (join) return byVisit.get(join.pass) ?? trunk;
    const before = bySeq.get(from[0]);
    if (before?.branchId === branchId) return before.lane;
    if (!before && (branchId === root || !BRANCH.test(branchId))) return trunk;
    if (!before) {
      const lane = cutOff.get(branchId) ?? branchOff(trunk, undefined, branchId);
      cutOff.set(branchId, lane);
      return lane;
    }
    // A token that loops back to a split takes up the name that it had there.
    for (let lane = before.lane.parent; lane; lane = lane.parent) if (lane.branchId === branchId) return lane;
    return BRANCH.test(branchId) ? branchOff(before.lane, from[0], branchId) : (before.lane.parent ?? trunk);
  }

  for (const entry of entries) {
    const lane = isVisit(entry) ? laneOf(entry) : (byNode.get(entry.about) ?? trunk);
    lane.items.push(entry);
    if (!isVisit(entry)) continue;
    bySeq.set(entry.seq, { lane, branchId: entry.branchId });
    byVisit.set(entry.id, lane);
    // Notes about a join come before its visit, and so do not belong where it fired last time.
    if (!entry.join) byNode.set(entry.nodeId, lane);
  }
  return trunk;
}
