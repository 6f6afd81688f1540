import { repeats } from '../collections.js';
import type { Workflow } from '../format.js';
import { hasText } from '../optional.js';
import { quote, type Report } from './report.js';
import { checkAction } from './steps.js';
import type { Survey } from './survey.js';

export function checkHeader({ id, name, nodes }: Workflow, report: Report): void {
  if (!hasText(id)) report.error('MISSING_WORKFLOW_ID', 'has no id. Give it a short one, such as "permit-to-work".');
  if (!hasText(name)) report.error('MISSING_WORKFLOW_NAME', 'has no name. Give it one that people will recognise.');
  if (nodes.length === 0) report.error('EMPTY_WORKFLOW', 'has no steps. Add a start, an end and the steps between.');
}

export function checkStructure(survey: Survey): void {
  const { nodes, edges } = survey.workflow;
  checkHeader(survey.workflow, survey.whole);
  if (nodes.length === 0) return;
  for (const node of nodes) {
    if (!hasText(node.name)) survey.node(node).warning('MISSING_NODE_NAME', 'has no name of its own. Name it.');
  }
  for (const node of repeats(nodes, ({ id }) => id)) {
    survey.node(node).error('DUPLICATE_NODE_ID', `shares the id ${quote(node.id)} with another step. Change one.`);
  }
  for (const edge of repeats(edges, ({ id }) => id)) {
    survey.edge(edge).error('DUPLICATE_EDGE_ID', `shares its id with another path. Change one of them in the JSON.`);
  }
  countEnds(survey);
  checkEndpoints(survey);
  for (const node of survey.nodes.values()) {
    if (node.type === 'start' && survey.incoming(node.id).length > 0) {
      survey
        .node(node)
        .error('START_HAS_INCOMING', 'is the start, so no path may lead to it. Lead back to a later step.');
    } else if (node.type === 'end' && survey.outgoing(node.id).length > 0) {
      survey.node(node).error('END_HAS_OUTGOING', 'is an end, so no path may leave it. Remove those that do.');
    }
  }
  for (const node of nodes) if (node.type === 'action') checkAction(node.config ?? {}, survey.node(node));
}

function countEnds(survey: Survey): void {
  const { workflow, whole } = survey;
  const [first, second] = workflow.nodes.filter(({ type }) => type === 'start');
  if (!first) whole.error('NO_START_NODE', 'has no start. Add one, and connect it to the first step.');
  else if (second) {
    const names = `${survey.named(first.id)} and ${survey.named(second.id)}`;
    whole.error('MULTIPLE_START_NODES', `has more than one start: ${names}. Keep one, and split after it.`);
  }
  if (!workflow.nodes.some(({ type }) => type === 'end')) {
    whole.error('NO_END_NODE', 'has no end. Add one, and connect the last step to it.');
  }
}

function checkEndpoints(survey: Survey): void {
  const { edges } = survey.workflow;
  for (const edge of edges) {
    if (!survey.nodes.has(edge.source)) {
      survey.edge(edge).error('INVALID_EDGE_SOURCE', 'leaves a step that does not exist. Reconnect or remove it.');
    }
    if (!survey.nodes.has(edge.target)) {
      survey.edge(edge).error('INVALID_EDGE_TARGET', 'leads to a step that does not exist. Reconnect or remove it.');
    }
  }
  const untimed = edges.filter(({ timer }) => !timer);
  for (const edge of untimed.filter(({ source, target }) => source === target)) {
    survey.edge(edge).warning('SELF_LOOP_EDGE', 'repeats its own step. Check that a condition ends the loop.');
  }
  for (const edge of repeats(untimed, ({ source, target }) => `${source.length} ${source}${target}`)) {
    survey.edge(edge).warning('DUPLICATE_EDGE', 'runs beside another between the same two steps. Combine them.');
  }
}
