const ROUNDS = 5;

const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

/**
 * Runs each side five times, turn about, and gives the median of the milliseconds that it returns.
 * The order flips each round, so that no side always follows the same other. Warm-up rounds do not count.
 */
export async function medians(sides, { warmUps = 1 } = {}) {
  const names = Object.keys(sides);
  const times = Object.fromEntries(names.map((name) => [name, []]));
  for (let round = -warmUps; round < ROUNDS; round++) {
    for (const name of round % 2 ? names.toReversed() : names) {
      const time = await sides[name]();
      if (round >= 0) times[name].push(time);
    }
  }
  return Object.fromEntries(names.map((name) => [name, median(times[name])]));
}

export async function timed(work) {
  const began = performance.now();
  await work();
  return performance.now() - began;
}

/** A time counts only if the work was done. */
export function check(what, found, wanted) {
  if (found !== wanted) throw new Error(`The work was not done. ${what}: ${found}, where ${wanted} was wanted.`);
}
