import type { JoinBehaviour } from './kind.js';

/** Waits for whatever is on its way. An empty list goes on at once. */
export const matching: JoinBehaviour = {
  decide(joinState) {
    if (joinState.awaited > 0) return { does: 'wait' };
    const hasAll = joinState.arrivals.length > 0 || joinState.list?.count === 0;
    return hasAll ? { does: 'fire', result: 'reached' } : { does: 'close' };
  },
};

export const waitAll: JoinBehaviour = { ...matching, needsEveryPath: true };
