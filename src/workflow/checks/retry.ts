import { isObject, type Json } from '../../expression/json.js';
import { parseStrictDuration } from '../duration.js';
import type { Report } from '../report.js';
import { RETRY_MEMBERS } from '../schema/retry.js';
import { descriptorOf } from '../node-types/index.js';
import type { Checker } from './checker.js';

const MOST_ATTEMPTS = 2 ** 31 - 1;

export function checkRetries(checker: Checker): void {
  checkPolicy(checker.workflow.defaults?.retry, checker.whole);
  for (const node of checker.nodes.values()) {
    const policy = node.config && 'retry' in node.config ? node.config.retry : undefined;
    if (policy == null) continue;
    if (descriptorOf(node).config.members?.['retry']) checkPolicy(policy, checker.node(node));
    else checker.node(node).warning('RETRY_ON_NON_ACTION_NODE', 'retry.notAnAction');
  }
}

function nanoseconds(value: Json): bigint | undefined {
  return typeof value === 'string' ? parseStrictDuration(value) : undefined;
}

/** The shape pass leaves a policy alone, so its members can be of any type here. */
function checkPolicy(policy: unknown, report: Report): void {
  if (policy == null) return;
  if (!isObject(policy)) {
    report.error('INVALID_RETRY_POLICY', 'retry.notAnObject');
    return;
  }
  const { maxAttempts, delay, backoff, multiplier, maxDelay, jitter } = policy;
  if (
    typeof maxAttempts !== 'number' ||
    !Number.isInteger(maxAttempts) ||
    maxAttempts < 1 ||
    maxAttempts > MOST_ATTEMPTS
  ) {
    report.error(RETRY_MEMBERS.maxAttempts.code, 'retry.attempts', { limit: MOST_ATTEMPTS });
  }
  const pause = nanoseconds(delay ?? 'PT0S');
  if (pause === undefined) report.error(RETRY_MEMBERS.delay.code, 'retry.pause');
  if (backoff != null && backoff !== 'fixed' && backoff !== 'exponential') {
    report.error(RETRY_MEMBERS.backoff.code, 'retry.backoff');
  }
  if (multiplier != null && (typeof multiplier !== 'number' || !(multiplier > 1))) {
    report.error(RETRY_MEMBERS.multiplier.code, 'retry.smallMultiplier');
  } else if (multiplier != null && backoff !== 'exponential') {
    report.error(RETRY_MEMBERS.multiplier.code, 'retry.idleMultiplier');
  }
  if (maxDelay != null) checkLongestPause(nanoseconds(maxDelay), pause ?? 0n, report);
  if (jitter != null && typeof jitter !== 'boolean') {
    report.error(RETRY_MEMBERS.jitter.code, 'retry.jitter');
  }
}

function checkLongestPause(longest: bigint | undefined, first: bigint, report: Report): void {
  const { code } = RETRY_MEMBERS.maxDelay;
  if (longest === undefined) report.error(code, 'retry.longestUnreadable');
  else if (longest === 0n) report.error(code, 'retry.longestZero');
  else if (longest < first) report.error(code, 'retry.longestTooShort');
}
