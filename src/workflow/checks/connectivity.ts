import { reach } from '../collections.js';
import type { NodeType, WorkflowNode } from '../format.js';
import { isSide } from '../reading.js';
import type { Checker } from './checker.js';

export function checkConnectivity(checker: Checker): void {
  const nodes = [...checker.nodes.values()];
  for (const node of nodes) checkAttached(checker, node);

  const idsOf = (wanted: NodeType) => nodes.filter(({ type }) => type === wanted).map(({ id }) => id);
  const reachable = reach(idsOf('start'), (id) => checker.outgoing(id).map(({ target }) => target));
  const ending = reach(idsOf('end'), (id) => checker.incoming(id).map(({ source }) => source));
  if (reachable.size === 0) return;
  for (const node of nodes.filter(({ id }) => !reachable.has(id))) {
    checker.node(node).warning('UNREACHABLE_NODE', 'structure.unreachable');
  }
  for (const node of nodes.filter(({ id }) => reachable.has(id) && !ending.has(id))) {
    checker.node(node).warning('NO_PATH_TO_END', 'structure.endless');
  }
}

function checkAttached(checker: Checker, node: WorkflowNode): void {
  const outgoing = checker.outgoing(node.id);
  const isOrphan = node.type !== 'start' && checker.incoming(node.id).length === 0;
  const report = checker.node(node);
  if (isOrphan && outgoing.length === 0) {
    report.error('DISCONNECTED_NODE', 'structure.disconnected');
    return;
  }
  if (node.type !== 'end' && outgoing.every(isSide)) {
    report.error('NO_OUTGOING_EDGES', 'structure.noWayOn');
  }
  if (isOrphan) report.warning('NO_INCOMING_EDGES', 'structure.noWayIn');
}
