// The production build on the product's own server, with the benchmark's page beside it, and browsers to open them.
import { mkdtempSync, rmSync, statfsSync } from 'node:fs';
import { cp, readdir } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { chromium } from 'playwright-core';
import { build, runnerImport } from 'vite';
import { ENGINE_WORKER } from '../../dist/lib/cli/policy.js';
import { serve } from '../../dist/lib/cli/serve.js';
import { CHROMIUM_FLAGS, findChromium } from '../support/browsers.js';
import { addWorkerClock } from '../support/clock.js';
import { BUILT_APP, stopListening } from '../support/server.js';

const here = (path) => fileURLToPath(new URL(path, import.meta.url));

/** Linux's tmpfs and ramfs, where a strict commit would cost nothing. */
const RAM_DISKS = [0x01021994, 0x858458f6];
const disk = [tmpdir(), here('../../node_modules'), '/var/tmp'].find(
  (path) => !RAM_DISKS.includes(statfsSync(path).type),
);
if (!disk) throw new Error('The temporary folder is a RAM disk. Set TMPDIR to a folder on a real one.');

export const root = mkdtempSync(join(disk, 'anabranch-bench-'));
process.on('exit', () => rmSync(root, { recursive: true, force: true, maxRetries: 5 }));

export const newFolder = () => mkdtempSync(join(root, 'folder-'));

const benchPage = newFolder();
await build({
  configFile: false,
  root: here('browser'),
  base: './',
  logLevel: 'error',
  build: { outDir: benchPage, emptyOutDir: false, modulePreload: false },
  worker: { format: 'es' },
});

/** Runs `work` with a served copy of the build. With `clock`, a browser can move the engine's time. */
export async function withSite(work, { clock = false } = {}) {
  const folder = newFolder();
  await cp(BUILT_APP, folder, { recursive: true });
  await cp(benchPage, join(folder, 'bench'), { recursive: true });
  if (clock) await addWorkerClock(folder);
  const assets = (await readdir(join(folder, 'assets'))).map((name) => `assets/${name}`);
  const server = await serve(folder, 0);
  const url = `http://127.0.0.1:${server.address().port}/`;
  const benchUrl = `${url}bench/?engine=/${assets.find((name) => name.startsWith(ENGINE_WORKER))}`;
  try {
    return await work({ folder, url, benchUrl, stop: () => stopListening(server) });
  } finally {
    await stopListening(server);
  }
}

/** A browser is busy with itself just after its launch, which would slow the small cases most and flatter the ratios. */
async function settled(browser) {
  const session = await browser.newBrowserCDPSession();
  const seconds = async () => {
    const { processInfo } = await session.send('SystemInfo.getProcessInfo');
    return processInfo.reduce((sum, { cpuTime }) => sum + cpuTime, 0);
  };
  for (let look = 0; look < 25; look++) {
    const before = await seconds();
    await setTimeout(200);
    if ((await seconds()) - before < 0.025) return;
  }
}

/** Runs `work` with the blank page of a new browser process. Without a profile it gets one that goes with it. */
export async function withBrowser(work, { profile, offline = false } = {}) {
  const executablePath = findChromium();
  if (!executablePath) throw new Error('Chromium was not found. Install it, or set CHROME_PATH.');
  const folder = profile ?? newFolder();
  const context = await chromium.launchPersistentContext(folder, { executablePath, args: CHROMIUM_FLAGS, offline });
  context.setDefaultTimeout(600_000);
  try {
    await settled(context.browser());
    return await work(context.pages()[0]);
  } finally {
    await context.close();
    if (!profile) rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
  }
}

/** Runs one of the benchmark page's trials on an empty device. */
export function trial(name) {
  return withSite(({ benchUrl }) =>
    withBrowser(async (page) => {
      await page.goto(benchUrl);
      return page.evaluate((name) => window.bench[name](), name);
    }),
  );
}

export const fileMakers = async () => (await runnerImport(here('backup.js'), { logLevel: 'error' })).module;

/** Writes a backup of instances that each have `width` open tasks. `starts` are pairs of a workflow and its inputs. */
export async function makeBackup(starts, width) {
  const path = join(newFolder(), 'backup.json');
  await (await fileMakers()).writeBackup(path, starts);
  return { path, instances: starts.length, tasks: starts.length * width };
}

/** Returns how long it took. */
export async function restore(page, site, { path, ...wanted }) {
  await page.goto(site.benchUrl);
  await page.getByLabel('Backup').setInputFiles(path);
  return page.evaluate((wanted) => window.bench.restore(wanted), wanted);
}
