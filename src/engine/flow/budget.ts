import type { Run } from '../run/run.js';
import { failInstance } from './finish.js';

/** Takes one transition from the budget. False means that the instance is over and nothing may move. */
export function spend(run: Run): boolean {
  const { maxTransitions } = run.host;
  if (!run.finished && run.spent++ >= maxTransitions) {
    const reason = `The transition limit of ${maxTransitions} was reached with no wait in between. Look for a loop of automatic steps that never ends.`;
    failInstance(run, reason);
  }
  return !run.finished;
}
