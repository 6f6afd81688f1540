// What counts as a run that has gone wrong, as far as one situation shows it.

import { fact } from '../../messages/fact.js';
import type { Fact, Message } from '../../messages/message.js';
import { reach } from '../../workflow/collections.js';
import { dominates, type Graph, type GraphNode } from '../../workflow/graph/graph.js';
import { joinsAheadOf, reaches } from '../../workflow/graph/joins-ahead.js';
import { sideNodes } from '../../workflow/graph/rounds.js';
import { oncePer } from '../../workflow/once.js';
import { hasText } from '../../workflow/optional.js';
import { isVisit, type Visit } from '../history.js';
import type { State } from '../state.js';
import type { Stepped } from '../step.js';
import { stepsAround } from './catches.js';
import { findUnanswerable } from './people.js';

export type FaultKind = 'incident' | 'failure' | 'dead-end' | 'nobody' | 'two-outcomes' | 'never-taken';

export interface Fault {
  readonly kind: FaultKind;
  readonly message: Message;
  readonly nodeId: string | undefined;
}

const nodesBeforeAnEnd = oncePer((graph: Graph) => {
  const ends = [...graph.nodes.values()].filter(({ def }) => def.type === 'end');
  return reach(ends, ({ incoming }) => incoming.flatMap(({ source, isSide }) => (isSide ? [] : source)));
});

function deadEndIn(graph: Graph, state: State): Fault | undefined {
  const deadEnd = (message: Fact, nodeId?: string): Fault => ({ kind: 'dead-end', message, nodeId });
  if (state.status === 'cancelled') return deadEnd(fact('explore.noBranchLeft'));
  for (const { nodeId } of state.activeBranches) {
    const node = graph.nodes.get(nodeId);
    if (!node || stepsAround(node).some((outer) => outer !== node && outer.exits.length > 0)) continue;
    const isDeaf = node.def.type === 'receive-event' && !hasText(node.def.config?.eventType) && node.exits.length === 0;
    if (isDeaf) return deadEnd(fact('explore.noEventType', { step: node.name }), nodeId);
    // Beside an open join, an endless branch may yet be cancelled when that fires.
    if (nodesBeforeAnEnd(graph).has(node) || state.joins.length > 0 || state.activeBranches.length > 1) continue;
    return deadEnd(fact('explore.noWayToEnd', { step: node.name }), nodeId);
  }
  return undefined;
}

/** One branch has gone back to before its split, while the others go on toward their join or past it. */
function splitOutcomeIn(graph: Graph, { state, history }: Stepped): Fault | undefined {
  const visits = history.added.filter(isVisit);
  for (const visit of visits) {
    const edge = graph.edges.get(visit.edgeId ?? '');
    if (!edge || edge.isSide || edge.target.finished < edge.source.finished) continue;
    const sentBack = new Set([visit.seq]);
    for (const { seq, from } of visits) if (from?.some((parent) => sentBack.has(parent))) sentBack.add(seq);
    const others = [
      ...state.activeBranches,
      ...(state.containers ?? []),
      ...visits.filter(({ nodeId }) => graph.nodes.get(nodeId)?.def.type === 'end'),
    ];
    for (let split = edge.source.dominator; split && split.finished <= edge.target.finished; split = split.dominator) {
      const joins = split.serves.filter(
        (join) => !dominates(join.node, edge.source) && !reaches(edge.joinsAhead, join),
      );
      const goesOn = (node: GraphNode) =>
        node.parent === edge.source.parent &&
        joins.some((join) => dominates(join.node, node) || reaches(joinsAheadOf(node), join));
      const isLeftBehind = split.serves.some((join) => dominates(join.node, edge.source));
      const other = others
        .flatMap(({ seq, nodeId }) => (sentBack.has(seq) ? [] : (graph.nodes.get(nodeId) ?? [])))
        .find(goesOn);
      if (!other || isLeftBehind) continue;
      const message = fact('explore.backAndOn', { from: edge.source.name, to: edge.target.name, other: other.name });
      return { kind: 'two-outcomes', message, nodeId: edge.source.id };
    }
  }
  return undefined;
}

export function faultIn(graph: Graph, stepped: Stepped): Fault | undefined {
  const { state } = stepped;
  const [incident] = state.incidents;
  if (incident) return { kind: 'incident', message: incident.message, nodeId: incident.nodeId };
  if (state.status === 'failed') return { kind: 'failure', message: state.failureReason ?? '', nodeId: undefined };
  const stuck = findUnanswerable(graph, state);
  if (stuck) return { kind: 'nobody', message: stuck.reason, nodeId: stuck.node.id };
  return deadEndIn(graph, state) ?? splitOutcomeIn(graph, stepped);
}

/** The ends that a step came to, leaving out those of reminders and of subflows. */
export function endsReached(graph: Graph, { history }: Stepped): GraphNode[] {
  const isOutcome = ({ edgeId }: Visit) => {
    const edge = graph.edges.get(edgeId ?? '');
    return edge && !edge.isSide && !sideNodes(graph).has(edge.source);
  };
  const nodes = history.added
    .filter(isVisit)
    .filter(isOutcome)
    .flatMap(({ nodeId }) => graph.nodes.get(nodeId) ?? []);
  return nodes.filter(({ def, parent }) => def.type === 'end' && !parent);
}
