// What a definition's members mean where they are absent or preset.
import type { Field } from './fields/field.js';
import type { GatewayKind, JoinKind, JoinSettings, NodeOf, SplitMode, WorkflowEdge, WorkflowNode } from './format.js';
import { hasText } from './optional.js';

const PRESETS: Record<GatewayKind, { readonly split: SplitMode; readonly join: JoinKind }> = {
  parallel: { split: 'all', join: 'wait_all' },
  inclusive: { split: 'all', join: 'matching' },
  exclusive: { split: 'first', join: 'immediate' },
};

function presetOf(node: WorkflowNode) {
  return node.type === 'gateway' && node.config?.kind ? PRESETS[node.config.kind] : undefined;
}

export function nameOf(node: WorkflowNode): string {
  return hasText(node.name) ? node.name : node.id;
}

export type WaitingNode = NodeOf<'action'> | NodeOf<'human-task'> | NodeOf<'receive-event'> | NodeOf<'wait'>;

/** A step that can park its token, and so can have a timeout and timer edges. */
export function isWaitingStep(node: WorkflowNode): node is WaitingNode {
  return node.type !== 'start' && node.type !== 'end' && node.type !== 'gateway';
}

/** An ordinary edge: one that routing considers when the step finishes. */
export function isFlow(edge: WorkflowEdge): boolean {
  return !edge.isTimeout && !edge.timer;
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

/**
 * Tells `context.owner` and `'Chair'` from `Chair`, `P2D` and `2027-01-05`, in members that take a
 * value or an expression: an expression reads `context` or `branch`, or opens with a quote or `[`.
 */
export function isExpression(text: string): boolean {
  return /\b(?:context|branch)(?:\.\S|\[)|^\s*['"[]/.test(text);
}

/** The fields that a node declares: a start's inputs, or a task's or an action's outputs. */
export function declaredFields(node: WorkflowNode): readonly Field[] {
  if (node.type === 'start') return node.config?.inputs ?? [];
  return node.type === 'action' || node.type === 'human-task' ? (node.config?.outputs ?? []) : [];
}
