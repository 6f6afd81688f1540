import { fact } from '../../messages/fact.js';
import type { Run } from '../run/run.js';
import { failInstance } from './finish.js';

/** Takes one transition from the budget. False means that the instance is over and nothing may move. */
export function spendTransition(run: Run): boolean {
  const { maxTransitions } = run.host;
  if (!run.finished && run.spent++ >= maxTransitions) {
    failInstance(run, fact('error.transitions', { limit: maxTransitions }));
  }
  return !run.finished;
}
