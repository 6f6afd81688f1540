import { spawnSync } from 'node:child_process';
import { accessSync, constants } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium } from 'playwright-core';

/** Keeps Chromium from calling home. It refuses to start as root with its sandbox on, so only root gives that up. */
export const CHROMIUM_FLAGS = [
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-gpu',
  '--disable-quic',
  '--disable-sync',
  '--no-first-run',
  ...(process.getuid?.() === 0 ? ['--no-sandbox'] : []),
];

function isProgram(path) {
  try {
    accessSync(path, constants.X_OK);
    return true;
  } catch {
    return false;
  }
}

function findProgram(variable, names, usualPlaces) {
  const chosen = process.env[variable];
  if (chosen) {
    if (!isProgram(chosen)) throw new Error(`${variable} is ${chosen}, which is not a program. Correct or unset it.`);
    return chosen;
  }
  const folders = (process.env.PATH ?? '').split(delimiter).filter(Boolean);
  return [...names.flatMap((name) => folders.map((folder) => join(folder, name))), ...usualPlaces].find(isProgram);
}

const onWindows = (path) =>
  ['PROGRAMFILES', 'PROGRAMFILES(X86)', 'LOCALAPPDATA'].flatMap((name) =>
    process.env[name] ? [join(process.env[name], path)] : [],
  );

export function findChromium() {
  return findProgram(
    'CHROME_PATH',
    ['chromium', 'google-chrome', 'google-chrome-stable', 'chromium-browser'],
    [
      '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
      '/Applications/Chromium.app/Contents/MacOS/Chromium',
      ...onWindows('Google/Chrome/Application/chrome.exe'),
      chromium.executablePath(),
    ],
  );
}

export const findHeadlessShell = () =>
  findProgram('HEADLESS_SHELL_PATH', ['chromium-headless-shell', 'chrome-headless-shell'], []);

/** Chromium without its own windows and services, where there is one: tests take a third less time in it. */
export const findLightChromium = () => (process.env.CHROME_PATH ? undefined : findHeadlessShell()) ?? findChromium();

export function findFirefox() {
  return findProgram(
    'FIREFOX_PATH',
    ['firefox-esr', 'firefox'],
    ['/Applications/Firefox.app/Contents/MacOS/firefox', ...onWindows('Mozilla Firefox/firefox.exe')],
  );
}

/** Reporting every request to the driver, which nothing reads, slows each page's loading. */
export const PUPPETEER_OPTIONS = { networkEnabled: false, timeout: 120_000 };

/** Launch options for puppeteer-core, which drives Firefox over WebDriver BiDi. */
export function firefoxOptions() {
  const executablePath = findFirefox();
  if (!executablePath) throw new Error('Firefox was not found. Install it, or set FIREFOX_PATH.');
  return { browser: 'firefox', executablePath, headless: true, args: [], ...PUPPETEER_OPTIONS };
}

/** The system's own Python: no other sees the bindings that its packages install. */
const PYTHON = '/usr/bin/python3';

/** The programs that `test/support/webkit` needs, if all of them are there. */
export function findWebKit() {
  const driver = findProgram('WEBKIT_DRIVER_PATH', ['WebKitWebDriver'], []);
  const xvfb = findProgram('XVFB_PATH', ['Xvfb'], []);
  const hasBindings = () => spawnSync(PYTHON, ['-c', 'import gi; gi.require_version("WebKit2", "4.1")']).status === 0;
  return driver && xvfb && hasBindings() ? { driver, xvfb, python: PYTHON } : undefined;
}
