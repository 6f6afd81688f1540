import { reach } from '../collections.js';
import type { NodeType, WorkflowNode } from '../format.js';
import type { Survey } from './survey.js';

export function checkConnectivity(survey: Survey): void {
  const nodes = [...survey.nodes.values()];
  for (const node of nodes) checkAttached(survey, node);

  const idsOf = (wanted: NodeType) => nodes.filter(({ type }) => type === wanted).map(({ id }) => id);
  const reachable = reach(idsOf('start'), (id) => survey.outgoing(id).map(({ target }) => target));
  const ending = reach(idsOf('end'), (id) => survey.incoming(id).map(({ source }) => source));
  if (reachable.size === 0) return;
  for (const node of nodes.filter(({ id }) => !reachable.has(id))) {
    survey
      .node(node)
      .warning('UNREACHABLE_NODE', 'never runs, as no path leads to it from the start. Connect or remove it.');
  }
  for (const node of nodes.filter(({ id }) => reachable.has(id) && !ending.has(id))) {
    survey
      .node(node)
      .warning('NO_PATH_TO_END', 'has no path to an end, so work there never finishes. Connect it to one.');
  }
}

function checkAttached(survey: Survey, node: WorkflowNode): void {
  const outgoing = survey.outgoing(node.id);
  const isOrphan = node.type !== 'start' && survey.incoming(node.id).length === 0;
  const report = survey.node(node);
  if (isOrphan && outgoing.length === 0) {
    report.error('DISCONNECTED_NODE', 'is not connected to anything. Connect or remove it.');
    return;
  }
  if (node.type !== 'end' && outgoing.every(({ timer }) => timer)) {
    report.error('NO_OUTGOING_EDGES', 'has nowhere to go when it finishes. Connect it to the next step or to an end.');
  }
  if (isOrphan) report.warning('NO_INCOMING_EDGES', 'has no path that leads to it. Connect an earlier step to it.');
}
