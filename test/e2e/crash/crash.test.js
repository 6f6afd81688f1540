// Three tabs answer tasks and exchange files while workers, tabs and the browser die. RUNS is the number of faults.
// The seed chooses the faults and their moments; how the tabs' work interleaves is up to the machine.
import { test } from 'node:test';
import { expect } from 'chai';
import { openDevice } from '../../support/device.js';
import { runs, seed } from '../../support/property.js';
import { startServer } from '../../support/server.js';
import { Browser } from './browser.js';
import { CrashRun } from './crash-run.js';
import { openPeer } from './peer.js';
import { drawsFrom, planRounds, SHORT_ROUND } from './plan.js';
import { Tally } from './tally.js';

const total = runs(SHORT_ROUND.length);
const LONGEST_STEP = 180_000;

/** Says where a step failed, and fails one that hangs. */
async function watched(where, step) {
  let alarm;
  const hung = new Promise((_, reject) => (alarm = setTimeout(reject, LONGEST_STEP, new Error('It never ended.'))));
  try {
    return await Promise.race([step, hung]);
  } catch (cause) {
    throw new Error(`Seed ${seed}, ${where}: ${cause.message}`, { cause });
  } finally {
    clearTimeout(alarm);
  }
}

test(`${total} crashes lose no answer or photo, double none, and leave no mark without its file (seed ${seed})`, async (t) => {
  // The faults have numbers of their own, so that they do not depend on the interleaving.
  const [forFaults, forAnswers] = drawsFrom(seed);
  const browser = await Browser.on(await openDevice(t, await startServer(t)));
  const run = await CrashRun.begin(browser, openPeer(t), forAnswers);
  const tally = new Tally(total);

  for (const round of planRounds(total, forFaults)) {
    for (const fault of round) {
      const where = `fault ${tally.faults + 1} (${fault.kind}, ${fault.work}, “${fault.moment}”)`;
      tally.count(fault, await watched(where, run.suffer(fault)));
    }
    await watched(`the end of the round after fault ${tally.faults}`, run.finishRound());
    console.log(tally.endRound());
  }
  console.log(tally.summarise(run.totals));
  expect(run.totals.acknowledged).to.be.above(0);
});
