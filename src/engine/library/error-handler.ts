import { isObject } from '../../expression/json.js';
import { messageOf } from '../refusal.js';
import type { Decision } from '../run/host.js';
import type { NodeError } from './english.js';

/** A handler that throws or answers nonsense fails the instance, and is not asked again. */
export function handlerFailed(error: NodeError, cause: unknown): Decision {
  return { action: 'fail', reason: `${error.message} The error handler then failed: ${messageOf(cause)}` };
}

/** Takes Apitomy's capitals too. */
export function readDecision(error: NodeError, answer: unknown): Decision {
  const members: Readonly<Record<string, unknown>> = isObject(answer) ? answer : { action: answer };
  const { action: given, targetNodeId, reason } = members;
  const action = typeof given === 'string' ? given.toLowerCase() : undefined;
  if (action === 'fail') return typeof reason === 'string' ? { action, reason } : { action };
  if (action === 'retry' || action === 'incident') return { action };
  if (action === 'transition' && typeof targetNodeId === 'string') return { action, targetNodeId };
  return handlerFailed(error, 'It must answer "fail", "retry", "incident" or { action: "transition", targetNodeId }.');
}
