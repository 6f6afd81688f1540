// A tab of the built app, driven through the app's own bridge. The functions that `evaluate` runs stand alone.
import { ENGINE_WORKER } from '../../../dist/lib/cli/policy.js';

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

function keepLatestWorker() {
  const post = Reflect.get(Worker.prototype, 'postMessage');
  Worker.prototype.postMessage = function (...message) {
    window.latestWorker = this;
    post.apply(this, message);
  };
}

/** In the worker: `self.reached` resolves at a moment of the transaction that logs a command, after `skip` others. */
function watchFor({ moment, skip }) {
  const moments = {
    // Reads without end keep the transaction from ever committing.
    writing(store, reach, reads = 0) {
      if (reads === 10) reach();
      store.count(0).onsuccess = () => moments.writing(store, reach, reads + 1);
    },
    committing: (_, reach) => reach(),
    committed(store, reach) {
      const speakers = [self, BroadcastChannel.prototype];
      const voices = speakers.map((speaker) => Reflect.get(speaker, 'postMessage'));
      for (const speaker of speakers) speaker.postMessage = () => undefined;
      store.transaction.addEventListener('complete', reach);
      store.transaction.addEventListener('abort', () => {
        for (const [at, speaker] of speakers.entries()) speaker.postMessage = voices[at];
      });
    },
  };
  self.reached = new Promise((resolve) => {
    for (const method of ['add', 'put']) {
      const write = IDBObjectStore.prototype[method];
      IDBObjectStore.prototype[method] = function (...row) {
        if (this.name === 'log' && skip-- === 0) {
          // A wrong guess is undone, so the moment must come in the next transaction.
          this.transaction.addEventListener('abort', () => (skip = 0));
          moments[moment](this, () => resolve());
        }
        return write.apply(this, row);
      };
    }
  });
}

export class Tab {
  /** Set before the tab or its browser is ended, after which its calls may go unanswered. */
  doomed = false;

  static async on(page) {
    await page.getByRole('heading', { level: 1 }).waitFor();
    await page.evaluate(findEngine);
    await page.evaluate(keepLatestWorker);
    const tab = Object.assign(new Tab(), { page });
    await tab.call('wake');
    return tab;
  }

  /** Gives `{ value }`, `{ code, message }`, or `{ lost: true }` if the tab went first. */
  call(method, ...args) {
    const inPage = ([name, values]) =>
      window.engine[name](...values).then(
        (value) => ({ value }),
        ({ code, message }) => ({ code, message }),
      );
    return this.page.evaluate(inPage, [method, args]).catch((error) => {
      if (!this.doomed) throw error;
      return { lost: true };
    });
  }

  get #worker() {
    return this.page.workers().findLast((worker) => worker.url().includes(ENGINE_WORKER));
  }

  /** Returns the way to wait for the moment. */
  async watchFor(moment, skip) {
    const worker = this.#worker;
    await worker.evaluate(watchFor, { moment, skip });
    return () => worker.evaluate(() => self.reached);
  }

  /** Resolves once the bridge has started another. */
  async terminateWorker() {
    const next = this.page.waitForEvent('worker', (worker) => worker.url().includes(ENGINE_WORKER));
    await Promise.all([next, this.page.evaluate(() => window.latestWorker.terminate()).then(() => this.call('wake'))]);
  }
}
