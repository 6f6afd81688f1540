import type { Token } from '../state.js';

/** A token that is not parked: it is being entered, run or routed. */
export type MovingToken = Omit<Token, 'awaits'>;

/** A changed copy. All copies have one shape, which makes this several times faster than a spread. */
export function amend(token: MovingToken, members: Partial<MovingToken>): MovingToken {
  const { id, nodeId, branchId, seq, pass, via, joined, values, timers, task, inputs, attempt, key, dispatched, out } =
    token;
  const copy = {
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
  };
  return Object.assign(copy satisfies Record<keyof MovingToken, unknown>, members);
}
