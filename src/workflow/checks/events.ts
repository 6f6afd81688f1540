import { append } from '../collections.js';
import { parseDuration } from '../duration.js';
import type { EventConfig, WorkflowNode } from '../format.js';
import { hasText } from '../optional.js';
import { isPositiveDuration, quote, type Report } from './report.js';
import { checkDistinctKeys } from './steps.js';
import type { Survey } from './survey.js';

/** Past this many alike, a receiver is paired with the first alone, or the pairs would number millions. */
const MOST_PAIRED = 10;

export function checkReceiver({ eventType, outputs, lookback, correlationKey }: EventConfig, report: Report): void {
  if (!hasText(eventType)) {
    const code = eventType == null ? 'MISSING_EVENT_TYPE' : 'INVALID_EVENT_TYPE_VALUE';
    report.warning(code, 'does not say which event it waits for, so none will match. Give it an event type.');
  }
  for (const [index, { contextKey, expression }] of (outputs ?? []).entries()) {
    const which = `value ${index + 1} that it saves from the event`;
    if (!hasText(contextKey)) report.warning('MISSING_OUTPUT_CONTEXT_KEY', `has no name for ${which}. Name it.`);
    if (hasText(expression)) report.syntax('error', 'INVALID_OUTPUT_EXPRESSION', which, expression);
    else
      report.warning('MISSING_OUTPUT_EXPRESSION', `has no expression for ${which}. Write one, such as event.amount.`);
  }
  checkDistinctKeys(outputs?.map(({ contextKey }) => contextKey) ?? [], report);
  if (lookback != null && lookback !== 'run-start' && lookback !== 'none' && !isPositiveDuration(lookback)) {
    const message =
      parseDuration(lookback) === undefined
        ? `cannot look back ${quote(lookback)} for events. Use "run-start", "none" or a length of time such as PT1H.`
        : 'looks back no time at all for events. Under “No older than”, give a length above zero.';
    report.error('INVALID_LOOKBACK', message);
  }
  if (!correlationKey) return;
  const halves = { "the instance's key": correlationKey.subscriptionKey, "the event's key": correlationKey.eventKey };
  for (const [half, expression] of Object.entries(halves)) {
    if (hasText(expression)) report.syntax('error', 'INVALID_CORRELATION_KEY_EXPRESSION', half, expression);
    else
      report.error(
        'MISSING_CORRELATION_KEY_EXPRESSION',
        `matches events by key, but lacks ${half}. Give both, or neither.`,
      );
  }
}

export function checkTwinReceivers(survey: Survey): void {
  const groups = new Map<string, WorkflowNode[]>();
  for (const node of survey.nodes.values()) {
    if (node.type !== 'receive-event' || !hasText(node.config?.eventType)) continue;
    const key = JSON.stringify([node.config.eventType, node.config.match ?? []]);
    const earlier = groups.get(key) ?? [];
    for (const twin of earlier.length < MOST_PAIRED ? earlier : earlier.slice(0, 1)) {
      const message = `waits for the same events as ${survey.named(twin.id)}. Tell them apart by event type or condition.`;
      survey.node(node).warning('DUPLICATE_EVENT_RECEIVER', message);
    }
    append(groups, key, node);
  }
}
