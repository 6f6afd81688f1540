// What each step saves in the context, as far as the definition tells.
import { keysRead } from '../expression/index.js';
import { append } from './collections.js';
import { type ExpressionSite, expressionsOf } from './expressions.js';
import { type Field, keyOf } from './fields/field.js';
import type { Mapping, Workflow, WorkflowNode } from './format.js';
import { oncePer } from './once.js';
import { hasText, type Optional } from './optional.js';
import { declaredFields, nameOf } from './reading.js';

export interface Saved {
  readonly key: string;
  readonly node: WorkflowNode;
  /** A form's or an action's field, a join's result or list, or a value that an expression computes. */
  readonly source: 'field' | 'result' | 'list' | 'computed';
  /** What it holds. A join's result and lists are described as fields too; a computed value could be anything. */
  readonly field?: Field;
}

const RESULTS = [
  { value: 'reached', label: 'Reached' },
  { value: 'not_reached', label: 'Not reached' },
];

function keysOf(mappings: Optional<readonly Mapping[]>): string[] {
  return (mappings ?? []).map(({ contextKey }) => contextKey).filter(hasText);
}

function computedKeys(node: WorkflowNode): string[] {
  if (node.type === 'receive-event') return keysOf(node.config?.outputs);
  if (node.type !== 'action' || node.config?.actionType !== 'set') return [];
  const declared = new Set(declaredFields(node).map(({ name }) => name));
  return Object.keys(node.config.inputs ?? {}).filter((name) => !declared.has(name));
}

/** What the node's join saves, which the step itself can already read. */
export function savedByJoin(node: WorkflowNode): Saved[] {
  const results = [node.join?.resultKey].filter(hasText).map((key): Saved => {
    return { key, node, source: 'result', field: { name: key, label: 'Result', widget: 'radio', options: RESULTS } };
  });
  const lists = keysOf(node.join?.collect).map((key): Saved => {
    return { key, node, source: 'list', field: { name: key, type: 'object', widget: 'multiselect' } };
  });
  return [...results, ...lists];
}

export function answersOf(node: WorkflowNode): Saved[] {
  const fields = declaredFields(node).filter(({ name }) => hasText(name));
  return [
    ...fields.map((field): Saved => ({ key: keyOf(field), node, source: 'field', field })),
    ...computedKeys(node).map((key): Saved => ({ key, node, source: 'computed' })),
    ...savedByJoin(node),
  ];
}

export function groupByKey(nodes: Iterable<WorkflowNode>): ReadonlyMap<string, readonly Saved[]> {
  const byKey = new Map<string, Saved[]>();
  for (const node of nodes) for (const saved of answersOf(node)) append(byKey, saved.key, saved);
  return byKey;
}

export const answersByKey = oncePer((workflow: Workflow) => groupByKey(workflow.nodes));

/** The saved answers that an expression spells out, through `context` or `branch`. */
export function keysReadBy({ text }: Pick<ExpressionSite, 'text'>): string[] {
  return [...keysRead(text, 'context'), ...keysRead(text, 'branch')];
}

export const keysReadIn = oncePer(
  (workflow: Workflow): ReadonlySet<string> => new Set(expressionsOf(workflow).flatMap(keysReadBy)),
);

/** Hands out keys that nothing in the workflow saves or reads, each once: `approved`, `approved2`, `approved3`. */
export function keyMaker(workflow: Workflow): (stem: string) => string {
  const used = new Set([...answersByKey(workflow).keys(), ...keysReadIn(workflow)]);
  return (stem) => {
    let key = stem;
    for (let count = 2; used.has(key); count++) key = `${stem}${count}`;
    used.add(key);
    return key;
  };
}

const MOST_STEPS_NAMED = 2;

/** "Request: Amount". A question that several steps save under one key is named with each of them. */
export function answerName(question: string, savers: readonly Pick<Saved, 'node'>[]): string {
  const steps = [...new Set(savers.map(({ node }) => nameOf(node)))];
  const named = steps.slice(0, MOST_STEPS_NAMED).join(', ') + (steps.length > MOST_STEPS_NAMED ? ', …' : '');
  return named === '' ? question : `${named}: ${question}`;
}
