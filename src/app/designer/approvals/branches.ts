// Where each step lies among the splits and loops of a drawing, which need not be finished or valid.
import type { WorkflowEdge } from '../../../workflow/format.js';
import { oncePer } from '../../../workflow/once.js';
import { isSide, splitModeOf } from '../../../workflow/reading.js';
import type { LinkedNode, Links } from '../../diagram/links.js';
import { originsOf } from '../edits/explicit.js';

interface Outlook {
  /** The step's place in reading order. */
  readonly turn: number;
  /** An end can be reached from here without going back. */
  readonly ends: boolean;
  /** The turn of the earliest step to which a path from here goes back; infinite if none does. */
  readonly backTo: number;
}

const outlooks = oncePer((links: Links): ReadonlyMap<string, Outlook> => {
  const turns = new Map([...links.nodes.keys()].map((id, turn) => [id, turn]));
  const found = new Map<string, Outlook>();
  for (const [id, { node, outgoing }] of [...links.nodes].toReversed()) {
    let [ends, backTo] = [node.type === 'end', Infinity];
    for (const edge of outgoing.filter((each) => !isSide(each) && !each.on)) {
      const next = found.get(edge.target);
      ends ||= next?.ends ?? false;
      backTo = Math.min(backTo, next?.backTo ?? turns.get(edge.target) ?? Infinity);
    }
    found.set(id, { turn: turns.get(id) ?? 0, ends, backTo });
  }
  return found;
});

/** Whether an end can be reached along the edge without going back. */
export function goesOn(links: Links, edge: WorkflowEdge): boolean {
  return !links.loops.has(edge.id) && outlooks(links).get(edge.target)?.ends === true;
}

/** Whether the edge, or some path behind it, goes back to the given step or to an earlier one. */
export function canReturn(links: Links, edge: WorkflowEdge, toId: string): boolean {
  const target = outlooks(links).get(edge.target);
  const earliest = (links.loops.has(edge.id) ? target?.turn : target?.backTo) ?? Infinity;
  return earliest <= (outlooks(links).get(toId)?.turn ?? -1);
}

/** Whether all that the edge does is to go back to the given step or to an earlier one, perhaps by way of other steps. */
export function onlyReturns(links: Links, edge: WorkflowEdge, toId = edge.source): boolean {
  return !goesOn(links, edge) && canReturn(links, edge, toId);
}

export function forwardTargets(links: Links, id: string): string[] {
  return (links.nodes.get(id)?.outgoing ?? []).flatMap((edge) => (links.loops.has(edge.id) ? [] : edge.target));
}

export function forwardSources(links: Links, id: string): string[] {
  return (links.nodes.get(id)?.incoming ?? []).flatMap((edge) => (links.loops.has(edge.id) ? [] : edge.source));
}

/** Whether the step sends work on along several paths at once. */
export function isParallel(links: Links, { node, flows }: LinkedNode): boolean {
  return splitModeOf(node, flows) === 'all' && flows.filter((edge) => !onlyReturns(links, edge)).length > 1;
}

/** For each step, the nearest earlier one that `parts` and whose paths have not met again by then. */
export function enclosing(links: Links, parts: (linked: LinkedNode) => boolean): ReadonlyMap<string, string> {
  const parting = new Set([...links.nodes].filter(([, linked]) => parts(linked)).map(([id]) => id));
  const found = new Map<string, string>();
  for (const [id, origin] of originsOf(links)) {
    const outer = parting.has(origin) && forwardSources(links, id).length < 2 ? origin : found.get(origin);
    if (outer !== undefined) found.set(id, outer);
  }
  return found;
}

/** For each step inside a parallel branch, the split that the branch comes from. */
export const openSplits = oncePer((links: Links) => enclosing(links, (linked) => isParallel(links, linked)));
