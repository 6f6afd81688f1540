import type { JoinBehaviour } from './kind.js';

/** Waits for whatever is on its way. */
export const matching: JoinBehaviour = {
  decide(gate) {
    if (gate.awaited > 0) return { does: 'wait' };
    return gate.arrivals.length > 0 ? { does: 'fire', result: 'reached' } : { does: 'close' };
  },
};

export const waitAll: JoinBehaviour = { ...matching, needsEveryPath: true };
