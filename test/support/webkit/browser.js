import { basename } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { expect } from 'chai';
import { error as webDriverError, Key } from 'selenium-webdriver';
import { findByName } from '../find-by-name.js';
import { temporaryFolder } from '../folders.js';
import { polling } from '../poll.js';
import { aimAt, endAim, shownText } from './in-page.js';
import { Session } from './session.js';

const SIZES = { phone: { width: 390, height: 740 }, desktop: { width: 1280, height: 800 } };

/** Each look takes the page's main thread, so a frame's time between two leaves it to the app. */
const until = polling(() => setTimeout(16), 60_000);

const FAULT = /CONSOLE (?:\w+ )?ERROR|^CRASH|^Traceback/;
const HARMLESS = [
  // WebKitGTK is built without web app manifests.
  "Unrecognized Content-Security-Policy directive 'manifest-src'",
  // It says only that an observer hears of a new size one frame later.
  'ResizeObserver loop completed with undelivered notifications',
];

/** The screen that an element was found on may be replaced before the element is used. */
function unlessReplaced(error) {
  if (!(error instanceof webDriverError.StaleElementReferenceError)) throw error;
}

/**
 * Opens the app in WebKitGTK on a new on-disk profile, until the test ends. The test fails on any console error,
 * uncaught exception or crash that `allow` did not announce. To go offline, stop the server.
 * `options` are `size`, `colorScheme`, the system's `language` and the `hash` to open.
 */
export async function openWebKit(t, server, { hash, ...options } = {}) {
  const webkit = new WebKit(server, options);
  server.devices.push(webkit);
  t.after(() => webkit.finish());
  await webkit.open(hash);
  return webkit;
}

class WebKit {
  #server;
  #options;
  #session;
  #downloads = [];
  #faults = [];
  #allowed = [...HARMLESS];

  constructor(server, options) {
    this.#server = server;
    const folders = { profile: temporaryFolder(), downloads: temporaryFolder() };
    this.#options = { size: 'phone', colorScheme: 'light', language: 'en-GB', ...folders, ...options };
  }

  /** Selenium's driver. `restart` and `killNetworkProcess` replace it. */
  get driver() {
    return this.#session.driver;
  }

  /** The X display that the window is on, for a picture of it. */
  get display() {
    return this.#session.display;
  }

  async open(hash = '') {
    this.#session = new Session();
    await this.#session.start({ ...this.#options, onLine: (line) => this.#hear(line) });
    await this.resize(this.#options.size);
    await this.driver.get(this.#server.url + hash);
  }

  /** Quits the browser. The profile stays, for `open`. */
  async close() {
    const session = this.#session;
    this.#session = undefined;
    await session?.stop();
  }

  async restart(hash) {
    await this.close();
    await this.open(hash);
  }

  async resize(size) {
    await this.driver.manage().window().setRect(SIZES[size]);
    await this.#until(() => this.evaluate((width) => innerWidth === width, SIZES[size].width));
  }

  /** Ends the process that holds this browser's storage, as iOS does when memory is short. The page lives on. */
  killNetworkProcess() {
    return this.#session.killNetworkProcess();
  }

  evaluate(script, ...args) {
    return this.driver.executeScript(script, ...args);
  }

  savedForOffline() {
    return this.#until(() => this.evaluate(() => navigator.serviceWorker.controller?.state === 'activated'));
  }

  /** Waits for the visible element that matches `selector` and whose name begins with `name`. */
  find(selector, name) {
    return this.#until(() => this.evaluate(findByName, selector, name), `"${name}"`);
  }

  /** Waits until the page shows these words. */
  sees(words) {
    return this.#until(async () => (await this.evaluate(shownText)).includes(words), `"${words}"`);
  }

  async valueOf(name) {
    return (await this.find('input, textarea', name)).getProperty('value');
  }

  /** Clicks with the pointer, once nothing covers the element: not even the app's guard against double taps. */
  press(name, selector = 'a, button') {
    return this.#until(async () => {
      const element = await this.evaluate(findByName, selector, name);
      const place = element && (await this.evaluate(aimAt, element).catch(unlessReplaced));
      if (!place) return false;
      await this.driver
        .actions()
        .move({ ...place, duration: 0 })
        .press()
        .release()
        .perform();
      return this.evaluate(endAim);
    }, `"${name}" to take a click`);
  }

  /** Presses a key for each character, at the end of the field. */
  async type(name, text) {
    await (await this.find('input, textarea', name)).sendKeys(text.replaceAll('\n', Key.RETURN));
  }

  async upload(name, path) {
    await (await this.find('input[type=file]', name)).sendKeys(path);
  }

  /** Presses a button, and returns the path of the download whose name begins with `fileName`. */
  async download(name, fileName) {
    this.#downloads = [];
    await this.press(name);
    return this.#until(() => this.#downloads.find((path) => basename(path).startsWith(fileName)), fileName);
  }

  /** Announces faults that the test brings about: those whose text includes `text`. */
  allow(text) {
    this.#allowed.push(text);
  }

  async finish() {
    await this.close();
    expect(this.#unannounced, this.#unannounced.join('\n')).to.deep.equal([]);
  }

  get #unannounced() {
    return this.#faults.filter((fault) => !this.#allowed.some((text) => fault.includes(text)));
  }

  /** A wait that fails says what the page showed instead. */
  #until(look, what) {
    return until(look, what).catch(async (error) => {
      const shown = await this.evaluate(shownText).catch(() => 'nothing');
      throw new Error([error.message, `The page shows: ${shown}`, ...this.#unannounced].join('\n'), { cause: error });
    });
  }

  #hear(line) {
    const [, download] = /^DOWNLOAD (.*)/.exec(line) ?? [];
    if (download) this.#downloads.push(download);
    else if (FAULT.test(line)) this.#faults.push(line);
  }
}
