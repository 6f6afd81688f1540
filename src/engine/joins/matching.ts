import type { Rule } from './verdict.js';

/** Waits for whatever is on its way. `wait_all` decides alike, once no path has gone missing. */
export const matching: Rule = (gate) => {
  if (gate.awaited > 0) return { does: 'wait' };
  return gate.arrivals.length > 0 ? { does: 'fire', result: 'reached' } : { does: 'close' };
};
