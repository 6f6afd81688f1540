// The simulation's long run, without a browser: SEED=1 RUNS=10000 node test/snapshot/simulate.js
import { runnerImport } from 'vite';
import { runs, seed } from '../support/property.js';

const { module } = await runnerImport('./test/snapshot/simulation.js');
const count = runs(10_000);
console.table(await module.simulate(seed, count));
console.log(`${count} runs from seed ${seed} found nothing.`);
