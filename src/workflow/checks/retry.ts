import { isObject, type Json } from '../../expression/json.js';
import { parseStrictDuration } from '../duration.js';
import { DURATION_HINT, type Report } from './report.js';
import type { Survey } from './survey.js';

const MOST_ATTEMPTS = 2 ** 31 - 1;

export function checkRetries(survey: Survey): void {
  checkPolicy(survey.workflow.defaults?.retry, survey.whole);
  for (const node of survey.workflow.nodes) {
    const policy = node.config && 'retry' in node.config ? node.config.retry : undefined;
    if (policy == null) continue;
    if (node.type === 'action') checkPolicy(policy, survey.node(node));
    else
      survey.node(node).warning('RETRY_ON_NON_ACTION_NODE', 'has retry settings, which only actions use. Remove them.');
  }
}

function nanoseconds(value: Json): bigint | undefined {
  return typeof value === 'string' ? parseStrictDuration(value) : undefined;
}

/** The shape pass leaves a policy alone, so its members can be of any type here. */
function checkPolicy(policy: unknown, report: Report): void {
  if (policy == null) return;
  if (!isObject(policy)) {
    report.error('INVALID_RETRY_POLICY', 'has retry settings that are not an object. Write { "maxAttempts": 3 }.');
    return;
  }
  const { maxAttempts, delay, backoff, multiplier, maxDelay, jitter } = policy;
  if (
    typeof maxAttempts !== 'number' ||
    !Number.isInteger(maxAttempts) ||
    maxAttempts < 1 ||
    maxAttempts > MOST_ATTEMPTS
  ) {
    const message = `does not say how many times to try. Give a whole number from 1 to ${MOST_ATTEMPTS}, the first try included.`;
    report.error('INVALID_RETRY_MAX_ATTEMPTS', message);
  }
  const pause = nanoseconds(delay ?? 'PT0S');
  if (pause === undefined)
    report.error('INVALID_RETRY_DELAY', `has a pause between tries that cannot be read. ${DURATION_HINT}`);
  if (backoff != null && backoff !== 'fixed' && backoff !== 'exponential') {
    report.error('INVALID_RETRY_BACKOFF', 'has an unknown backoff between tries. Use "fixed" or "exponential".');
  }
  if (multiplier != null && (typeof multiplier !== 'number' || !(multiplier > 1))) {
    report.error(
      'INVALID_RETRY_MULTIPLIER',
      'has a multiplier that does not lengthen its pauses. Give a number above 1.',
    );
  } else if (multiplier != null && backoff !== 'exponential') {
    report.error(
      'INVALID_RETRY_MULTIPLIER',
      'has a multiplier for pauses that do not grow. Remove it, or use "exponential".',
    );
  }
  if (maxDelay != null) checkLongestPause(nanoseconds(maxDelay), pause ?? 0n, report);
  if (jitter != null && typeof jitter !== 'boolean') {
    report.error(
      'INVALID_RETRY_JITTER',
      'has a "jitter" that is neither true nor false. Write one of them, without quotes.',
    );
  }
}

function checkLongestPause(longest: bigint | undefined, first: bigint, report: Report): void {
  if (!longest) {
    const wayOut = longest === undefined ? DURATION_HINT : 'Lengthen it, or leave it blank.';
    report.error('INVALID_RETRY_MAX_DELAY', `has a longest pause that is not a length of time above zero. ${wayOut}`);
  } else if (longest < first) {
    report.error('INVALID_RETRY_MAX_DELAY', 'has a longest pause that is shorter than its first pause. Lengthen it.');
  }
}
