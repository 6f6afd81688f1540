// Which deadline a task is under.
import { reaches, joinsAheadOf } from '../../workflow/graph/joins-ahead.js';
import { isStopped } from '../joins/missing-paths.js';
import { containersAround, type JoinState, type Live } from '../run/live.js';
import type { MovingToken } from '../run/moving-token.js';
import { joinDeadline } from './agenda.js';

/** When the join's timeout will fire it, if it is going to. */
export function firingDeadline(live: Live, joinState: JoinState): number | undefined {
  const { timeout } = joinState.join.settings;
  if (!timeout || timeout.action === 'incident' || isStopped(live, joinState)) return undefined;
  return joinDeadline(joinState.record, timeout);
}

function timeoutOf({ timers }: MovingToken): number {
  return timers?.find(({ kind }) => kind === 'timeout')?.due ?? Infinity;
}

/** The first timeout of the token's step and the steps around it, or infinity. */
export function timeoutOver(live: Live, token: MovingToken): number {
  return live.hasScopes
    ? Math.min(timeoutOf(token), ...containersAround(live, token).map(timeoutOf))
    : timeoutOf(token);
}

/** The first deadline that would cut the token off: the timeout of its step or one around it, or that of a join. */
export function deadlineAt(live: Live, token: MovingToken): number | undefined {
  let first = timeoutOver(live, token);
  // Outside a scope, what heads for the joins is its container. An item that outlives its step heads for none.
  let heading: MovingToken | undefined = token;
  for (let pass = live.passOf(token); pass; pass = live.passOf(pass)) {
    for (const joinState of live.joinStatesOf(pass)) {
      const deadline = firingDeadline(live, joinState) ?? Infinity;
      const { join } = joinState;
      if (deadline >= first || join.settings.whenFired === 'ignore') continue;
      const cutsAll = joinState.list !== undefined || join.settings.whenFired === 'cancel_split';
      if (cutsAll || (heading && reaches(joinsAheadOf(live.nodeOf(heading)), join))) first = deadline;
    }
    if (pass.scope && pass.scope.kind !== 'item') heading = live.containers.get(pass.scope.visit);
  }
  return first === Infinity ? undefined : first;
}
