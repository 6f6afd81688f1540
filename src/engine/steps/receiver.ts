import { evaluateExpression, type Scope, testCondition, toText } from '../../expression/index.js';
import type { JsonObject } from '../../expression/json.js';
import { parseDuration } from '../../workflow/duration.js';
import type { EventConfig, NodeOf } from '../../workflow/format.js';
import { hasText, type Optional } from '../../workflow/optional.js';
import { raiseError } from '../flow/errors.js';
import { finishStep } from '../flow/finish-step.js';
import { scopeAt } from '../flow/passes.js';
import type { Run } from '../run/run.js';
import type { MovingToken } from '../run/moving-token.js';
import { isItemScope, scopesAround } from '../scopes/around.js';
import { mapOutputs } from './values.js';

/** Takes the oldest kept event that the receiver looks back to and has not had, or else waits for one. */
export function beginReceiver(run: Run, token: MovingToken, def: NodeOf<'receive-event'>): void {
  const config = def.config ?? {};
  const taker = takerName(run, token);
  const since = run.clock - (parseDuration(config.lookback ?? '') ?? Infinity);
  const kept = looksBack(config)
    ? run.events.find(
        ({ event, at, takenBy }) =>
          at >= since && !takenBy.includes(taker) && matches(config, scopeAt(run, token), event),
      )
    : undefined;
  if (!kept) {
    run.park(token, 'event');
    return;
  }
  run.events = run.events.map((other) => (other === kept ? { ...kept, takenBy: [...kept.takenBy, taker] } : other));
  receive(run, token, config, kept.event);
}

/** A receiver takes a kept event once: in a loop, not again, but in each item that it runs for. */
export function takerName(run: Run, token: MovingToken): string {
  const items = scopesAround(run.live, token).filter(isItemScope);
  return items.length === 0 ? token.nodeId : JSON.stringify([token.nodeId, ...items.map(({ scope }) => scope.index)]);
}

export function looksBack(config: EventConfig): boolean {
  return config.lookback !== 'none';
}

/** A correlation key as text. Null never matches. */
export function correlationKey(expression: Optional<string>, scope: Scope): string | null {
  try {
    const key = evaluateExpression(expression ?? '', scope);
    return key === null ? null : toText(key);
  } catch {
    return null;
  }
}

/** An expression that fails means no match: the event may be meant for someone else. */
export function matches(config: EventConfig, scope: Scope, event: JsonObject): boolean {
  if (!hasText(config.eventType) || event['type'] !== config.eventType) return false;
  if (config.correlationKey) {
    const key = correlationKey(config.correlationKey.subscriptionKey, scope);
    if (key === null || key !== correlationKey(config.correlationKey.eventKey, { context: {}, event })) return false;
  }
  try {
    return (config.match ?? []).every((condition) => testCondition(condition, { ...scope, event }));
  } catch {
    return false;
  }
}

/** Finishes the step with the event, or with what its mappings make of it: all of them or none. */
export function receive(run: Run, token: MovingToken, config: EventConfig, event: JsonObject): void {
  if (!config.outputs?.length) return finishStep(run, token, event);
  const mapped = mapOutputs(
    run.live.nodeOf(token),
    config.outputs,
    { ...scopeAt(run, token), event },
    'error.eventOutput',
  );
  if (mapped.error) raiseError(run, token, 'run', mapped.error);
  else finishStep(run, token, mapped.value);
}
