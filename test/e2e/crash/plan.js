// Which faults come, in which work and at which moment. The seed fixes all of it.
import fc from 'fast-check';
import { TABS } from './browser.js';
import { WORK } from './work.js';

const KINDS_OF_WORK = Object.keys(WORK);
const MOMENTS = ['writing', 'committing', 'committed', 'any'];
/** A fault at `any` moment comes up to so many milliseconds into its call. */
const LONGEST_DELAY = 40;

const listKinds = (mix) => Object.entries(mix).flatMap(([kind, count]) => Array(count).fill(kind));

/** What dies in a round. */
const ROUND = listKinds({ worker: 22, tab: 2, browser: 1 });
/** A run that is shorter than that has a fault for each kind of work. */
export const SHORT_ROUND = listKinds({ worker: KINDS_OF_WORK.length - 2, tab: 1, browser: 1 });

/** Two functions that each draw a number below their argument, from streams of their own. */
export function drawsFrom(seed) {
  const streams = fc.sample(fc.noBias(fc.infiniteStream(fc.noBias(fc.nat()), { noHistory: true })), {
    seed,
    numRuns: 2,
  });
  return streams.map((stream) => (bound) => stream.next().value % bound);
}

/** Gives lists of faults. Work and moments each come in turn, shuffled, so that even a short run meets them all. */
export function* planRounds(total, below) {
  const shuffled = (items) =>
    items
      .map((item) => [below(1e9), item])
      .sort(([a], [b]) => a - b)
      .map(([, item]) => item);
  const inTurn = (items) => {
    let left = [];
    return () => (left = left.length > 0 ? left : shuffled(items)).pop();
  };
  const [nextWork, nextMoment] = [inTurn(KINDS_OF_WORK), inTurn(MOMENTS)];
  const kinds = total < ROUND.length ? SHORT_ROUND : ROUND;
  for (let planned = 0; planned < total; planned += kinds.length) {
    yield shuffled(kinds)
      .slice(0, total - planned)
      .map((kind) => {
        const work = nextWork();
        const { moment = nextMoment(), transactions = 1 } = WORK[work];
        return { kind, work, moment, at: below(TABS), skip: below(transactions), delay: below(LONGEST_DELAY) };
      });
  }
}
