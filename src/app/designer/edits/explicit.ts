// The designer leaves nothing to inference: a node gets a `split` or a `join` as soon as its edges call for one.
import type { JoinKind, SplitMode, Workflow } from '../../../workflow/format.js';
import { oncePer } from '../../../workflow/once.js';
import { declaredJoin, declaredSplit, isSide, isUnconditional, splitModeOf } from '../../../workflow/reading.js';
import { type LinkedNode, type Links, linksOf } from '../../diagram/links.js';
import { mapNodes, updateNode } from './members.js';

/** For each node, the nearest one that every way to it passes, loops aside. */
export const originsOf = oncePer((links: Links): ReadonlyMap<string, string> => {
  const origins = new Map<string, string>();
  const turns = new Map([...links.nodes.keys()].map((id, turn) => [id, turn]));
  const common = (first: string | undefined, second: string | undefined) => {
    let [a, b] = [first, second];
    while (a !== undefined && b !== undefined && a !== b) {
      if ((turns.get(a) ?? 0) > (turns.get(b) ?? 0)) a = origins.get(a);
      else b = origins.get(b);
    }
    return a === b ? a : undefined;
  };
  for (const [id, { incoming }] of links.nodes) {
    const sources = incoming.filter((edge) => !links.loops.has(edge.id)).map(({ source }) => source);
    const origin = sources.reduce(common, sources[0]);
    if (origin !== undefined) origins.set(id, origin);
  }
  return origins;
});

/** Writes what the edge `edgeId`, which is new or has a new end in `after`, calls for. Written ones stay. */
export function writeSplitAndJoins(before: Workflow, after: Workflow, edgeId: string): Workflow {
  const edge = linksOf(after).edges.get(edgeId);
  if (!edge) return after;
  const split = splitFor(linksOf(before).nodes.get(edge.source), linksOf(after), edge.source, edgeId);
  const workflow = split ? updateNode(after, edge.source, { split }) : after;

  const links = linksOf(workflow);
  const [earlier, origins] = [originsOf(linksOf(before)), originsOf(links)];
  return mapNodes(workflow, (node) => {
    const incoming = links.nodes.get(node.id)?.incoming ?? [];
    if (incoming.length < 2 || node.type === 'end' || declaredJoin(node, incoming.length)) return node;
    const originId = origins.get(node.id);
    // Until the ways in have a common origin, nobody can tell whether they run side by side.
    const origin = originId === undefined ? undefined : links.nodes.get(originId);
    const affected = node.id === edge.target || originId === edge.source || originId !== earlier.get(node.id);
    if (!origin || !affected) return node;
    const forward = incoming.filter(({ id }) => !links.loops.has(id)).length;
    return { ...node, join: { kind: forward > 1 ? joinFor(origin) : 'immediate' } };
  });
}

function splitFor(before: LinkedNode | undefined, links: Links, id: string, edgeId: string): SplitMode | undefined {
  const now = links.nodes.get(id);
  if (!now || now.flows.length < 2 || declaredSplit(now.node)) return undefined;
  if (before && before.flows.length > 1) return splitModeOf(before.node, before.flows);
  return links.loops.has(edgeId) || !now.flows.every(isUnconditional) ? 'first' : 'all';
}

function joinFor({ node, flows, outgoing }: LinkedNode): JoinKind {
  if (outgoing.some(isSide)) return 'matching';
  if (flows.length < 2 || splitModeOf(node, flows) === 'first') return 'immediate';
  return outgoing.length === flows.length && flows.every(isUnconditional) ? 'wait_all' : 'matching';
}
