import { statSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import puppeteer from 'puppeteer-core';
import { firefoxOptions } from './browsers.js';
import { findByName } from './find-by-name.js';
import { temporaryFolder } from './folders.js';
import { until } from './until.js';

/**
 * Opens the app in Firefox on a new on-disk profile, until the test ends. The test fails on any console error or
 * uncaught exception. To go offline, stop the server: the HTTP cache is off, so only the service worker is left.
 */
export async function openFirefox(t, server) {
  const firefox = new Firefox(server);
  t.after(() => firefox.finish());
  await firefox.open();
  return firefox;
}

class Firefox {
  /** Puppeteer's page. `restart` replaces it. */
  page;
  #browser;
  #server;
  #profile = temporaryFolder();
  #downloads = temporaryFolder();
  #faults = [];

  constructor(server) {
    this.#server = server;
  }

  async open() {
    this.#browser = await puppeteer.launch({
      ...firefoxOptions(),
      userDataDir: this.#profile,
      defaultViewport: { width: 1280, height: 800 },
      extraPrefsFirefox: {
        'browser.cache.disk.enable': false,
        'browser.cache.memory.enable': false,
        'browser.download.dir': this.#downloads,
        'browser.download.folderList': 2,
      },
    });
    this.page = await this.#browser.newPage();
    this.page.on('pageerror', (error) => this.#faults.push(error.message));
    this.page.on('console', (message) => message.type() === 'error' && this.#faults.push(message.text()));
    await this.page.goto(this.#server.url, { timeout: 60_000 });
  }

  /** Quits the browser. The profile stays, for `open`. */
  async close() {
    await this.#browser?.close();
    this.#browser = undefined;
  }

  async restart() {
    await this.close();
    await this.open();
  }

  evaluate(script, ...args) {
    return this.page.evaluate(script, ...args);
  }

  savedForOffline() {
    return until(() => this.page.evaluate(() => navigator.serviceWorker.controller?.state === 'activated'));
  }

  /** Waits for the visible element that matches `selector` and whose name begins with `name`. */
  find(selector, name) {
    return until(async () => (await this.page.evaluateHandle(findByName, selector, name)).asElement(), `"${name}"`);
  }

  /** Finds and clicks in one go, since Puppeteer would click where the element was, even if it has moved or gone. */
  press(name, selector = 'a, button') {
    return until(() => this.page.evaluate(findByName, selector, name, true), `"${name}"`);
  }

  async type(name, text) {
    await (await this.find('input, textarea', name)).type(text);
  }

  async upload(name, path) {
    await (await this.find('input[type=file]', name)).uploadFile(path);
  }

  /**
   * Presses a button, and returns the path of the download, which must be called `fileName`. Firefox writes under
   * passing names, and keeps an empty file under the real one until it moves the whole download there.
   */
  async download(name, fileName) {
    const path = join(this.#downloads, fileName);
    await this.press(name);
    await until(() => statSync(path, { throwIfNoEntry: false })?.size, fileName);
    return path;
  }

  async finish() {
    await this.close();
    expect(this.#faults, this.#faults.join('\n')).to.deep.equal([]);
  }
}
