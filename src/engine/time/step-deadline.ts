import { evaluateExpression } from '../../expression/index.js';
import { fact } from '../../messages/fact.js';
import { causeOf } from '../../messages/message.js';
import { isWaitingStep } from '../../workflow/reading.js';
import { failure, raiseError } from '../flow/errors.js';
import { scopeAt } from '../flow/passes.js';
import { amend, type MovingToken } from '../run/moving-token.js';
import type { Run } from '../run/run.js';
import type { Timer } from '../state.js';
import type { Attempted } from '../steps/values.js';
import { dueIn } from './due-dates.js';

/** The token's timers with the timeout that its step's `deadline` gives, unless one runs already. */
export function withDeadline(run: Run, token: MovingToken): Attempted<readonly Timer[] | undefined> {
  const node = run.live.nodeOf(token);
  const expression = isWaitingStep(node.def) ? node.def.config?.deadline : undefined;
  const { timers } = token;
  if (!expression || token.returned || timers?.some(({ kind }) => kind === 'timeout')) return { value: timers };
  try {
    const due = dueIn(evaluateExpression(expression, scopeAt(run, token)), run);
    return {
      value: due === undefined ? timers : [...(timers ?? []), { kind: 'timeout', due: Math.max(due, run.clock) }],
    };
  } catch (cause) {
    const what = fact('error.deadline', { step: node.name, cause: causeOf(cause) });
    return { error: failure(node, 'INPUT_RESOLUTION', what, { field: 'deadline', expression, cause }) };
  }
}

/** Gives nothing if the date cannot be worked out, which is an error at the step. */
export function startDeadline(run: Run, token: MovingToken): MovingToken | undefined {
  const timers = withDeadline(run, token);
  if (!timers.error) return timers.value === token.timers ? token : amend(token, { timers: timers.value });
  raiseError(run, token, 'enter', timers.error);
  return undefined;
}
