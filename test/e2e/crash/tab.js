// A tab of the built app, driven through the app's own bridge. The functions that `evaluate` runs stand alone.
import { ENGINE_WORKER } from '../../../dist/lib/cli/policy.js';
import { dumpDatabase } from '../../support/audit.js';
import { changeRows } from '../../support/stored-rows.js';
import { callEngine, readDevice } from './engine-calls.js';
import { setTrap } from './trap.js';

const isEngine = (worker) => worker.url().includes(ENGINE_WORKER);

/** The build renames its exports, but only the engine has a method of every name. */
async function findEngine() {
  const loaded = performance.getEntriesByType('resource').map(({ name }) => name);
  const scripts = [...document.querySelectorAll('script[type=module], link[rel=modulepreload]')];
  for (const url of [...scripts.map(({ src, href }) => src ?? href), ...loaded]) {
    if (!/\/assets\/.*\.js$/.test(url) || /worker/.test(url)) continue;
    window.engine = Object.values(await import(url)).find((value) => value?.anyNameAtAll);
    if (window.engine) return;
  }
  throw new Error('No script of the page exports the engine.');
}

/** While `window.heldMessages` is a list, the page's calls wait in it. */
function interceptMessages() {
  const post = Reflect.get(Worker.prototype, 'postMessage');
  Worker.prototype.postMessage = function (...message) {
    window.latestWorker = this;
    if (window.heldMessages) window.heldMessages.push(() => post.apply(this, message));
    else post.apply(this, message);
  };
}

export class Tab {
  /** Set before the tab or its browser is ended, after which its calls may go unanswered. */
  doomed = false;

  static async on(page) {
    await page.locator('ab-app h1').waitFor();
    await page.evaluate(
      `(${String(interceptMessages)})(); window.callEngine = ${String(callEngine)}; (${String(findEngine)})()`,
    );
    const tab = Object.assign(new Tab(), { page });
    await tab.call('wake');
    return tab;
  }

  /** Gives `{ value }`, `{ code, message }`, or `{ lost: true }` if the tab went first. */
  async call(method, ...args) {
    try {
      const inPage = ([name, json]) => window.callEngine(window.engine, name, json);
      return JSON.parse(await this.page.evaluate(inPage, [method, JSON.stringify(args)]));
    } catch (error) {
      if (!this.doomed) throw error;
      return { lost: true };
    }
  }

  readDevice(known) {
    const args = `window.engine, ${String(dumpDatabase)}, 'anabranch', ${JSON.stringify(known)}`;
    return this.page.evaluate(`(${String(readDevice)})(${args})`);
  }

  /** The page goes on with its bridge alone. */
  removeScreens() {
    return this.page.evaluate(() => document.querySelector('ab-app').remove());
  }

  clearTombstones() {
    return this.page.evaluate(`(${String(changeRows)})('anabranch', (table) => table('tombstones').clear())`);
  }

  /** Gives the way to wait for the moment. */
  async setTrap(trap) {
    const worker = this.page.workers().findLast(isEngine);
    await worker.evaluate(setTrap, trap);
    return () => worker.evaluate(() => self.reached);
  }

  /** The bridge starts another, but its calls reach that only once the returned function is called. */
  async terminateWorker() {
    const next = this.page.waitForEvent('worker', isEngine);
    await this.page.evaluate(() => {
      window.heldMessages = [];
      window.latestWorker.terminate();
      window.awake = window.engine.wake();
    });
    const release = () => {
      const held = window.heldMessages;
      window.heldMessages = undefined;
      for (const post of held) post();
      return window.awake;
    };
    return () => Promise.all([next, this.page.evaluate(release)]);
  }
}
