// Which time round a loop each visit belongs to.
import { type HistoryEntry, isVisit } from '../../engine/history.js';
import { reach } from '../../workflow/collections.js';
import type { Workflow } from '../../workflow/format.js';
import { linksOf } from '../diagram/links.js';
import { Nesting } from './nesting.js';

/** For each node in a loop, the node at which its innermost loop begins again. */
export function loopStarts(workflow: Workflow): ReadonlyMap<string, string> {
  const { nodes, loops } = linksOf(workflow);
  const starts = new Map<string, string>();
  const passed = new Set<string>();
  const sourcesOf = (id: string) =>
    (nodes.get(id)?.incoming ?? []).map(({ source }) => source).filter((source) => !passed.has(source));
  // Nodes come in the order of the flow, so an inner loop is met after the one around it.
  for (const [id, { incoming }] of nodes) {
    const waysBack = incoming.filter((edge) => loops.has(edge.id)).map(({ source }) => source);
    if (waysBack.length > 0) {
      for (const member of reach([id, ...waysBack], (at) => (at === id ? [] : sourcesOf(at)))) starts.set(member, id);
    }
    passed.add(id);
  }
  return starts;
}

/**
 * The round of each visit, by `seq`, counted from 1. A step that an earlier round passed by is in the round of its
 * loop: a director who is first asked after a rework answers in round 2.
 */
export function roundsIn(history: readonly HistoryEntry[], starts: ReadonlyMap<string, string>): Map<number, number> {
  const nesting = new Nesting(history);
  const latest = new Map<string, number>();
  const rounds = new Map<number, number>();
  for (const visit of history.filter(isVisit)) {
    const { nodeId, seq, within = -1 } = visit;
    if (nesting.isItem(visit)) {
      rounds.set(seq, rounds.get(within) ?? 1);
      continue;
    }
    // The steps inside an item count their rounds apart from those of its siblings.
    const item = nesting.itemsAround(visit).at(-1);
    const before = (id: string | undefined) => latest.get(`${item?.seq} ${id}`) ?? 0;
    const round = Math.max(before(nodeId) + 1, before(starts.get(nodeId)), rounds.get(item?.seq ?? -1) ?? 0);
    latest.set(`${item?.seq} ${nodeId}`, round);
    rounds.set(seq, round);
  }
  return rounds;
}
