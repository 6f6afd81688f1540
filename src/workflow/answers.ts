// What each step saves in the context, as far as the definition tells.
import { t } from '../messages/t.js';
import { keysRead } from '../expression/index.js';
import { append } from './collections.js';
import { type ExpressionSite, expressionsOf, type Place } from './expressions.js';
import { type Field, holdsAnswer, keyOf } from './fields/field.js';
import { mayBeHidden } from './fields/sections.js';
import type { JoinSettings, Workflow, WorkflowEdge, WorkflowNode } from './format.js';
import { configOf, descriptorOf } from './node-types/index.js';
import { oncePer } from './once.js';
import { hasText, type Optional } from './optional.js';
import { declaredFields, nameOf } from './reading.js';
import { keysOf } from './schema/expressions.js';
import { levelsOf } from './subflows.js';

export interface Saved {
  readonly key: string;
  readonly node: WorkflowNode;
  /** A form's or an action's field, a join's result or list, or a value that an expression computes. */
  readonly source: 'field' | 'result' | 'list' | 'computed';
  /** What it holds. A join's result and lists are described as fields too; a computed value could be anything. */
  readonly field?: Field;
  /** The button whose form asks for it. `node` is then the step that the button interrupts. */
  readonly edge?: WorkflowEdge;
  /** The for-each step with whose items it stays. Nothing outside that step can read it. */
  readonly list?: WorkflowNode;
}

/** What a join saves under its `resultKey`. */
export const JOIN_RESULTS = [
  {
    value: 'reached',
    get label() {
      return t('Reached ## a vote’s result');
    },
  },
  {
    value: 'not_reached',
    get label() {
      return t('Not reached ## a vote’s result');
    },
  },
];

function computedKeys(node: WorkflowNode): string[] {
  return descriptorOf(node).computedKeys?.(configOf(node)) ?? [];
}

/** The keys that the step itself writes, without those of its join. */
export function stepKeys(node: WorkflowNode): string[] {
  return [...declaredFields(node).filter(holdsAnswer).map(keyOf), ...computedKeys(node)];
}

/** What the node's join saves, which the step itself can already read. */
export function savedByJoin(node: WorkflowNode): Saved[] {
  return savedBy(node, node.join);
}

/** What gets out of a for-each step's items. */
export function savedByItems(node: WorkflowNode): Saved[] {
  const added = [node.forEach?.addedKey].filter(hasText).map((key) => savedList(node, key));
  return [...savedBy(node, node.forEach?.join), ...added];
}

function savedBy(node: WorkflowNode, join: Optional<JoinSettings>): Saved[] {
  const results = [join?.resultKey].filter(hasText).map((key): Saved => {
    return {
      key,
      node,
      source: 'result',
      field: { name: key, label: t('Result'), widget: 'radio', options: JOIN_RESULTS },
    };
  });
  return [...results, ...keysOf(join?.collect).map((key) => savedList(node, key))];
}

function savedList(node: WorkflowNode, key: string): Saved {
  return { key, node, source: 'list', field: { name: key, type: 'object', widget: 'multiselect' } };
}

export function answersOf(node: WorkflowNode): Saved[] {
  const fields = declaredFields(node).filter((field) => hasText(field.name) && holdsAnswer(field));
  const list = node.forEach && { list: node };
  return [
    ...fields.map((field): Saved => ({ key: keyOf(field), node, source: 'field', field, ...list })),
    ...computedKeys(node).map((key): Saved => ({ key, node, source: 'computed', ...list })),
    ...savedByJoin(node),
    ...savedByItems(node),
  ];
}

/** Whether a field's answer can be blank: it is optional, or it or its section can be hidden. */
export function canBeBlank({ field, node, edge }: Pick<Saved, 'field' | 'node' | 'edge'>): boolean {
  return !field?.required || mayBeHidden(field, edge?.on?.outputs ?? declaredFields(node));
}

/** What the form of a button saves. `node` is the edge's source. */
export function savedByButton(edge: WorkflowEdge, node: WorkflowNode): Saved[] {
  const fields = (edge.on?.button && edge.on.outputs) || [];
  return fields
    .filter((field) => hasText(field.name) && holdsAnswer(field))
    .map((field) => ({ key: keyOf(field), node, source: 'field', field, edge }));
}

export function groupByKey(nodes: Iterable<WorkflowNode>): ReadonlyMap<string, readonly Saved[]> {
  const byKey = new Map<string, Saved[]>();
  for (const node of nodes) for (const saved of answersOf(node)) append(byKey, saved.key, saved);
  return byKey;
}

/** With those of buttons and drawn subflows. A called workflow has answers of its own. */
export const answersByKey = oncePer((workflow: Workflow): ReadonlyMap<string, readonly Saved[]> => {
  const byKey = new Map<string, Saved[]>();
  for (const { nodes, edges, around } of levelsOf(workflow)) {
    const list = around.findLast(({ forEach }) => forEach);
    const buttons = edges.filter(({ on }) => on?.outputs);
    const byId = new Map(buttons.length > 0 ? nodes.map((node) => [node.id, node]) : []);
    const pressed = buttons.flatMap((edge) => {
      const source = byId.get(edge.source);
      return source ? savedByButton(edge, source) : [];
    });
    for (const saved of [...nodes.flatMap(answersOf), ...pressed])
      append(byKey, saved.key, list ? { list, ...saved } : saved);
  }
  return byKey;
});

/** Whether the expression stands where the answer can be read. */
export function isInReach({ list }: Saved, { lists }: Pick<ExpressionSite, 'lists'>): boolean {
  return !list || lists.includes(list);
}

/** The saved answers that an expression spells out, through `context` or `branch`. A call's outputs read another workflow's. */
export function keysReadBy({ text, place }: { readonly text: string; readonly place?: Place }): string[] {
  if (place === 'callOutput') return [];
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
