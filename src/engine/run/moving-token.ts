import type { Token } from '../state.js';
import type { Mutable } from './records.js';

/** A token that is not parked: it is being entered, run or routed. */
export type MovingToken = Omit<Token, 'awaits'>;

/** A copy to change. All copies have one shape, which makes this several times faster than a spread. */
export function copyToken(token: MovingToken): Mutable<MovingToken> {
  const { id, nodeId, branchId, seq, pass, via, joined, values, timers, task, inputs, attempt, key, dispatched, out } =
    token;
  return {
    id,
    nodeId,
    branchId,
    seq,
    pass,
    via,
    joined,
    values,
    timers,
    task,
    inputs,
    attempt,
    key,
    dispatched,
    out,
    through: token.through,
    returned: token.returned,
    caught: token.caught,
  } satisfies Record<keyof MovingToken, unknown>;
}

/** A changed copy. Code that runs for every visit assigns to a `copyToken` instead, which is quicker. */
export function amend(token: MovingToken, members: Partial<MovingToken>): MovingToken {
  return Object.assign(copyToken(token), members);
}
