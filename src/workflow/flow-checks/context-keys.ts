// Which context keys a step writes, shows and reads, as far as the definition tells.
import { keysRead, templateHoles } from '../../expression/index.js';
import { keyOf } from '../fields/field.js';
import type { Mapping, Optional, WorkflowNode } from '../format.js';
import type { GraphNode } from '../graph/graph.js';
import { hasText, isExpression } from '../reading.js';

function keysIn(expressions: readonly unknown[]): string[] {
  return expressions.flatMap((text) => (typeof text === 'string' ? keysRead(text, 'context') : []));
}

function mapped(mappings: Optional<readonly Mapping[]>): string[] {
  return (mappings ?? []).map((mapping) => mapping.contextKey).filter(hasText);
}

function outputKeys(node: WorkflowNode): string[] {
  if (node.type === 'receive-event') return mapped(node.config?.outputs);
  if (node.type !== 'action' && node.type !== 'human-task') return [];
  const fields = node.config?.outputs ?? [];
  const computed = node.type === 'action' && node.config?.actionType === 'set' ? node.config.inputs : undefined;
  const undeclared = Object.keys(computed ?? {}).filter((name) => !fields.some((field) => field.name === name));
  return [...fields.map(keyOf), ...undeclared];
}

export function keysWritten({ def }: GraphNode): string[] {
  return [...outputKeys(def), ...mapped(def.join?.collect), ...[def.join?.resultKey].filter(hasText)];
}

export function keysShown({ def }: GraphNode): string[] {
  if (def.type !== 'human-task') return [];
  const { title, body, inputs } = def.config ?? {};
  return keysIn([title, ...templateHoles(body ?? ''), ...Object.values(inputs ?? {})]);
}

function ownExpressions(node: WorkflowNode): unknown[] {
  if (node.type === 'action') return Object.values(node.config?.inputs ?? {});
  if (node.type === 'human-task') {
    const { assignee, candidateGroups, priority, due } = node.config ?? {};
    return [assignee, candidateGroups, priority, due].filter((text) => typeof text === 'string' && isExpression(text));
  }
  if (node.type !== 'receive-event') return [];
  const { match, outputs, correlationKey } = node.config ?? {};
  return [...(match ?? []), ...(outputs ?? []).map((mapping) => mapping.expression), correlationKey?.subscriptionKey];
}

/** The keys read when a token arrives at the node or works there. */
export function keysReadAt(node: GraphNode): string[] {
  const { join } = node.def;
  const atJoin = [join?.condition, ...(join?.collect ?? []).map((mapping) => mapping.expression)];
  return [...keysShown(node), ...keysIn([...atJoin, ...ownExpressions(node.def)])];
}

export function keysReadLeaving(node: GraphNode): string[] {
  return keysIn(node.flows.map((edge) => edge.def.condition));
}
