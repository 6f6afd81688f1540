import fc from 'fast-check';

const { SEED, RUNS } = globalThis.testEnvironment ?? process.env;

/** Fixed unless SEED is set, so that a run of the suite can be repeated. */
export const seed = Number(SEED ?? 1);

/** How many cases to try: `quick`, unless RUNS asks for a long run. */
export const runs = (quick) => Number(RUNS ?? quick);

/** Checks a fast-check property, synchronous or not. A failure prints its seed and its smallest case. */
export const checkProperty = (property, quick = 100) => fc.assert(property, { seed, numRuns: runs(quick) });
