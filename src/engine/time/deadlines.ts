// Which deadline a task is under.
import { reaches, joinsAheadOf } from '../../workflow/graph/joins-ahead.js';
import { isStopped } from '../joins/missing-paths.js';
import type { JoinState, Live } from '../run/live.js';
import type { MovingToken } from '../run/moving-token.js';
import { joinDeadline } from './agenda.js';

/** When the join's timeout will fire it, if it is going to. */
export function firingDeadline(live: Live, joinState: JoinState): number | undefined {
  const { timeout } = joinState.join.settings;
  if (!timeout || timeout.action === 'incident' || isStopped(live, joinState)) return undefined;
  return joinDeadline(joinState.record, timeout);
}

/** The first deadline that would cut the token off: its step's timeout, or that of a join. */
export function deadlineAt(live: Live, token: MovingToken): number | undefined {
  let first = token.timers?.find((timer) => timer.kind === 'timeout')?.due ?? Infinity;
  for (let pass = live.passOf(token); pass; pass = live.passOf(pass)) {
    for (const joinState of live.joinStatesOf(pass)) {
      const deadline = firingDeadline(live, joinState) ?? Infinity;
      const { join } = joinState;
      if (deadline >= first || join.settings.whenFired === 'ignore') continue;
      if (join.settings.whenFired === 'cancel_split' || reaches(joinsAheadOf(live.nodeOf(token)), join))
        first = deadline;
    }
  }
  return first === Infinity ? undefined : first;
}
