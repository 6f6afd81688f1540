import { expect } from 'chai';
import { runs, seed } from '../support/property.js';
import { Simulation } from './simulation.js';

const RUNS = runs(60);

describe('two to five devices with skewed clocks, take-overs, and files lost, repeated and reordered', () => {
  it(`converge, lose no answer, undo no decision and accept one result per action (${RUNS} runs from seed ${seed})`, () => {
    const met = new Set();
    for (let run = seed; run < seed + RUNS; run++) {
      try {
        const { log } = new Simulation(run).play().goRound().check();
        for (const { command, setAside } of log) met.add(setAside?.code ?? command.type);
      } catch (error) {
        error.message = `SEED=${run} RUNS=1: ${error.message}`;
        throw error;
      }
    }
    // Runs in which nothing happens would pass too.
    if (RUNS >= 60)
      expect([...met]).to.include.members([
        'take-over',
        'release',
        'result',
        'ANSWERED_ELSEWHERE',
        'EARLIER_SET_ASIDE',
        'WITHDRAWN',
      ]);
  });
});
