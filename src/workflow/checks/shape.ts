import { getOwn, isList, isObject, type Json, type JsonObject } from '../../expression/json.js';
import { foundIn } from '../called-problems.js';
import type { Problem } from '../format.js';
import { NODE_TYPES } from '../node-types/index.js';
import { clip, Report } from '../report.js';
import { checkMembers, type Shape } from '../schema/shape.js';
import { EDGE_MEMBERS, NODE_MEMBERS, WORKFLOW_MEMBERS } from '../schema/workflow.js';
import { checkHeader } from './structure.js';

/**
 * Checks JSON types against the schema. With no finding, the input is a `Workflow`, but for two things that
 * `checkDefinition` reports as errors: an absent `id` or `name`, and the members of a retry policy.
 */
export function checkShape(input: unknown): Problem[] {
  const carried = isObject(input) && isList(input['workflows']) ? input['workflows'] : [];
  const inCarried = carried.flatMap((called, index) => {
    const name = clip(textIn(called, 'name') ?? textIn(called, 'id') ?? `workflows[${index}]`);
    return checkWorkflow(called).map(({ severity, code, message }) => foundIn(name, { severity, code, message }));
  });
  return [...checkWorkflow(input), ...inCarried];
}

function checkWorkflow(input: unknown): Problem[] {
  const problems: Problem[] = [];
  const report = new Report(problems);
  if (!isObject(input)) {
    report.error('INVALID_WORKFLOW', 'shape.notWorkflow');
    return problems;
  }
  if (input['nodes'] == null) {
    checkHeader({ id: textIn(input, 'id') ?? '', name: textIn(input, 'name') ?? '', nodes: [], edges: [] }, report);
    return problems;
  }
  checkMembers(input, WORKFLOW_MEMBERS, '', report);
  checkDrawing(input, problems);
  return problems;
}

function checkDrawing({ nodes, edges }: JsonObject, problems: Problem[]): void {
  if (isList(nodes)) for (const [index, node] of nodes.entries()) checkNode(node, index, problems);
  const names = new Map((isList(nodes) ? nodes : []).map((node) => [textIn(node, 'id'), textIn(node, 'name')]));
  const nameOf = (id: string) => clip(names.get(id) ?? id);
  if (isList(edges)) for (const [index, edge] of edges.entries()) checkEdge(edge, index, nameOf, problems);
}

function textIn(owner: Json, member: string): string | undefined {
  const value = isObject(owner) ? owner[member] : undefined;
  return typeof value === 'string' && value.trim() !== '' ? value : undefined;
}

function checkNode(node: Json, index: number, problems: Problem[]): void {
  const nodeId = textIn(node, 'id');
  const report = new Report(problems, nodeId ? { nodeId } : {}, () => {
    const name = textIn(node, 'name') ?? nodeId;
    return name ? { step: clip(name) } : { stepNumber: index + 1 };
  });
  if (!isObject(node)) return report.error('INVALID_NODE', 'shape.notNode');
  checkMembers(node, NODE_MEMBERS, '', report);
  const { config, type } = node;
  if (!isObject(config) || typeof type !== 'string') return;
  getOwn<{ readonly config: Shape }>(NODE_TYPES, type)?.config.checkParts?.(config, 'config', report);
  if (type === 'subflow' && isObject(config['workflow'])) checkDrawing(config['workflow'], problems);
}

function checkEdge(edge: Json, index: number, nameOf: (nodeId: string) => string, problems: Problem[]): void {
  const edgeId = textIn(edge, 'id');
  const [source, target] = [textIn(edge, 'source'), textIn(edge, 'target')];
  const subject = () => (source && target ? { from: nameOf(source), to: nameOf(target) } : { pathNumber: index + 1 });
  const report = new Report(problems, edgeId ? { edgeId } : {}, subject);
  if (isObject(edge)) checkMembers(edge, EDGE_MEMBERS, '', report);
  else report.error('INVALID_EDGE', 'shape.notEdge');
}
