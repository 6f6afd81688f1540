import { parseDuration } from '../duration.js';
import { hasText } from '../optional.js';
import { clip, isPositiveDuration, type Report } from '../report.js';
import { EVENT_ROOTS, expression, keysOf, type Mapping, mapping } from '../schema/expressions.js';
import { entriesOf, hinted, listOf, object, optional } from '../schema/shape.js';
import { duration, text } from '../schema/values.js';
import { nodeType, WAITING_MEMBERS } from './descriptor.js';
import { checkDistinctKeys } from './shared-checks.js';

const roots = EVENT_ROOTS;
const HALVES = ['subscriptionKey', 'eventKey'] as const;

const output = mapping('MISSING_OUTPUT_CONTEXT_KEY', 'MISSING_OUTPUT_EXPRESSION', expression('eventOutput', { roots }));

const correlationKey = object({
  /** An expression over context. */
  subscriptionKey: optional('INVALID_CORRELATION_KEY', expression('subscriptionKey')),
  /** An expression over event. */
  eventKey: optional('INVALID_CORRELATION_KEY', expression('eventKey', { roots: ['event'] })),
});

export const receiveEvent = nodeType({
  config: object({
    ...WAITING_MEMBERS,
    /** Closes the step and follows its one isTimeout edge. */
    timeout: optional('INVALID_RECEIVE_EVENT_TIMEOUT', duration),
    /** Compared with the event's type. */
    eventType: optional('INVALID_EVENT_TYPE_VALUE', text),
    /** Which earlier events count: run-start, none, or a duration. */
    lookback: optional('INVALID_LOOKBACK', hinted(text, { examples: ['run-start', 'none', 'PT1H'] })),
    /** Conditions over context and event that must all hold. */
    match: optional('INVALID_MATCH_TYPE', listOf(expression('match', { roots, gives: 'truth' }), 'texts')),
    /** What to save. With none, the whole event is saved. */
    outputs: optional('INVALID_OUTPUTS_TYPE', entriesOf('MISSING_OUTPUT_CONTEXT_KEY', output)),
    /** Two keys that must be equal as text. */
    correlationKey: optional('INVALID_CORRELATION_KEY', hinted(correlationKey, { required: HALVES })),
  }),
  waits: true,
  isAutomatic: false,
  computedKeys: ({ outputs }) => keysOf(outputs),
  unlistedKeysFrom: ({ outputs }) => (outputs?.length ? undefined : 'program'),

  check({ eventType, outputs, lookback, correlationKey: key }, report) {
    if (!hasText(eventType)) {
      report.warning(eventType == null ? 'MISSING_EVENT_TYPE' : 'INVALID_EVENT_TYPE_VALUE', 'receiver.noType');
    }
    checkOutputs(outputs ?? [], report);
    if (lookback != null) checkLookback(lookback, report);
    if (!key) return;
    for (const half of HALVES) {
      if (hasText(key[half])) report.syntax('error', 'INVALID_CORRELATION_KEY_EXPRESSION', { half }, key[half]);
      else report.error('MISSING_CORRELATION_KEY_EXPRESSION', 'receiver.halfKey', { half });
    }
  },
});

function checkOutputs(outputs: readonly Mapping[], report: Report): void {
  for (const [index, { contextKey, expression: source }] of outputs.entries()) {
    const number = index + 1;
    if (!hasText(contextKey)) report.warning('MISSING_OUTPUT_CONTEXT_KEY', 'receiver.unnamedValue', { number });
    if (hasText(source)) report.syntax('error', 'INVALID_OUTPUT_EXPRESSION', { savedValue: number }, source);
    else report.warning('MISSING_OUTPUT_EXPRESSION', 'receiver.noExpression', { number });
  }
  checkDistinctKeys(keysOf(outputs), report);
}

function checkLookback(lookback: string, report: Report): void {
  if (lookback === 'run-start' || lookback === 'none' || isPositiveDuration(lookback)) return;
  if (parseDuration(lookback) !== undefined) report.error('INVALID_LOOKBACK', 'receiver.noLookback');
  else report.error('INVALID_LOOKBACK', 'receiver.lookbackUnreadable', { lookback: clip(lookback) });
}
