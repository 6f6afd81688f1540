// The device that suffers the faults: three tabs on one database.
import { DeviceReader } from './engine-calls.js';
import { Tab } from './tab.js';

export const TABS = 3;
/** The screen that is quickest to open. */
const NO_SCREEN = '#/nowhere';

export class Browser {
  #device;
  #tabs = [];
  #reader = new DeviceReader();
  /** The call that each tab has under way. */
  #calls = [];
  /** Pending from a fault until its audit is over. */
  #resumed;
  /** How many calls were sent again because their tab or browser had gone. */
  repeats = 0;
  /** How many were sent again because the browser failed to fetch a part of the worker's code. */
  failedLoads = 0;

  static async on(device) {
    const browser = new Browser();
    browser.#device = device;
    await device.savedForOffline();
    await browser.#openTabs({ keepsInbox: true });
    return browser;
  }

  /** Runs `send` outside the audits, so that nothing is asked or learnt of any device while one is read. */
  async betweenAudits(send) {
    while (this.#resumed) await this.#resumed;
    const reply = await send();
    while (this.#resumed) await this.#resumed;
    return reply;
  }

  /** A call whose tab goes is sent again from the tab that takes its place, as a person would. */
  async call(at, method, args) {
    for (; ; this.repeats++) {
      const reply = await this.betweenAudits(() => (this.#calls[at] = this.#send(this.#tabs[at], method, args)));
      if (!reply.lost) return reply;
    }
  }

  setTrap(at, trap) {
    return this.#tabs[at].setTrap(trap);
  }

  read(at = 0) {
    return this.#reader.read((known) => this.#tabs[at].readDevice(known));
  }

  clearTombstones() {
    return this.#tabs[0].clearTombstones();
  }

  /** Ends a tab's worker, the tab or the browser. `audit` gets the device as that left it, before any call is repeated. */
  async strike(kind, at, audit) {
    let resume;
    this.#resumed = new Promise((resolve) => (resume = resolve));
    const recover = await this.#end(kind, at);
    await Promise.all(this.#calls.filter((_, each) => each !== at));
    await audit(await this.read((at + 1) % TABS));
    await recover?.();
    this.#resumed = undefined;
    resume();
  }

  /** The app says that such a call changed nothing, and to try again. It gets one more try. */
  async #send(tab, method, args) {
    const reply = await tab.call(method, ...args);
    if (!reply.message?.includes('Failed to fetch dynamically imported module')) return reply;
    this.failedLoads++;
    return tab.call(method, ...args);
  }

  async #end(kind, at) {
    const victim = this.#tabs[at];
    if (kind === 'worker') return victim.terminateWorker();
    if (kind === 'tab') {
      victim.doomed = true;
      await victim.page.close();
      return () => this.#openTab(at);
    }
    for (const tab of this.#tabs) tab.doomed = true;
    await this.#device.kill();
    await this.#device.open(NO_SCREEN);
    await this.#openTabs();
    return undefined;
  }

  async #openTab(at) {
    this.#tabs[at] = await Tab.on(await this.#device.newTab(NO_SCREEN));
    await this.#tabs[at].removeScreens();
  }

  /** A screen loads again after every commit, which costs more than the commit. So only a run's first tab keeps one. */
  async #openTabs({ keepsInbox = false } = {}) {
    const takeFirst = async () => {
      this.#tabs[0] = await Tab.on(this.#device.page);
      if (!keepsInbox) await this.#tabs[0].removeScreens();
    };
    await Promise.all(Array.from({ length: TABS }, (_, at) => (at === 0 ? takeFirst() : this.#openTab(at))));
  }
}
