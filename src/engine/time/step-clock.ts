// The timers that a step's token carries.
import type { GraphNode } from '../../workflow/graph/graph.js';
import { isWaitingStep } from '../../workflow/reading.js';
import type { Timer, Token } from '../state.js';
import { later, spanOf } from './instants.js';

/** The timer edges and the timeout of a step that is entered now. A `deadline` is worked out when the step begins. */
export function startTimers(node: GraphNode, now: number): Timer[] | undefined {
  if (!isWaitingStep(node.def) || (node.timers.length === 0 && !node.timeout)) return undefined;
  const timers = node.timers.map(
    (edge): Timer => ({ kind: 'edge', due: later(now, spanOf(edge.def.timer?.after)), edgeId: edge.id, slot: 0 }),
  );
  if (node.timeout && !node.def.config?.deadline)
    timers.push({ kind: 'timeout', due: later(now, spanOf(node.def.config?.timeout)) });
  return timers.length > 0 ? timers : undefined;
}

export function replaceTimer(token: Token, timer: Timer, next?: Timer): Timer[] | undefined {
  const timers = (token.timers ?? []).flatMap((other) => (other === timer ? (next ?? []) : other));
  return timers.length > 0 ? timers : undefined;
}
