// The simulation's long run, without a browser: KIND=scoped SEED=1 RUNS=1000 node test/snapshot/simulate.js
import { runs, seed } from '../support/property.js';
import { loadInNode } from './load-in-node.js';

const { simulate } = await loadInNode('simulations');
const count = runs(1000);
console.table(await simulate(process.env.KIND ?? 'plain', seed, count));
console.log(`${count} runs from seed ${seed} found nothing.`);
