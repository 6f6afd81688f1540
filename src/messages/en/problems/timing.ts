// Time limits, timers and retries.
import { t } from '../../t.js';
import { type About, durationHint, type DurationRole, subject } from './parts.js';

export const timing = {
  'timing.zero': (p: About & { role: DurationRole }) =>
    t(
      '{subject} has {role, select, timeLimit {a time limit} timer {a timer} repeat {a pause between repeats} deadline {a deadline} other {a reminder}} of no time at all. Give it a length above zero.',
      { subject: subject(p), role: p.role },
    ),
  'timing.unreadable': (p: About & { role: DurationRole; text: string }) =>
    t(
      '{subject} has {role, select, timeLimit {a time limit} timer {a timer} repeat {a pause between repeats} deadline {a deadline} other {a reminder}} of “{text}”, which is not a length of time. {durationHint}',
      { subject: subject(p), role: p.role, text: p.text, durationHint: durationHint() },
    ),
  'timing.lengthAndDate': (p: About) =>
    t('{subject} closes both after a length of time and on a date. Keep one.', { subject: subject(p) }),
  'timing.noLengthOrDate': (p: About) =>
    t('{subject} has a deadline that does not say when it is. Give a length of time, or a date.', {
      subject: subject(p),
    }),
  'timing.noDate': (p: About) =>
    t(
      '{subject} closes on a date, but does not say which. Choose an answer that is a date, or give a length of time instead.',
      { subject: subject(p) },
    ),
  'timing.bareDate': (p: About & { text: string }) =>
    t(
      '{subject} closes on {text}, which reads as a sum. Put it in single quotes, or choose an answer that is a date.',
      { subject: subject(p), text: p.text },
    ),
  'timing.severalTimeoutPaths': (p: About & { count: number }) =>
    t('{subject} has {count} paths for when its time runs out. Keep one.', { subject: subject(p), count: p.count }),
  'timing.noTimeoutPath': (p: About) =>
    t(
      '{subject} has a time limit but nowhere to go when it passes. Choose a step under “Then go to”, or remove the limit.',
      { subject: subject(p) },
    ),
  'timing.onlyTimeoutPath': (p: About) =>
    t('{subject} has nowhere to go when it finishes in time. Connect it to the next step as well.', {
      subject: subject(p),
    }),
  'timing.noTimeLimit': (p: About) =>
    t('{subject} is for when time runs out, but there is no time limit there. Give the step one.', {
      subject: subject(p),
    }),
  'timing.timeoutWithoutWait': (p: About) =>
    t(
      '{subject} is for when time runs out, but there is no time limit there. Start it at a task, action, event or wait that has one.',
      { subject: subject(p) },
    ),
  'timing.timerWithoutWait': (p: About) =>
    t('{subject} has a timer, but nothing waits there. Start it at a task, action, event or wait.', {
      subject: subject(p),
    }),
  'timing.timerAndTimeout': (p: About) =>
    t('{subject} both closes its step and leaves it open. Choose one under “Followed”.', { subject: subject(p) }),
  'timing.ignoredCondition': (p: About) =>
    t(
      '{subject} is taken by the clock alone, so a condition on it is ignored, and so is “Only if no other path applies”. Remove that.',
      { subject: subject(p) },
    ),
  'timing.times': (p: About & { times: number }) =>
    t('{subject} cannot fire {times} times. Give a whole number, 1 or more.', { subject: subject(p), times: p.times }),
  'timing.timesWithoutPause': (p: About & { times: number }) =>
    t('{subject} fires {times} times, but does not say how often. Tick “Repeat while the step is open”.', {
      subject: subject(p),
      times: p.times,
    }),

  'retry.notAnAction': (p: About) =>
    t('{subject} has retry settings, which only actions use. Remove them.', { subject: subject(p) }),
  'retry.notAnObject': (p: About) =>
    t('{subject} has retry settings that are not an object. Write { "maxAttempts": 3 }.', { subject: subject(p) }),
  'retry.attempts': (p: About & { limit: number }) =>
    t('{subject} does not say how many times to try. Give a whole number from 1 to {limit}, the first try included.', {
      subject: subject(p),
      limit: p.limit,
    }),
  'retry.pause': (p: About) =>
    t('{subject} has a pause between tries that cannot be read. {durationHint}', {
      subject: subject(p),
      durationHint: durationHint(),
    }),
  'retry.backoff': (p: About) =>
    t('{subject} has an unknown backoff between tries. Use "fixed" or "exponential".', { subject: subject(p) }),
  'retry.smallMultiplier': (p: About) =>
    t('{subject} has a multiplier that does not lengthen its pauses. Give a number above 1.', { subject: subject(p) }),
  'retry.idleMultiplier': (p: About) =>
    t('{subject} has a multiplier for pauses that do not grow. Remove it, or use "exponential".', {
      subject: subject(p),
    }),
  'retry.jitter': (p: About) =>
    t('{subject} has a "jitter" that is neither true nor false. Write one of them, without quotes.', {
      subject: subject(p),
    }),
  'retry.longestUnreadable': (p: About) =>
    t('{subject} has a longest pause that is not a length of time above zero. {durationHint}', {
      subject: subject(p),
      durationHint: durationHint(),
    }),
  'retry.longestZero': (p: About) =>
    t('{subject} has a longest pause that is not a length of time above zero. Lengthen it, or leave it blank.', {
      subject: subject(p),
    }),
  'retry.longestTooShort': (p: About) =>
    t('{subject} has a longest pause that is shorter than its first pause. Lengthen it.', { subject: subject(p) }),
};
