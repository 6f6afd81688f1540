import type { Checker } from '../checks/checker.js';
import { append } from '../collections.js';
import type { WorkflowNode } from '../format.js';
import { hasText } from '../optional.js';

/** Past this many alike, a receiver is paired with the first alone, or the pairs would number millions. */
const MOST_PAIRED = 10;

/** Warns of receivers that wait for the same events. */
export function checkTwinReceivers(checker: Checker): void {
  const groups = new Map<string, WorkflowNode[]>();
  for (const node of checker.nodes.values()) {
    if (node.type !== 'receive-event' || !hasText(node.config?.eventType)) continue;
    const key = JSON.stringify([node.config.eventType, node.config.match ?? []]);
    const earlier = groups.get(key) ?? [];
    for (const twin of earlier.length < MOST_PAIRED ? earlier : earlier.slice(0, 1)) {
      checker.node(node).warning('DUPLICATE_EVENT_RECEIVER', 'receiver.twin', { other: checker.named(twin.id) });
    }
    append(groups, key, node);
  }
}
