// When a join's next reminder or its deadline is due.
import { evaluateExpression, type Scope } from '../../expression/index.js';
import { fact } from '../../messages/fact.js';
import { causeOf } from '../../messages/message.js';
import { JoinState } from '../run/live.js';
import { Run } from '../run/run.js';
import type { OpenJoin } from '../state.js';
import { joinDeadline, remindersLeft } from './agenda.js';
import { dueIn } from './due-dates.js';

/** Changes the join's clock, and with it when the join is next due. */
export function setJoinClock(run: Run, joinState: JoinState, members: Partial<OpenJoin>): void {
  const { timeout } = joinState.join.settings;
  if (!timeout) return;
  const record = { ...joinState.record, ...members };
  const due = Math.min(remindersLeft(record, timeout)[0] ?? Infinity, joinDeadline(record, timeout) ?? Infinity);
  run.reviseJoinState(joinState, { ...members, due: record.overdue || due === Infinity ? undefined : due });
}

/** A timeout with `after` runs from the first arrival. */
export function startJoinClock(run: Run, joinState: JoinState): void {
  const isWaiting = joinState.join.settings.timeout?.after && joinState.record.since === undefined;
  if (isWaiting) setJoinClock(run, joinState, { since: run.clock });
}

/** A timeout with `at` runs from the start of the pass. A date that has passed is due now. */
export function startJoinClockAtDate(run: Run, joinState: JoinState, scope: () => Scope): void {
  const { node, settings } = joinState.join;
  const expression = settings.timeout?.at;
  if (!expression || joinState.record.since !== undefined) return;
  try {
    const at = dueIn(evaluateExpression(expression, scope()), run);
    if (at !== undefined) setJoinClock(run, joinState, { since: run.clock, at: Math.max(at, run.clock) });
  } catch (cause) {
    const message = fact('error.deadline', { step: node.name, cause: causeOf(cause) });
    joinState.error ??= { phase: 'JOIN_EXPRESSION', nodeId: node.id, message, expression, cause };
  }
}

export function resumeJoinClock(run: Run, joinState: JoinState): void {
  if (joinState.record.overdue === 'spent') setJoinClock(run, joinState, { overdue: undefined });
}
