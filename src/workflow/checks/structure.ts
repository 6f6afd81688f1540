import { repeats } from '../collections.js';
import type { Workflow } from '../format.js';
import { hasText } from '../optional.js';
import { isFlow, isSide } from '../reading.js';
import { clip, type Report } from '../report.js';
import { allNodes, type Level, levelsOf } from '../subflows.js';
import type { Checker } from './checker.js';

export function checkHeader({ id, name, nodes }: Workflow, report: Report): void {
  if (!hasText(id)) report.error('MISSING_WORKFLOW_ID', 'structure.noId');
  if (!hasText(name)) report.error('MISSING_WORKFLOW_NAME', 'structure.noName');
  if (nodes.length === 0) report.error('EMPTY_WORKFLOW', 'structure.noSteps');
}

export function checkStructure(checker: Checker): void {
  const [nodes, edges] = [allNodes(checker.workflow), checker.edges];
  checkHeader(checker.workflow, checker.whole);
  if (nodes.length === 0) return;
  for (const node of nodes) {
    if (!hasText(node.name)) checker.node(node).warning('MISSING_NODE_NAME', 'structure.unnamedStep');
  }
  for (const node of repeats(nodes, ({ id }) => id)) {
    checker.node(node).error('DUPLICATE_NODE_ID', 'structure.sameStepId', { id: clip(node.id) });
  }
  for (const edge of repeats(edges, ({ id }) => id)) {
    checker.edge(edge).error('DUPLICATE_EDGE_ID', 'structure.samePathId');
  }
  for (const level of levelsOf(checker.workflow)) {
    countEnds(level, checker);
    checkEndpoints(level, checker);
  }
  for (const node of checker.nodes.values()) {
    if (node.type === 'start' && checker.incoming(node.id).length > 0) {
      checker.node(node).error('START_HAS_INCOMING', 'structure.intoStart');
    } else if (node.type === 'end' && checker.outgoing(node.id).length > 0) {
      checker.node(node).error('END_HAS_OUTGOING', 'structure.outOfEnd');
    }
  }
}

function countEnds({ nodes, around }: Level, checker: Checker): void {
  const parent = around.at(-1);
  const whole = parent ? checker.node(parent) : checker.whole;
  const [first, second] = nodes.filter(({ type }) => type === 'start');
  if (!first) whole.error('NO_START_NODE', 'structure.noStart');
  else if (second) {
    const names = { first: checker.named(first.id), second: checker.named(second.id) };
    whole.error('MULTIPLE_START_NODES', 'structure.twoStarts', names);
  }
  if (!nodes.some(({ type }) => type === 'end')) {
    whole.error('NO_END_NODE', 'structure.noEnd');
  }
}

function checkEndpoints({ nodes, edges }: Level, checker: Checker): void {
  const own = new Set(nodes.map(({ id }) => id));
  for (const edge of edges) {
    if (!own.has(edge.source)) {
      const sentence = checker.nodes.has(edge.source) ? 'subflow.crossingPath' : 'structure.noSource';
      checker.edge(edge).error('INVALID_EDGE_SOURCE', sentence);
    }
    if (!own.has(edge.target)) {
      const sentence = checker.nodes.has(edge.target) ? 'subflow.crossingPath' : 'structure.noTarget';
      checker.edge(edge).error('INVALID_EDGE_TARGET', sentence);
    }
  }
  const untimed = edges.filter((edge) => !isSide(edge) && !edge.on);
  for (const edge of untimed.filter(({ source, target }) => source === target)) {
    checker.edge(edge).warning('SELF_LOOP_EDGE', 'structure.selfLoop');
  }
  // A timeout path may lead to the same step as an ordinary one: "go on anyway after two days".
  for (const edge of repeats(edges.filter(isFlow), ({ source, target }) => `${source.length} ${source}${target}`)) {
    checker.edge(edge).warning('DUPLICATE_EDGE', 'structure.twinPath');
  }
}
