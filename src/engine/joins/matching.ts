import type { JoinBehaviour } from './kind.js';

/** Waits for whatever is on its way. */
export const matching: JoinBehaviour = {
  decide(joinState) {
    if (joinState.awaited > 0) return { does: 'wait' };
    return joinState.arrivals.length > 0 ? { does: 'fire', result: 'reached' } : { does: 'close' };
  },
};

export const waitAll: JoinBehaviour = { ...matching, needsEveryPath: true };
