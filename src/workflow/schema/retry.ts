import { hinted, type ObjectOf, object, optional, required, type Shape } from './shape.js';
import { checkedElsewhere, duration, flag, int32, number, oneOf } from './values.js';

export const RETRY_MEMBERS = {
  /** Tries in all, the first included. */
  maxAttempts: required('INVALID_RETRY_MAX_ATTEMPTS', hinted(int32, { minimum: 1 })),
  /** The pause between tries; none by default. */
  delay: optional('INVALID_RETRY_DELAY', duration),
  /** Whether the pause grows. */
  backoff: optional('INVALID_RETRY_BACKOFF', oneOf('fixed', 'exponential')),
  /** With exponential backoff; 2 by default. */
  multiplier: optional('INVALID_RETRY_MULTIPLIER', hinted(number, { exclusiveMinimum: 1 })),
  /** The longest pause. */
  maxDelay: optional('INVALID_RETRY_MAX_DELAY', duration),
  /** Shortens each pause at random. */
  jitter: optional('INVALID_RETRY_JITTER', flag),
};

export interface RetryPolicy extends ObjectOf<typeof RETRY_MEMBERS> {}

/** As in Apitomy, a faulty policy does not hide the workflow's other problems, so `checkRetries` checks its types. */
export const retryPolicy: Shape<RetryPolicy> = checkedElsewhere(object(RETRY_MEMBERS));
