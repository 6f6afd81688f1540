import { expect } from 'chai';
import { runs, seed } from '../support/property.js';
import { simulate } from './simulation.js';

const QUICK = 60;
const EVENTFUL = ['take-over', 'release', 'result', 'ANSWERED_ELSEWHERE', 'EARLIER_SET_ASIDE', 'WITHDRAWN'];

describe('two to five devices with skewed clocks, take-overs, and files lost, repeated and reordered', () => {
  it('converge, lose no answer, undo no decision and accept one result for each action', () => {
    const met = simulate(seed, runs(QUICK));
    // Runs in which nothing happens would pass too.
    if (runs(QUICK) >= QUICK) expect(met).to.include.all.keys(EVENTFUL);
  });
});
