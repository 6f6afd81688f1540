import { LinkSimulation } from './link-simulation.js';
import { ScopedSimulation } from './scoped-simulation.js';
import { Simulation } from './simulation.js';

const KINDS = { plain: Simulation, scoped: ScopedSimulation, links: LinkSimulation };

/** Plays `runs` seeds from `seed` on. Counts the mishaps and requests, and the commands and verdicts that ended in the log. */
export async function simulate(kind, seed, runs) {
  const met = {};
  for (let run = seed; run < seed + runs; run++) {
    try {
      const simulation = new KINDS[kind](run);
      await simulation.play();
      await simulation.deliver();
      await simulation.goRound();
      const { log } = simulation.check();
      for (const event of [
        ...simulation.met,
        ...[...simulation.keys.compared].map((way) => `keys compared behind: ${way}`),
        ...log.map(({ command, receipt }) => receipt?.setAside?.code ?? command.type),
      ]) {
        met[event] = (met[event] ?? 0) + 1;
      }
    } catch (error) {
      throw new Error(`KIND=${kind} SEED=${run} RUNS=1: ${error.message}`, { cause: error });
    }
  }
  return met;
}
