// What a definition's members mean where they are absent or preset.
import type { JsonObject } from '../expression/json.js';
import type { Field } from './fields/field.js';
import type { ForEach, JoinSettings, NodeOf, NodeType, SplitMode, WorkflowEdge, WorkflowNode } from './format.js';
import { configOf, descriptorOf, NODE_TYPES, type WaitingType } from './node-types/index.js';
import { hasText, type Optional } from './optional.js';

export { isExpression } from './schema/expressions.js';

function presetOf(node: WorkflowNode) {
  return descriptorOf(node).preset?.(configOf(node));
}

export function nameOf(node: WorkflowNode): string {
  return hasText(node.name) ? node.name : node.id;
}

export type WaitingNode = { [T in WaitingType]: NodeOf<T> }[WaitingType];

/** A step that can park its token, and so can have a timeout and timer edges. */
export function isWaitingStep(node: WorkflowNode): node is WaitingNode {
  return descriptorOf(node).waits;
}

/** An ordinary edge: one that routing considers when the step finishes. */
export function isFlow(edge: WorkflowEdge): boolean {
  return !edge.isTimeout && !edge.timer && !edge.on;
}

/** It sends a branch while its step stays open: a timer edge, or a catch edge with `keepOpen`. */
export function isSide(edge: WorkflowEdge): boolean {
  return edge.on ? edge.on.keepOpen === true : Boolean(edge.timer);
}

/** It closes its step before that is done: the timeout edge, or any other catch edge. */
export function isExit(edge: WorkflowEdge): boolean {
  return !isFlow(edge) && !isSide(edge);
}

/** The names under `each` that hold the item's place in its list, and the list's length. */
export const ITEM_COUNTERS: readonly string[] = ['index', 'count'];

/** The name under `each` that holds the item. */
export function itemNameOf(forEach: ForEach): string {
  return forEach.as ?? 'item';
}

/** The join that closes the items. */
export function itemsJoinOf(forEach: ForEach): JoinSettings {
  return forEach.join ?? { kind: 'wait_all' };
}

/** A vote with a ballot for each item, whose screens keep each ballot from the other voters until it has closed. */
export function sealsBallots(node: WorkflowNode | undefined): boolean {
  return (
    node?.type === 'human-task' && node.forEach?.join?.kind === 'quorum' && node.config?.hideEarlierAnswers === true
  );
}

export function isUnconditional(edge: WorkflowEdge): boolean {
  return !edge.isDefault && !hasText(edge.condition);
}

/** The split that is written on the node or preset by its gateway kind. */
export function declaredSplit(node: WorkflowNode): SplitMode | undefined {
  return node.split ?? presetOf(node)?.split;
}

function isInferredFork(node: WorkflowNode, flows: readonly WorkflowEdge[]): boolean {
  return !declaredSplit(node) && flows.length > 1 && flows.every(isUnconditional);
}

export function splitModeOf(node: WorkflowNode, flows: readonly WorkflowEdge[]): SplitMode {
  return declaredSplit(node) ?? (isInferredFork(node, flows) ? 'all' : 'first');
}

/** The join that is written on the node, or preset by its gateway kind where edges meet. */
export function declaredJoin(node: WorkflowNode, incomingEdges: number): JoinSettings | undefined {
  const preset = incomingEdges > 1 ? presetOf(node) : undefined;
  return node.join ?? (preset && { kind: preset.join });
}

/** The fields that a node declares, such as a start's inputs or a task's outputs. */
export function declaredFields(node: WorkflowNode): readonly Field[] {
  const { fieldsIn } = descriptorOf(node);
  const config: { readonly [member: string]: unknown } = configOf(node);
  return (fieldsIn && (config[fieldsIn] as Optional<readonly Field[]>)) ?? [];
}

/** The member of `config` that lists the fields, for a type that has any. */
export function fieldsMemberOf(type: NodeType): 'inputs' | 'outputs' | undefined {
  return NODE_TYPES[type].fieldsIn;
}

/** The values that a step works out by name when it begins. A text is an expression. */
export function inputsOf(node: WorkflowNode): JsonObject {
  return descriptorOf(node).inputs?.(configOf(node)) ?? {};
}
