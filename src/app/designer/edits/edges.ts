import { t } from '../../../messages/t.js';
import type { Workflow, WorkflowEdge } from '../../../workflow/format.js';
import { declaredSplit, isFlow, isUnconditional, isWaitingStep, nameOf } from '../../../workflow/reading.js';
import { linksOf } from '../../diagram/links.js';
import { type CatchKind, catchKindOf, firstCatch } from './catches.js';
import { idsFor } from './create.js';
import { writeSplitAndJoins } from './explicit.js';
import { mapEdges, mapNodes, patched, updateConfig, updateEdge, updateNode, withConfig } from './members.js';

/** An edge is followed when its step finishes, when its timer is due, when the step times out, or on an interruption. */
export type EdgeKind = 'flow' | 'timer' | 'timeout' | CatchKind;

export const edgeKinds = (): readonly (readonly [EdgeKind, string])[] => [
  ['flow', t('When the step is done')],
  ['timer', t('After a time; the step stays open')],
  ['timeout', t('After a time; the step closes')],
  ['button', t('When a button is pressed')],
  ['event', t('When an event comes')],
  ['error', t('On an error')],
];

const FIRST_DELAY = 'P1D';
const PLAIN = { timer: undefined, isTimeout: undefined, on: undefined };
export const NO_LIMIT = { timeout: undefined, deadline: undefined };

export function edgeKindOf(edge: WorkflowEdge): EdgeKind {
  if (edge.on) return catchKindOf(edge.on);
  if (edge.timer) return 'timer';
  return edge.isTimeout ? 'timeout' : 'flow';
}

/** Why no edge can run between two nodes, as a sentence; nothing if one can. */
export function whyNotConnect(workflow: Workflow, source: string, target: string): string | undefined {
  const { nodes } = linksOf(workflow);
  const [from, to] = [nodes.get(source), nodes.get(target)];
  if (!from || !to) return t('One of the two steps is no longer there.');
  if (from === to) return t('A step cannot lead straight back to itself. Put a choice after it and lead that back.');
  if (from.node.type === 'end') return t('“{name}” is an end, so nothing can follow it.', { name: nameOf(from.node) });
  if (to.node.type === 'start')
    return t('“{name}” is the start, so nothing can lead to it.', { name: nameOf(to.node) });
  const doubled = from.outgoing.some((edge) => edge.target === target);
  return doubled
    ? t('“{name}” already leads to “{name2}”.', { name: nameOf(from.node), name2: nameOf(to.node) })
    : undefined;
}

/** Adds an edge, tried after the source's others. At a choice with no default yet, it becomes the default. */
export function connect(workflow: Workflow, source: string, target: string, kind: EdgeKind = 'flow') {
  const edgeId = idsFor(workflow)('edge');
  const added = { ...workflow, edges: [...workflow.edges, { id: edgeId, source, target }] };
  let next = writeSplitAndJoins(workflow, putLast(withKind(added, edgeId, kind), edgeId), edgeId);
  const from = linksOf(next).nodes.get(source);
  const isChoice = from && from.flows.length > 1 && declaredSplit(from.node) === 'first';
  if (kind === 'flow' && isChoice && !from.flows.some(({ isDefault }) => isDefault)) {
    next = updateEdge(next, edgeId, { isDefault: true });
  }
  return { workflow: next, edgeId };
}

/** Moves one end of an edge, or both. It keeps what it can mean at its new source. */
export function reconnect(
  workflow: Workflow,
  edgeId: string,
  ends: { readonly source?: string; readonly target?: string },
): Workflow {
  const edge = workflow.edges.find(({ id }) => id === edgeId);
  if (!edge) return workflow;
  let next = updateEdge(workflow, edgeId, ends);
  const { nodes } = linksOf(workflow);
  const to = ends.source === undefined || ends.source === edge.source ? undefined : nodes.get(ends.source);
  if (to) {
    const old = nodes.get(edge.source)?.node;
    const { timeout, deadline } = (old && isWaitingStep(old) && old.config) || {};
    if (!isWaitingStep(to.node) || (edge.isTimeout && to.outgoing.some(({ isTimeout }) => isTimeout))) {
      next = updateEdge(next, edgeId, PLAIN);
    } else if (edge.isTimeout) {
      next = updateConfig(next, to.node.id, deadline ? { deadline } : { timeout: timeout ?? FIRST_DELAY });
    }
    if (to.flows.some(({ isDefault }) => isDefault)) next = updateEdge(next, edgeId, { isDefault: undefined });
    next = afterLosing(putLast(next, edgeId), [edge]);
  }
  return writeSplitAndJoins(workflow, next, edgeId);
}

/** Changes when an edge is followed, and keeps its step's `timeout` in line. A step has one timeout edge at most. */
export function setEdgeKind(workflow: Workflow, edgeId: string, kind: EdgeKind): Workflow {
  const edge = linksOf(workflow).edges.get(edgeId);
  if (!edge || edgeKindOf(edge) === kind) return workflow;
  return writeSplitAndJoins(workflow, afterLosing(withKind(workflow, edgeId, kind), [edge]), edgeId);
}

function withKind(workflow: Workflow, edgeId: string, kind: EdgeKind): Workflow {
  if (kind === 'flow') return updateEdge(workflow, edgeId, PLAIN);
  const links = linksOf(workflow);
  const edge = links.edges.get(edgeId);
  const step = edge && links.nodes.get(edge.source)?.node;
  if (!step || !isWaitingStep(step)) return workflow;
  const timed = { condition: undefined, isDefault: undefined, ...PLAIN };
  if (kind !== 'timer' && kind !== 'timeout')
    return updateEdge(workflow, edgeId, { ...timed, on: firstCatch(workflow, step, kind) });
  if (kind === 'timer') {
    return updateEdge(workflow, edgeId, {
      ...timed,
      timer: { after: (edge.isTimeout && step.config?.timeout) || FIRST_DELAY },
    });
  }
  const timeout = step.config?.timeout ?? edge.timer?.after ?? FIRST_DELAY;
  return mapEdges(step.config?.deadline ? workflow : updateConfig(workflow, step.id, { timeout }), (other) => {
    if (other.id === edgeId) return patched(other, { ...timed, isTimeout: true });
    return other.source === step.id && other.isTimeout
      ? patched(other, { ...timed, timer: { after: timeout } })
      : other;
  });
}

/** Has the edge's source take one path only, in such a way that the edge gets its turn. */
export function asChoice(workflow: Workflow, edgeId: string): Workflow {
  const links = linksOf(workflow);
  const edge = links.edges.get(edgeId);
  const from = edge && links.nodes.get(edge.source);
  if (!edge || !from) return workflow;
  const choice = updateNode(workflow, edge.source, { split: 'first' });
  const fallback = isUnconditional(edge) ? edge : from.flows.find(isUnconditional);
  const hasDefault = from.flows.some(({ isDefault }) => isDefault);
  return fallback && !hasDefault ? updateEdge(choice, fallback.id, { isDefault: true }) : choice;
}

/** Has an ordinary edge tried one turn earlier (-1) or later (1). */
export function reorderEdge(workflow: Workflow, edgeId: string, by: -1 | 1): Workflow {
  const links = linksOf(workflow);
  const edge = links.edges.get(edgeId);
  const from = edge && links.nodes.get(edge.source);
  const turn = edge && from ? from.flows.indexOf(edge) : -1;
  const other = from?.flows[turn + by];
  if (!edge || !from || turn < 0 || !other) return workflow;
  return inOrder(workflow, from.outgoing.with(turn, other).with(turn + by, edge));
}

/** Makes an edge the last of its source's to be tried, and gives them all different priorities. */
export function putLast(workflow: Workflow, edgeId: string): Workflow {
  const links = linksOf(workflow);
  const edge = links.edges.get(edgeId);
  if (!edge) return workflow;
  const others = links.nodes.get(edge.source)?.outgoing.filter((other) => other !== edge) ?? [];
  return inOrder(workflow, [...others, edge]);
}

/** Numbers the edges so that they are tried in the order given. */
export function inOrder(workflow: Workflow, edges: readonly WorkflowEdge[]): Workflow {
  const priorities = new Map(edges.map((edge, priority) => [edge, priority]));
  return mapEdges(workflow, (edge) => {
    const priority = priorities.get(edge);
    return priority === undefined || priority === edge.priority ? edge : { ...edge, priority };
  });
}

/** Clears what lost edges leave behind: a timeout with nowhere to go, and a default with nothing beside it. */
export function afterLosing(workflow: Workflow, lost: readonly WorkflowEdge[]): Workflow {
  const { nodes } = linksOf(workflow);
  const timedOut = new Set(lost.filter(({ isTimeout }) => isTimeout).map(({ source }) => source));
  const routed = new Set(lost.filter(isFlow).map(({ source }) => source));
  const next = mapNodes(workflow, (node) => {
    const orphaned = timedOut.has(node.id) && !nodes.get(node.id)?.outgoing.some(({ isTimeout }) => isTimeout);
    return orphaned ? withConfig(node, NO_LIMIT) : node;
  });
  return mapEdges(next, (edge) => {
    const alone = routed.has(edge.source) && nodes.get(edge.source)?.flows.length === 1;
    const plain = patched(edge, { isDefault: undefined });
    return alone && edge.isDefault && isUnconditional(plain) ? plain : edge;
  });
}
