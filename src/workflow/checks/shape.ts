import { getOwn, isList, isObject, type Json, type JsonObject } from '../../expression/json.js';
import { checkFieldShape } from '../fields/check-field.js';
import type { Problem } from '../format.js';
import { quote, Report } from './report.js';
import {
  CONFIG_ENTRIES,
  CONFIG_RULES,
  EDGE_RULES,
  type Entries,
  NODE_RULES,
  optionEntries,
  type Rules,
  WORKFLOW_RULES,
} from './shape-rules.js';
import { checkHeader } from './structure.js';

/**
 * Checks JSON types. With no finding, the input is a `Workflow`, but for two things that `checkDefinition`
 * reports as errors: an absent `id` or `name`, and the members of a retry policy.
 */
export function checkShape(input: unknown): Problem[] {
  const problems: Problem[] = [];
  const report = new Report(problems, {}, () => 'The workflow');
  if (!isObject(input)) {
    report.error('INVALID_WORKFLOW', 'is not a JSON object. It needs { } around "id", "name", "nodes" and "edges".');
    return problems;
  }
  const { nodes, edges } = input;
  if (nodes == null) {
    checkHeader({ id: textIn(input, 'id') ?? '', name: textIn(input, 'name') ?? '', nodes: [], edges: [] }, report);
    return problems;
  }
  checkMembers(input, WORKFLOW_RULES, '', report);
  if (isList(nodes)) for (const [index, node] of nodes.entries()) checkNode(node, index, problems);
  const names = new Map((isList(nodes) ? nodes : []).map((node) => [textIn(node, 'id'), textIn(node, 'name')]));
  const nameOf = (id: string) => quote(names.get(id) ?? id);
  if (isList(edges)) for (const [index, edge] of edges.entries()) checkEdge(edge, index, nameOf, problems);
  return problems;
}

function textIn(owner: Json, member: string): string | undefined {
  const value = isObject(owner) ? owner[member] : undefined;
  return typeof value === 'string' && value.trim() !== '' ? value : undefined;
}

function found(value: Json | undefined): string {
  if (typeof value === 'string') return quote(value);
  if (typeof value !== 'object' || value === null) return String(value);
  return isList(value) ? 'this list' : 'this object';
}

function checkMembers(owner: JsonObject, rules: Rules, path: string, report: Report): void {
  for (const member in rules) {
    const rule = rules[member];
    const value = owner[member];
    if (!rule || (value == null && !rule[1].required)) continue;
    const [code, { wanted, fits, members }] = rule;
    const name = path + member;
    if (value == null) report.error(code, `has no "${name}". Add it as ${wanted}.`);
    else if (!fits(value)) report.error(code, `cannot have ${found(value)} as its "${name}". Make it ${wanted}.`);
    else if (members && isObject(value)) checkMembers(value, members, `${name}.`, report);
    else if (members && isList(value)) {
      for (const [i, item] of value.filter(isObject).entries()) checkMembers(item, members, `${name}[${i}].`, report);
    }
  }
}

function checkEntries(owner: JsonObject, { member, code, rules, areFields }: Entries, path: string, report: Report) {
  const entries = owner[member];
  if (!isList(entries)) return;
  for (const [index, entry] of entries.entries()) {
    const name = `${path}${member}[${index}]`;
    if (!isObject(entry)) {
      report.error(code, `cannot have ${found(entry)} as its "${name}". Make it an object in { }.`);
      continue;
    }
    checkMembers(entry, rules, `${name}.`, report);
    if (!areFields) continue;
    checkEntries(entry, optionEntries(entry), `${name}.`, report);
    report.include(checkFieldShape(entry));
  }
}

function checkNode(node: Json, index: number, problems: Problem[]): void {
  const nodeId = textIn(node, 'id');
  const report = new Report(problems, nodeId ? { nodeId } : {}, () => {
    const name = textIn(node, 'name') ?? nodeId;
    return name ? quote(name) : `Step number ${index + 1}`;
  });
  if (!isObject(node)) return report.error('INVALID_NODE', 'is not an object. It needs { } around "id" and "type".');
  checkMembers(node, NODE_RULES, '', report);
  const { config, type } = node;
  if (!isObject(config) || typeof type !== 'string') return;
  checkMembers(config, getOwn(CONFIG_RULES, type) ?? {}, 'config.', report);
  const entries = getOwn(CONFIG_ENTRIES, type);
  if (entries) checkEntries(config, entries, 'config.', report);
}

function checkEdge(edge: Json, index: number, nameOf: (nodeId: string) => string, problems: Problem[]): void {
  const edgeId = textIn(edge, 'id');
  const [source, target] = [textIn(edge, 'source'), textIn(edge, 'target')];
  const subject = () =>
    source && target ? `The path from ${nameOf(source)} to ${nameOf(target)}` : `Path number ${index + 1}`;
  const report = new Report(problems, edgeId ? { edgeId } : {}, subject);
  if (isObject(edge)) checkMembers(edge, EDGE_RULES, '', report);
  else report.error('INVALID_EDGE', 'is not an object. It needs { } around "id", "source" and "target".');
}
