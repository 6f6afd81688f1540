// The seeded fault run. RUNS is the number of faults. The seed fixes them, but not how the devices' work interleaves.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { ownCouch } from '../../support/couchdb.js';
import { FAULTS, SERVER_FAULTS, takeBackups } from './faults.js';
import { checkInvariants } from './invariants.js';
import { startProxy } from './proxy.js';
import { seeded } from './random.js';
import { Scene } from './scene.js';

const FAULTS_PER_TEAM = 100;
const FIRST_SEED = Number(process.env.SEED ?? 1);
const RUNS = Number(process.env.RUNS ?? 40);

const couch = await ownCouch(after);
const kinds = couch.stop ? [...FAULTS, ...SERVER_FAULTS] : FAULTS;
const deck = kinds.flatMap((kind) => Array.from({ length: kind[1] * 2 }, () => kind));
const counts = new Map();

for (let done = 0; done < RUNS; done += FAULTS_PER_TEAM) {
  const seed = FIRST_SEED + done / FAULTS_PER_TEAM;
  const count = Math.min(FAULTS_PER_TEAM, RUNS - done);

  test(`after ${count} faults nothing is lost, all agree, and each action counts once (SEED=${seed})`, async (t) => {
    const plan = seeded(seed);
    // The first team meets every kind.
    const faults = plan.shuffle([...(seed === 1 ? kinds : []), ...plan.shuffle(deck)].slice(0, count));
    const proxy = await startProxy(couch, seeded(-seed));
    t.after(() => proxy.stop());
    const scene = await Scene.open(t, couch, proxy, seeded(seed + 1e6));
    const struck = [];
    try {
      for (const [at, [name, , strike]] of faults.entries()) {
        if (at % 17 === 0) await takeBackups(scene);
        struck.push(name);
        await strike(scene);
        counts.set(name, (counts.get(name) ?? 0) + 1);
        if (plan.below(10) === 0) await proxy.release();
        if (plan.below(4) === 0) await scene.passTime(plan.below(60_000));
        if (plan.below(4) === 0) for (const device of scene.devices) device.goOnline();
      }
      await checkInvariants(scene);
      assert.ok(scene.misses <= 2, `${scene.misses} faults found nothing to strike`);
    } catch (error) {
      t.diagnostic(`The faults were: ${struck.join('; ')}`);
      throw error;
    }
    t.diagnostic(
      `${scene.acknowledged.length} commands, ${scene.orders.length} runs of the action, ${scene.misses} faults missed`,
    );
  });
}

after(() => console.log(Object.fromEntries(counts)));
