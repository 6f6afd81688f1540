import type { Workflow, WorkflowEdge } from '../../../workflow/format.js';
import { isSide, splitModeOf } from '../../../workflow/reading.js';
import { everyStep } from '../../diagram/every-step.js';
import { boundsOf } from '../../diagram/geometry.js';
import { groupPathOf, levelAt } from '../../diagram/levels.js';
import { type LinkedNode, type Links, linksOf } from '../../diagram/links.js';
import type { Selection } from '../selection.js';
import { afterLosing, connect, type EdgeKind, NO_LIMIT, putLast } from './edges.js';
import { originsOf } from './explicit.js';
import { type Added, addFragment, distinctFromOf, type Fragment, including, laidOut, renamedFor } from './fragment.js';
import { mapNodes, updateEdge, withAssigneeSource, withConfig } from './members.js';
import { boxesOf, freeSpot, isPlaced, placeAll, spotAfter } from './place.js';

/** Adds a fragment on a new edge from `source`. An ordinary branch goes on to where its siblings meet. */
export function addBranch(workflow: Workflow, source: string, original: Fragment, kind: EdgeKind = 'flow'): Added {
  const position = isPlaced(workflow) ? spotAfter(workflow, source, laidOut(original).bounds) : undefined;
  const { workflow: added, fragment } = addFragment(workflow, original, position);
  const branched = connect(added, source, fragment.entry, kind).workflow;
  const ends = fragment.nodes.some(({ id, type }) => id === fragment.exit && type === 'end');
  const meeting = kind === 'flow' && !ends ? meetingOf(linksOf(workflow), source) : undefined;
  if (meeting === undefined) return { workflow: branched, fragment };
  const joined = connect(branched, fragment.exit, meeting);
  return { workflow: updateEdge(joined.workflow, joined.edgeId, fragment.onward ?? {}), fragment };
}

function meetingOf(links: Links, splitId: string): string | undefined {
  const origins = originsOf(links);
  const meets = ({ node, incoming }: LinkedNode) =>
    origins.get(node.id) === splitId && incoming.filter(({ id }) => !links.loops.has(id)).length > 1;
  const meetings = [...links.nodes.values()].filter(meets);
  const waits = ({ node }: LinkedNode) => node.join && node.join.kind !== 'immediate';
  return (meetings.find(waits) ?? meetings[0])?.node.id ?? joinAhead(links, splitId);
}

/** The join at the end of a node's only line: it was put there for the branches to come. */
function joinAhead(links: Links, id: string): string | undefined {
  let at = links.nodes.get(id);
  while (at?.flows.length === 1 && at.flows[0] && !links.loops.has(at.flows[0].id)) {
    at = links.nodes.get(at.flows[0].target);
    if (at?.node.join && at.incoming.length === 1) return at.node.id;
    if (at?.incoming.length !== 1) break;
  }
  return undefined;
}

/**
 * Copies nodes with the edges between them; the start is never copied. A step that is a whole
 * branch by itself becomes one more branch between the same split and join.
 */
export function duplicate(workflow: Workflow, nodeIds: readonly string[]): Added | undefined {
  const links = linksOf(workflow);
  const chosen = nodeIds.flatMap((id) => links.nodes.get(id) ?? []).filter(({ node }) => node.type !== 'start');
  const [first] = chosen;
  if (!first) return undefined;
  const ids = new Set(chosen.map(({ node }) => node.id));
  const branchEdges = chosen.length === 1 ? edgesOfBranch(links, first) : [];
  const touching = chosen.flatMap(({ outgoing }) => outgoing);
  const inner = touching.filter(({ target }) => ids.has(target));
  const source = isPlaced(workflow) ? placeAll(workflow) : workflow;
  const nodes = source.nodes
    .filter(({ id }) => ids.has(id))
    .map((node) => {
      const timedOut = touching.some((edge) => edge.source === node.id && edge.isTimeout && !ids.has(edge.target));
      return timedOut ? withConfig(node, NO_LIMIT) : node;
    });
  const fragment = renamedFor(workflow, {
    nodes,
    edges: [...inner, ...branchEdges],
    entry: first.node.id,
    exit: first.node.id,
  });
  let next = including(source, isPlaced(workflow) ? placedBelow(source, ids, fragment) : fragment);

  const edgeIn = branchEdges.length > 0 ? fragment.edges.at(-branchEdges.length) : undefined;
  if (edgeIn) {
    next = putLast(updateEdge(next, edgeIn.id, { isDefault: undefined }), edgeIn.id);
    // Whoever may not answer the original's siblings may not answer both the original and its copy.
    const distinctFrom = distinctFromOf(first.node);
    const siblings = links.nodes.get(edgeIn.source)?.flows.map(({ target }) => links.nodes.get(target)?.node) ?? [];
    const tied = siblings.some(
      (node) => node && (distinctFrom.includes(node.id) || distinctFromOf(node).includes(first.node.id)),
    );
    const others = siblings.flatMap((node) => (node?.type === 'human-task' ? [node.id] : []));
    const tie = { distinctFrom: [...new Set([...distinctFrom, ...others])] };
    if (tied) next = mapNodes(next, (node) => (node.id === fragment.entry ? withConfig(node, tie) : node));
  }
  return { workflow: next, fragment };
}

function edgesOfBranch(links: Links, { incoming, flows }: LinkedNode): WorkflowEdge[] {
  const [edgeIn] = incoming;
  if (!edgeIn || incoming.length > 1) return [];
  const split = links.nodes.get(edgeIn.source);
  if (!split?.flows.includes(edgeIn)) return [];
  const joins = ({ id, target }: WorkflowEdge) => {
    const join = links.nodes.get(target);
    if (!join || links.loops.has(id)) return false;
    // A split with one branch so far has been given its join for the branches to come.
    const isAwaited = split.node.split === 'all' && join.node.join !== undefined;
    return split.flows.length > 1 ? join.incoming.length > 1 : isAwaited;
  };
  const isChoice = split.flows.length > 1 && splitModeOf(split.node, split.flows) === 'first';
  return flows.some(joins) && !(isChoice && flows.length > 1) ? [edgeIn, ...flows] : [];
}

function placedBelow(workflow: Workflow, originals: ReadonlySet<string>, { nodes, edges }: Fragment): Workflow {
  const bounds = boundsOf([...boxesOf(workflow)].filter(([id]) => originals.has(id)).map(([, box]) => box));
  const by = { x: 0, y: freeSpot(workflow, bounds).y - bounds.y };
  return placeAll({ id: '', name: '', nodes, edges }, () => by);
}

/** Deletes nodes and edges with every reference to them. The gap that a run of steps leaves in a line is closed. */
export function remove(workflow: Workflow, selection: Selection): Workflow {
  const links = linksOf(workflow);
  const [nodeIds, edgeIds] = [new Set(selection.nodeIds), new Set(selection.edgeIds)];
  const edges: WorkflowEdge[] = [];
  const lost: WorkflowEdge[] = [];
  for (const edge of workflow.edges) {
    const gone = edgeIds.has(edge.id) || nodeIds.has(edge.source);
    const target = gone ? undefined : targetBeyond(links, edge, nodeIds, edgeIds);
    if (target === undefined) lost.push(edge);
    else edges.push(target === edge.target ? edge : { ...edge, target });
  }
  const nodes = workflow.nodes.filter(({ id }) => !nodeIds.has(id));
  return withoutReferencesToLost(workflow, afterLosing({ ...workflow, nodes, edges }, lost));
}

/** A task in any group may have named a step that is gone, or one that was inside it. */
function withoutReferencesToLost(before: Workflow, after: Workflow): Workflow {
  const lost = new Set(everyStep(before).nodes.map(({ id }) => id));
  for (const { id } of everyStep(after).nodes) lost.delete(id);
  const cleared = mapNodes(everyStep(after), (original) => {
    const node = withAssigneeSource(original, (id) => (lost.has(id) ? undefined : id));
    const distinctFrom = distinctFromOf(node).filter((id) => !lost.has(id));
    if (distinctFrom.length === distinctFromOf(node).length) return node;
    return withConfig(node, { distinctFrom: distinctFrom.length > 0 ? distinctFrom : undefined });
  });
  return levelAt(cleared, groupPathOf(after));
}

function targetBeyond(
  links: Links,
  edge: WorkflowEdge,
  nodeIds: ReadonlySet<string>,
  edgeIds: ReadonlySet<string>,
): string | undefined {
  if (!nodeIds.has(edge.target)) return edge.target;
  let to = links.nodes.get(edge.target);
  while (to && nodeIds.has(to.node.id)) {
    const [onward, ...others] = to.flows;
    const inLine = onward && others.length === 0 && to.incoming.length === 1 && !edgeIds.has(onward.id);
    to = inLine ? links.nodes.get(onward.target) : undefined;
  }
  const from = links.nodes.get(edge.source);
  if (!from || !to || from === to || from.outgoing.some(({ target }) => target === to.node.id)) return undefined;
  // An emptied parallel branch goes altogether: left in, it would count at the join as an arrival.
  const parallel = isSide(edge) || (from.flows.length > 1 && splitModeOf(from.node, from.flows) === 'all');
  return parallel && to.incoming.length > 1 ? undefined : to.node.id;
}
