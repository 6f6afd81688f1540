import { execSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import {
  findChromium,
  findFirefox,
  findHeadlessShell,
  findLightChromium,
  findWebKit,
} from '../test/support/browsers.js';

const canUseApt = process.getuid?.() === 0 && existsSync('/usr/bin/apt-get');

function install(what, command) {
  console.log(`Installing ${what}, as none was found.`);
  try {
    execSync(command, { stdio: 'inherit', env: { ...process.env, DEBIAN_FRONTEND: 'noninteractive' } });
  } catch {
    console.error(`Could not install ${what}.`);
  }
}

const installWithApt = (name) =>
  install(`Debian's ${name}`, `apt-get update -qq; apt-get install -y -qq --no-install-recommends ${name}`);

export function ensureChromium() {
  if (!findChromium() && canUseApt) installWithApt('chromium');
  if (!findHeadlessShell() && canUseApt && !process.env.CHROME_PATH) installWithApt('chromium-headless-shell');
  if (!findChromium()) install("Playwright's Chromium", 'npx playwright-core install --no-shell chromium');
  const path = findChromium();
  if (!path) throw new Error('The tests need Chrome or Chromium. Install one, or set CHROME_PATH.');
  console.log(`Testing with ${[...new Set([findLightChromium(), path])].join(' and ')}`);
}

/** Whether Firefox is there, after installing it where that is possible. */
export function ensureFirefox() {
  if (!findFirefox() && canUseApt) installWithApt('firefox-esr');
  return findFirefox() !== undefined;
}

const WEBKIT_PACKAGES = 'webkit2gtk-driver gir1.2-webkit2-4.1 python3-gi xvfb procps';

export const canHaveWebKit = () => canUseApt || findWebKit() !== undefined;

export function ensureWebKit() {
  if (!findWebKit() && canUseApt) installWithApt(WEBKIT_PACKAGES);
  if (!findWebKit()) throw new Error(`The tests need WebKitGTK. On Debian, install ${WEBKIT_PACKAGES}.`);
}
