// Three tabs answer tasks while workers, tabs and the browser die. RUNS is the number of faults. The seed chooses
// the faults, their moments and the answers; how the tabs' work interleaves is up to the machine.
import { test } from 'node:test';
import { setTimeout } from 'node:timers/promises';
import { expect } from 'chai';
import fc from 'fast-check';
import { auditDump, dumpDatabase } from '../../support/audit.js';
import { openDevice } from '../../support/device.js';
import { runs, seed } from '../../support/property.js';
import { startServer } from '../../support/server.js';
import { until } from '../../support/until.js';
import { Ledger } from './ledger.js';
import { Tab } from './tab.js';
import { WORKFLOW } from './workflow.js';

const TABS = 3;
/** The first tab shows the inbox. The others show a screen that loads again less often. */
const SCREEN = '#/workflows';
const OPEN_TASKS = 5;
/** The faults of a round. It ends with all work finished and deleted, which keeps audits quick. */
const ROUND = { worker: 22, tab: 2, browser: 1 };
/** A short run has one round of these. */
const FEW = { worker: 4, tab: 2, browser: 2 };
const MOMENTS = ['writing', 'committing', 'committed', 'any'];

const listKinds = (mix) => Object.entries(mix).flatMap(([kind, count]) => Array(count).fill(kind));

class CrashRun {
  ledger = new Ledger();
  #numbers = fc.sample(fc.noBias(fc.infiniteStream(fc.noBias(fc.nat()))), { seed, numRuns: 2 });
  #device;
  #tabs;
  #workflowHash;
  #sent = 0;

  constructor(device) {
    this.#device = device;
  }

  /** Faults and answers draw from streams of their own, so that the faults do not depend on the interleaving. */
  #faultBelow = (bound) => this.#numbers[0].next().value % bound;
  #answerBelow = (bound) => this.#numbers[1].next().value % bound;

  async begin() {
    await this.#device.savedForOffline();
    await this.#openTabs();
    this.#workflowHash = (await this.#tabs[0].call('publishWorkflow', WORKFLOW)).value.hash;
  }

  /** Each kind goes through the moments in turn, from a random one, so that even a short run meets them all. */
  plan(mix) {
    const first = this.#faultBelow(MOMENTS.length);
    return listKinds(mix)
      .map((kind, i) => ({ kind, moment: MOMENTS[(first + i) % MOMENTS.length], order: this.#faultBelow(1e9) }))
      .sort((a, b) => a.order - b.order);
  }

  async suffer({ kind, moment }) {
    const at = this.#faultBelow(TABS);
    const [skip, delay] = [this.#faultBelow(2), this.#faultBelow(100)];
    const reached = moment === 'any' ? () => setTimeout(delay) : await this.#tabs[at].watchFor(moment, skip);
    const struck = new AbortController();
    const work = this.#tabs.map(async (tab) => {
      while (!struck.signal.aborted) await this.#act(tab, { mayStart: true });
    });
    const strike = reached().then(() => {
      struck.abort();
      return this.#strike(kind, at);
    });
    await Promise.all([...work, strike]);
    await this.#audit();
  }

  /** Nothing may be stuck: every timer fires, every effect runs and every instance completes. */
  async finishRound() {
    const [tab] = this.#tabs;
    for (let again; (again = this.ledger.takeUnanswered()); ) await this.ledger.send(tab, ...again);
    await until(async () => {
      await this.#act(tab, { mayStart: false });
      return (await tab.call('countInstances')).value.waiting === 0;
    }, 'every instance to finish');
    const { heads, notices } = await this.#audit();
    expect(heads.filter(([, { summary }]) => summary.status !== 'completed')).to.deep.equal([]);
    expect(notices).to.have.length(heads.length);
    await Promise.all(heads.map(([id]) => tab.call('deleteInstance', id)));
    this.ledger.clear();
  }

  async #openTabs() {
    const others = Array.from({ length: TABS - 1 }, () => this.#device.newTab(SCREEN));
    this.#tabs = await Promise.all([this.#device.page, ...others].map(async (page) => Tab.on(await page)));
  }

  async #strike(kind, at) {
    const victim = this.#tabs[at];
    if (kind === 'worker') {
      await victim.terminateWorker();
    } else if (kind === 'tab') {
      victim.doomed = true;
      await victim.page.close();
      this.#tabs[at] = await Tab.on(await this.#device.newTab(at === 0 ? '' : SCREEN));
    } else {
      for (const tab of this.#tabs) tab.doomed = true;
      await this.#device.kill();
      await this.#device.open();
      await this.#openTabs();
    }
  }

  /** Does what a form does: saves a draft at times, answers, and sends the same id again if it got no reply. */
  async #act(tab, { mayStart }) {
    const again = this.ledger.takeUnanswered();
    if (again) return this.ledger.send(tab, ...again);
    const { value, lost, message } = await tab.call('listTasks', { view: 'open', sort: 'age', limit: OPEN_TASKS });
    if (lost) return;
    const { items } = value ?? expect.fail(message);
    const id = `command-${this.#sent++}`;
    if (mayStart && items.length < OPEN_TASKS) {
      return this.ledger.send(tab, 'start', { id, workflowHash: this.#workflowHash, inputs: {} });
    }
    if (items.length === 0) return;
    const { instanceId, visit } = items[this.#answerBelow(items.length)];
    const output = { yes: this.#answerBelow(3) > 0, note: id };
    if (this.#answerBelow(4) === 0) await tab.call('saveDraft', { instanceId, visit }, { formId: id, values: output });
    await this.ledger.send(tab, 'answer', { id, instanceId, visit, output });
  }

  async #audit() {
    const dump = await this.#tabs[0].page.evaluate(dumpDatabase, 'anabranch');
    auditDump(dump);
    expect(dump.heads.flatMap(([, { fault }]) => fault ?? [])).to.deep.equal([]);
    this.ledger.check(dump);
    return dump;
  }
}

const total = runs(listKinds(FEW).length);

test(`${total} crashes lose no answer, double none, and leave the store in agreement (seed ${seed})`, async (t) => {
  const run = new CrashRun(await openDevice(t, await startServer(t)));
  await run.begin();
  const suffered = { worker: 0, tab: 0, browser: 0 };
  for (let done = 0; done < total; ) {
    for (const fault of run.plan(total < listKinds(ROUND).length ? FEW : ROUND).slice(0, total - done)) {
      done++;
      await run.suffer(fault).catch((cause) => {
        throw new Error(`Fault ${done} of seed ${seed}, ${fault.kind} at “${fault.moment}”: ${cause.message}`, {
          cause,
        });
      });
      suffered[fault.kind]++;
    }
    await run.finishRound();
    console.log(`Faults: ${JSON.stringify(suffered)}. Answers: ${JSON.stringify(run.ledger.totals)}.`);
  }
  expect(run.ledger.totals.acknowledged).to.be.above(0);
});
