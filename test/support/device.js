import { tmpdir } from 'node:os';
import { join } from 'node:path';
import axe from 'axe-core';
import { expect } from 'chai';
import { chromium } from 'playwright-core';
import { ENGINE_WORKER } from '../../dist/lib/cli/policy.js';
import { CHROMIUM_FLAGS, findChromium, findLightChromium } from './browsers.js';
import { PAGE_CLOCK } from './clock.js';
import { temporaryFolder } from './folders.js';
import { findPrintedObjects } from './printed-objects.js';
import { describeViolations, WCAG_AA } from './wcag.js';

const SIZES = { phone: { width: 360, height: 740 }, desktop: { width: 1280, height: 800 } };

/**
 * Opens the app in Chromium on a new on-disk profile, until the test ends. The test fails on any console error,
 * uncaught exception, printed object, policy violation or request to another origin that `allow` did not announce.
 * `options` are `size`, the `hash` to open, `wholeBrowser` for installing and notifications, and Playwright's own, such
 * as `colorScheme`, `timezoneId`, `locale` and `permissions`.
 */
export async function openDevice(t, server, { hash, ...options } = {}) {
  const device = new Device(server, options);
  server.devices?.push(device);
  t.after(() => device.finish());
  await device.open(hash);
  return device;
}

class Device {
  /** Playwright's page and browser context. `open` and `restart` replace both. */
  page;
  context;
  profile = temporaryFolder();
  #server;
  #options;
  #program;
  #processId;
  #offline = false;
  #clockOffset = 0;
  #faults = [];
  #allowed = [];

  constructor(server, { size = 'desktop', wholeBrowser = false, ...options }) {
    this.#program = wholeBrowser ? findChromium() : findLightChromium();
    this.#server = server;
    this.#options = { viewport: SIZES[size], hasTouch: size === 'phone', isMobile: size === 'phone', ...options };
  }

  async open(hash = '') {
    this.context = await chromium.launchPersistentContext(this.profile, {
      executablePath: this.#program,
      args: CHROMIUM_FLAGS,
      offline: this.#offline,
      ...this.#options,
    });
    this.context.setDefaultTimeout(60_000);
    this.#watchForFaults();
    // Asked now, so that `kill` strikes at once.
    const session = await this.context.browser().newBrowserCDPSession();
    const { processInfo } = await session.send('SystemInfo.getProcessInfo');
    this.#processId = processInfo.find(({ type }) => type === 'browser').id;
    if (this.#server.clock) await this.context.addInitScript(`clockOffset = ${this.#clockOffset};${PAGE_CLOCK}`);
    [this.page] = this.context.pages();
    await this.page.goto(this.#server.url + hash);
  }

  /** Quits the browser. The profile stays, for `open`. */
  async close() {
    // A page that has crashed or is just leaving shows nothing to check.
    for (const page of this.context?.pages() ?? [])
      this.#faults.push(...(await page.evaluate(findPrintedObjects).catch(() => [])));
    await this.context?.close();
    this.context = undefined;
    this.#processId = undefined;
  }

  /** Ends the browser as a crash would, with no chance to write anything more. */
  async kill() {
    process.kill(this.#processId, 'SIGKILL');
    await this.close();
  }

  async restart(hash = '') {
    await this.close();
    await this.open(hash);
  }

  async newTab(hash = '') {
    const page = await this.context.newPage();
    await page.goto(this.#server.url + hash);
    return page;
  }

  /** Another person's profile in the same browser, which is quicker than a device. It is in memory, and never works offline. */
  async newProfile(options) {
    const context = await this.context.browser().newContext({ ...this.#options, ...options, serviceWorkers: 'block' });
    this.#watchForFaults(context);
    if (this.#server.clock) await context.addInitScript(`clockOffset = ${this.#clockOffset};${PAGE_CLOCK}`);
    return context;
  }

  /** Waits until the service worker holds every file and controls the page. */
  async savedForOffline() {
    await this.page.evaluate(async () => {
      const { serviceWorker } = navigator;
      if (serviceWorker.controller) return;
      await new Promise((resolve) => serviceWorker.addEventListener('controllerchange', resolve));
    });
  }

  /** Leaves the service worker's cache as the only source of files on the device. */
  async clearHttpCache() {
    await (await this.context.newCDPSession(this.page)).send('Network.clearBrowserCache');
  }

  /** Cuts the network, restarts included, once the app is saved. */
  async goOffline() {
    await this.savedForOffline();
    this.#offline = true;
    await this.context.setOffline(true);
  }

  async goOnline() {
    this.#offline = false;
    await this.context?.setOffline(false);
  }

  /** Lets time pass for the page and the engine, with the browser open or closed. */
  async advanceClock(milliseconds) {
    if (!this.#server.clock) throw new Error('To move the clock, start the server with { clock: true }.');
    this.#clockOffset += milliseconds;
    const script = `clockOffset = ${this.#clockOffset}; globalThis.setClockOffset?.(clockOffset)`;
    await this.context?.addInitScript(script);
    const threads = this.context?.pages().flatMap((page) => [page, ...page.workers()]) ?? [];
    for (const thread of threads) await thread.evaluate(script);
  }

  /** The page's engine worker, once it has started. */
  async engineWorker() {
    const isEngine = (worker) => worker.url().includes(ENGINE_WORKER);
    return this.page.workers().find(isEngine) ?? this.page.waitForEvent('worker', isEngine);
  }

  /** Runs `act`, and returns the path of the file that it downloads. */
  async download(act) {
    const [download] = await Promise.all([this.page.waitForEvent('download'), act()]);
    const path = join(temporaryFolder(), download.suggestedFilename());
    await download.saveAs(path);
    return path;
  }

  async expectAccessible(page = this.page) {
    await page.evaluate(axe.source);
    const violations = describeViolations(await page.evaluate((options) => window.axe.run(options), WCAG_AA));
    violations.push(...(await page.evaluate(findPrintedObjects)));
    expect(violations, violations.join('\n')).to.deep.equal([]);
  }

  /** Saves the screen at both sizes in both colour schemes, under the system's temporary folder. Returns the paths. */
  async screenshots(name, { fullPage = false } = {}) {
    const paths = [];
    for (const [size, viewport] of Object.entries(SIZES)) {
      await this.page.setViewportSize(viewport);
      for (const colorScheme of ['light', 'dark']) {
        await this.page.emulateMedia({ colorScheme });
        paths.push(join(tmpdir(), 'anabranch-screens', `${name}-${size}-${colorScheme}.png`));
        await this.page.screenshot({ path: paths.at(-1), fullPage, animations: 'disabled' });
      }
    }
    await this.page.setViewportSize(this.#options.viewport);
    await this.page.emulateMedia({ colorScheme: this.#options.colorScheme ?? 'light' });
    return paths;
  }

  /** Announces faults that the test brings about: those whose text or address includes `text`. */
  allow(text) {
    this.#allowed.push(text);
  }

  /** The faults so far that were not announced. */
  get faults() {
    return this.#faults.filter((fault) => !this.#allowed.some((text) => fault.includes(text)));
  }

  async finish() {
    await this.close();
    expect(this.faults, this.faults.join('\n')).to.deep.equal([]);
  }

  #watchForFaults(context = this.context) {
    const { origin } = new URL(this.#server.url);
    // Chromium reports a policy violation as a console error.
    context.on('console', (message) => {
      if (message.type() === 'error') this.#faults.push(`Console error: ${message.text()} ${message.location().url}`);
    });
    context.on('weberror', (event) => this.#faults.push(`Uncaught: ${event.error().stack || event.error()}`));
    context.on('request', (request) => {
      const url = new URL(request.url());
      if (url.protocol.startsWith('http') && url.origin !== origin) this.#faults.push(`Request to ${url.href}`);
    });
  }
}
