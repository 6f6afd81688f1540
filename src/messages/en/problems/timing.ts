// Time limits, timers and retries.
import { quote } from '../grammar.js';
import { type About, DURATION_HINT, DURATION_ROLES, type DurationRole, OTHERWISE, subject } from './parts.js';

export const timing = {
  'timing.zero': (p: About & { role: DurationRole }) =>
    `${subject(p)} has ${DURATION_ROLES[p.role]} of no time at all. Give it a length above zero.`,
  'timing.unreadable': (p: About & { role: DurationRole; text: string }) =>
    `${subject(p)} has ${DURATION_ROLES[p.role]} of ${quote(p.text)}, which is not a length of time. ${DURATION_HINT}`,
  'timing.lengthAndDate': (p: About) => `${subject(p)} closes both after a length of time and on a date. Keep one.`,
  'timing.noLengthOrDate': (p: About) =>
    `${subject(p)} has a deadline that does not say when it is. Give a length of time, or a date.`,
  'timing.noDate': (p: About) =>
    `${subject(p)} closes on a date, but does not say which. Choose an answer that is a date, or give a length of time instead.`,
  'timing.bareDate': (p: About & { text: string }) =>
    `${subject(p)} closes on ${p.text}, which reads as a sum. Put it in single quotes, or choose an answer that is a date.`,
  'timing.severalTimeoutPaths': (p: About & { count: number }) =>
    `${subject(p)} has ${p.count} paths for when its time runs out. Keep one.`,
  'timing.noTimeoutPath': (p: About) =>
    `${subject(p)} has a time limit but nowhere to go when it passes. Choose a step under “Then go to”, or remove the limit.`,
  'timing.onlyTimeoutPath': (p: About) =>
    `${subject(p)} has nowhere to go when it finishes in time. Connect it to the next step as well.`,
  'timing.noTimeLimit': (p: About) =>
    `${subject(p)} is for when time runs out, but there is no time limit there. Give the step one.`,
  'timing.timeoutWithoutWait': (p: About) =>
    `${subject(p)} is for when time runs out, but there is no time limit there. Start it at a task, action, event or wait that has one.`,
  'timing.timerWithoutWait': (p: About) =>
    `${subject(p)} has a timer, but nothing waits there. Start it at a task, action, event or wait.`,
  'timing.timerAndTimeout': (p: About) =>
    `${subject(p)} both closes its step and leaves it open. Choose one under “Followed”.`,
  'timing.ignoredCondition': (p: About) =>
    `${subject(p)} is taken by the clock alone, so a condition on it is ignored, and so is ${OTHERWISE}. Remove that.`,
  'timing.times': (p: About & { times: number }) =>
    `${subject(p)} cannot fire ${p.times} times. Give a whole number, 1 or more.`,
  'timing.timesWithoutPause': (p: About & { times: number }) =>
    `${subject(p)} fires ${p.times} times, but does not say how often. Tick “Repeat while the step is open”.`,

  'retry.notAnAction': (p: About) => `${subject(p)} has retry settings, which only actions use. Remove them.`,
  'retry.notAnObject': (p: About) =>
    `${subject(p)} has retry settings that are not an object. Write { "maxAttempts": 3 }.`,
  'retry.attempts': (p: About & { limit: number }) =>
    `${subject(p)} does not say how many times to try. Give a whole number from 1 to ${p.limit}, the first try included.`,
  'retry.pause': (p: About) => `${subject(p)} has a pause between tries that cannot be read. ${DURATION_HINT}`,
  'retry.backoff': (p: About) => `${subject(p)} has an unknown backoff between tries. Use "fixed" or "exponential".`,
  'retry.smallMultiplier': (p: About) =>
    `${subject(p)} has a multiplier that does not lengthen its pauses. Give a number above 1.`,
  'retry.idleMultiplier': (p: About) =>
    `${subject(p)} has a multiplier for pauses that do not grow. Remove it, or use "exponential".`,
  'retry.jitter': (p: About) =>
    `${subject(p)} has a "jitter" that is neither true nor false. Write one of them, without quotes.`,
  'retry.longestUnreadable': (p: About) =>
    `${subject(p)} has a longest pause that is not a length of time above zero. ${DURATION_HINT}`,
  'retry.longestZero': (p: About) =>
    `${subject(p)} has a longest pause that is not a length of time above zero. Lengthen it, or leave it blank.`,
  'retry.longestTooShort': (p: About) =>
    `${subject(p)} has a longest pause that is shorter than its first pause. Lengthen it.`,
};
