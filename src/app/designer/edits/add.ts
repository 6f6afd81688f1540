import { t } from '../../../messages/t.js';
import type { SplitMode, Workflow } from '../../../workflow/format.js';
import { declaredSplit, isWaitingStep, nameOf } from '../../../workflow/reading.js';
import type { Point } from '../../diagram/geometry.js';
import { type LinkedNode, type Links, linksOf, nameAt } from '../../diagram/links.js';
import { onlyReturns } from '../approvals/branches.js';
import { type Selection, subjectOf } from '../selection.js';
import { connect, type EdgeKind, reconnect } from './edges.js';
import { type Added, addFragment, type Fragment, insertOnEdge } from './fragment.js';
import { updateNode } from './members.js';
import { addBranch } from './nodes.js';
import { isPlaced, spotAfter } from './place.js';

export type Place =
  | { readonly on: 'edge'; readonly edgeId: string }
  | { readonly on: 'branch'; readonly source: string; readonly kind: EdgeKind; readonly split?: SplitMode }
  | { readonly on: 'canvas'; readonly position?: Point };

export interface Offer {
  readonly label: string;
  readonly place: Place;
}

const LOOSE: Offer = {
  get label() {
    return t('By itself, to connect later');
  },
  place: { on: 'canvas' },
};

/** Where something new could go, given what is selected. The likeliest comes first. */
export function placesFor(workflow: Workflow, selection: Selection): readonly [Offer, ...Offer[]] {
  const links = linksOf(workflow);
  const { nodeId, edgeId } = subjectOf(selection);
  const linked = nodeId === undefined ? undefined : links.nodes.get(nodeId);
  const firstEnd = [...links.nodes.values()].find(({ node }) => node.type === 'end');
  const offers = linked ? around(links, linked) : between(links, edgeId ?? firstEnd?.incoming[0]?.id);
  const [first, ...others] = offers;
  return first ? [first, ...others, LOOSE] : [LOOSE];
}

export function placeWords(workflow: Workflow, place: Place): string {
  const links = linksOf(workflow);
  if (place.on === 'branch') return t('After “{nameAt}”', { nameAt: nameAt(links, place.source) });
  return (place.on === 'edge' ? between(links, place.edgeId)[0] : undefined)?.label ?? LOOSE.label;
}

function between(links: Links, edgeId: string | undefined): Offer[] {
  const edge = edgeId === undefined ? undefined : links.edges.get(edgeId);
  if (!edge) return [];
  const label = t('Between “{nameAt}” and “{nameAt2}”', {
    nameAt: nameAt(links, edge.source),
    nameAt2: nameAt(links, edge.target),
  });
  return [{ label, place: { on: 'edge', edgeId: edge.id } }];
}

function around(links: Links, { node, incoming, outgoing, flows }: LinkedNode): Offer[] {
  const before = incoming.flatMap(({ id }) => between(links, id));
  if (node.type === 'end') return before;
  const name = `“${nameOf(node)}”`;
  const branch = (label: string, kind: EdgeKind): Offer => ({ label, place: { on: 'branch', source: node.id, kind } });
  const onward = flows.filter((edge) => !onlyReturns(links, edge));
  const after = [...new Set([...onward, ...flows])].flatMap(({ id }) => between(links, id));
  const second = (label: string, split: SplitMode): Offer => ({
    label,
    place: { on: 'branch', source: node.id, kind: 'flow', split },
  });
  const another =
    flows.length === 1 && !declaredSplit(node)
      ? [
          second(t('On a second path from {name}, taken at the same time', { name }), 'all'),
          second(t('On a second path from {name}, taken instead', { name }), 'first'),
        ]
      : [branch(flows.length === 0 ? t('After {name}', { name }) : t('On a new path from {name}', { name }), 'flow')];
  const timed = isWaitingStep(node) ? [branch(t('If {name} takes long, while it stays open', { name }), 'timer')] : [];
  if (isWaitingStep(node) && !outgoing.some(({ isTimeout }) => isTimeout)) {
    timed.push(branch(t('In place of {name}, if that is not done in time', { name }), 'timeout'));
  }
  // A split with a step on its only path is there to get a second one.
  const next = flows[0] && links.nodes.get(flows[0].target)?.node;
  const wantsMore = flows.length > 1 || (declaredSplit(node) && next && isWaitingStep(next));
  // What is added to an approver belongs on the way on, and not beside the way back.
  const splits = wantsMore && !(isWaitingStep(node) && onward.length === 1 && flows.length > 1);
  return [...(splits ? [...another, ...after] : [...after, ...another]), ...timed, ...before];
}

export function addAt(workflow: Workflow, place: Place, fragment: Fragment): Added {
  const type = fragment.nodes[0]?.type;
  if (place.on === 'canvas' || type === 'start') {
    const free = isPlaced(workflow) ? spotAfter(workflow, undefined) : undefined;
    return addFragment(workflow, fragment, (place.on === 'canvas' ? place.position : undefined) ?? free);
  }
  if (place.on === 'edge') return (type === 'end' ? endOnEdge : insertOnEdge)(workflow, place.edgeId, fragment);
  const { source, kind, split } = place;
  return addBranch(split ? updateNode(workflow, source, { split }) : workflow, source, fragment, kind);
}

/** Nothing can follow an end. The edge stops at it, unless that cuts off the edge's target: then it is a second way. */
function endOnEdge(workflow: Workflow, edgeId: string, end: Fragment): Added {
  const links = linksOf(workflow);
  const edge = links.edges.get(edgeId);
  const from = edge && links.nodes.get(edge.source);
  if (!edge || !from) return addFragment(workflow, end);
  if (links.nodes.get(edge.target)?.incoming.length === 1) {
    const split = from.flows.length === 1 && !declaredSplit(from.node) && { split: 'first' as const };
    return addAt(workflow, { on: 'branch', source: edge.source, kind: 'flow', ...split }, end);
  }
  const added = addFragment(workflow, end, isPlaced(workflow) ? spotAfter(workflow, edge.source) : undefined);
  return { ...added, workflow: reconnect(added.workflow, edgeId, { target: added.fragment.entry }) };
}

/** Puts a node that has no edges yet in an edge's way. */
export function spliceInto(workflow: Workflow, edgeId: string, nodeId: string): Workflow {
  const target = linksOf(workflow).edges.get(edgeId)?.target;
  if (target === undefined) return workflow;
  return reconnect(connect(workflow, nodeId, target).workflow, edgeId, { target: nodeId });
}
