// The one list of the places where a workflow holds expressions. Finding them and rewriting them are the same walk.
import { templateHoles } from '../expression/index.js';
import { isList, type JsonObject } from '../expression/json.js';
import type { Field } from './fields/field.js';
import type { EventConfig, JoinSettings, Mapping, TaskConfig, Workflow, WorkflowEdge, WorkflowNode } from './format.js';
import { hasText, type Optional } from './optional.js';
import { isExpression } from './reading.js';

const STEP = ['context', 'branch'] as const;
const FORM = [...STEP, 'form'] as const;
const EVENT = [...STEP, 'event'] as const;

/** Each place, with the roots that an expression there may read. */
const ROOTS = {
  condition: STEP,
  vote: STEP,
  collect: STEP,
  title: STEP,
  body: STEP,
  input: STEP,
  assignee: STEP,
  candidateGroups: STEP,
  priority: STEP,
  due: STEP,
  match: EVENT,
  eventOutput: EVENT,
  subscriptionKey: STEP,
  eventKey: ['event'],
  defaultFrom: STEP,
  showIf: FORM,
  requiredIf: FORM,
  validIf: FORM,
} as const;

export type Place = keyof typeof ROOTS;

/** One expression and where it stands. Each hole of a task's body is one. */
export interface ExpressionSite {
  readonly text: string;
  readonly place: Place;
  readonly roots: readonly string[];
  /** An edge's condition has its edge, and every other expression its node. */
  readonly node?: WorkflowNode;
  readonly edge?: WorkflowEdge;
  /** The field whose rule it is, and the repeating groups around that field, outermost first. */
  readonly field?: Field;
  readonly groups: readonly Field[];
}

type Rewrite = (site: ExpressionSite) => string;
type Visit = (place: Place, text: string, field?: Field, groups?: readonly Field[]) => string;

const FIELD_RULES = ['defaultFrom', 'showIf', 'requiredIf', 'validIf'] as const;

export function expressionsOf(workflow: Workflow): ExpressionSite[] {
  return gather((note) => rewriteExpressions(workflow, note));
}

/** Those of a node's settings, fields and join, without the conditions of its edges. */
export function expressionsAt(node: WorkflowNode): ExpressionSite[] {
  return gather((note) => rewriteNode(node, note));
}

/** Replaces each expression with what `rewrite` gives for it. A part in which nothing changes stays the same object. */
export function rewriteExpressions<T extends Pick<Workflow, 'nodes' | 'edges'>>(workflow: T, rewrite: Rewrite): T {
  const rewriteEdge = (edge: WorkflowEdge) => {
    if (!hasText(edge.condition)) return edge;
    const condition = rewrite({ text: edge.condition, place: 'condition', roots: ROOTS.condition, edge, groups: [] });
    return changed(edge, { condition });
  };
  return changed(workflow, {
    nodes: mapped(workflow.nodes, (node) => rewriteNode(node, rewrite)),
    edges: mapped(workflow.edges, rewriteEdge),
  });
}

function gather(walk: (note: Rewrite) => unknown): ExpressionSite[] {
  const sites: ExpressionSite[] = [];
  walk((site) => {
    sites.push(site);
    return site.text;
  });
  return sites;
}

function changed<T extends object>(owner: T, members: { readonly [member: string]: unknown }): T {
  const differing = Object.entries(members).filter(([member, value]) => value !== Reflect.get(owner, member));
  return differing.length === 0 ? owner : { ...owner, ...Object.fromEntries(differing) };
}

function mapped<T>(items: Optional<readonly T[]>, change: (item: T) => T): Optional<readonly T[]> {
  const next = items?.map(change);
  return next?.some((item, index) => item !== items?.[index]) ? next : items;
}

function visited<T>(place: Place, value: T, visit: Visit): T | string {
  return typeof value === 'string' && hasText(value) ? visit(place, value) : value;
}

function rewriteNode(node: WorkflowNode, rewrite: Rewrite): WorkflowNode {
  const visit: Visit = (place, text, field, groups = []) => {
    const roots = groups.length > 0 && place !== 'defaultFrom' ? [...ROOTS[place], 'item'] : ROOTS[place];
    return rewrite({ text, place, roots, node, groups, ...(field && { field }) });
  };
  return changed(node, { join: node.join && rewriteJoin(node.join, visit), config: rewriteConfig(node, visit) });
}

function rewriteConfig(node: WorkflowNode, visit: Visit): unknown {
  if (!node.config) return node.config;
  switch (node.type) {
    case 'start':
      return changed(node.config, { inputs: rewriteFields(node.config.inputs, [], visit) });
    case 'action':
      return changed(node.config, {
        inputs: rewriteInputs(node.config.inputs, visit),
        outputs: rewriteFields(node.config.outputs, [], visit),
      });
    case 'human-task':
      return rewriteTask(node.config, visit);
    case 'receive-event':
      return rewriteReceiver(node.config, visit);
    case 'end':
    case 'gateway':
    case 'wait':
      return node.config;
  }
}

function rewriteJoin(join: JoinSettings, visit: Visit): JoinSettings {
  return changed(join, {
    condition: visited('vote', join.condition, visit),
    collect: rewriteMappings('collect', join.collect, visit),
  });
}

function rewriteTask(config: TaskConfig, visit: Visit): TaskConfig {
  const unlessValue: Visit = (place, text) => (isExpression(text) ? visit(place, text) : text);
  const group = <T>(name: T) => visited('candidateGroups', name, unlessValue);
  const { candidateGroups } = config;
  return changed(config, {
    title: visited('title', config.title, visit),
    body: config.body && rewriteHoles(config.body, visit),
    inputs: rewriteInputs(config.inputs, visit),
    assignee: visited('assignee', config.assignee, unlessValue),
    candidateGroups: isList(candidateGroups) ? mapped(candidateGroups, group) : group(candidateGroups),
    priority: visited('priority', config.priority, unlessValue),
    due: visited('due', config.due, unlessValue),
    outputs: rewriteFields(config.outputs, [], visit),
  });
}

function rewriteReceiver(config: EventConfig, visit: Visit): EventConfig {
  const { correlationKey: key } = config;
  return changed(config, {
    match: mapped(config.match, (text) => visited('match', text, visit)),
    outputs: rewriteMappings('eventOutput', config.outputs, visit),
    correlationKey:
      key &&
      changed(key, {
        subscriptionKey: visited('subscriptionKey', key.subscriptionKey, visit),
        eventKey: visited('eventKey', key.eventKey, visit),
      }),
  });
}

function rewriteMappings(place: Place, mappings: Optional<readonly Mapping[]>, visit: Visit) {
  return mapped(mappings, (mapping) => changed(mapping, { expression: visited(place, mapping.expression, visit) }));
}

function rewriteInputs(inputs: Optional<JsonObject>, visit: Visit): Optional<JsonObject> {
  if (!inputs) return inputs;
  const entries = Object.entries(inputs).map(([name, value]) => [name, visited('input', value, visit)] as const);
  return changed(inputs, Object.fromEntries(entries));
}

function rewriteFields(fields: Optional<readonly Field[]>, groups: readonly Field[], visit: Visit): unknown {
  return mapped(fields, (field) => {
    const inField: Visit = (place, text) => visit(place, text, field, groups);
    const rules = FIELD_RULES.map((rule) => [rule, visited(rule, field[rule], inField)] as const);
    const inner = field.fields && rewriteFields(field.fields, [...groups, field], visit);
    return changed(field, { ...Object.fromEntries(rules), fields: inner });
  });
}

function rewriteHoles(body: string, visit: Visit): string {
  const opening = /(?<!\\)\$\{\s*/g;
  let [rewritten, from] = ['', 0];
  for (const hole of templateHoles(body)) {
    opening.lastIndex = from;
    opening.exec(body);
    rewritten += body.slice(from, opening.lastIndex) + visit('body', hole);
    from = opening.lastIndex + hole.length;
  }
  return rewritten + body.slice(from);
}
