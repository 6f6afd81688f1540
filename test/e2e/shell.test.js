import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { test } from 'node:test';
import { gzipSync } from 'node:zlib';
import { expect } from 'chai';
import { openDevice } from '../support/device.js';
import { startServer } from '../support/server.js';
import { follow, startExample } from './steps.js';

test('the inbox needs under 120 kB of gzipped script, page and worker together', async (t) => {
  const server = await startServer(t);
  const device = await openDevice(t, server);
  await device.page.getByText('No open tasks').waitFor();
  const worker = await device.engineWorker();
  const fetched = () => performance.getEntriesByType('resource').map(({ name }) => name);
  const loaded = new Set([worker.url(), ...(await device.page.evaluate(fetched)), ...(await worker.evaluate(fetched))]);

  let bytes = 0;
  for (const url of [...loaded].filter((name) => name.endsWith('.js'))) {
    bytes += gzipSync(await readFile(join(server.folder, new URL(url).pathname))).length;
  }
  t.diagnostic(`${bytes} bytes`);
  expect(bytes).to.be.below(120_000);
});

test('the chosen theme reaches other tabs at once, and is there before the first paint', async (t) => {
  const device = await openDevice(t, await startServer(t));
  const other = await device.newTab('#/settings');
  await other.getByRole('radio', { name: 'Dark' }).check();
  await device.page.locator('html[data-theme="dark"]').waitFor();

  await other.addInitScript(() => {
    new MutationObserver(() => {
      if (document.body) window.firstTheme ??= document.documentElement.dataset.theme;
    }).observe(document, { childList: true, subtree: true });
  });
  await other.reload();
  expect(await other.evaluate(() => window.firstTheme)).to.equal('dark');
});

test('the app badge counts open tasks, and notifications come only to someone who opted in and is away', async (t) => {
  const device = await openDevice(t, await startServer(t), { wholeBrowser: true, permissions: ['notifications'] });
  const { page } = device;
  await device.savedForOffline();
  await page.evaluate(() => {
    window.shown = [];
    ServiceWorkerRegistration.prototype.showNotification = async (title) => window.shown.push(title);
    navigator.setAppBadge = async (count) => Object.assign(window, { badge: count });
  });
  const handOver = async (area, { away }) => {
    await page.evaluate((away) => Object.assign(document, { hasFocus: () => !away }), away);
    await startExample(page, 'Shift handover', { Area: area });
  };

  await handOver('Yard', { away: true });
  await follow(page, 'Settings');
  await page.getByRole('checkbox', { name: 'Notify me' }).check();
  await handOver('Dock', { away: false });
  await handOver('Mill', { away: true });

  await page.waitForFunction(() => window.badge === 6);
  expect(await page.evaluate(() => window.shown)).to.have.members([
    'Check the equipment: Mill',
    'List the open jobs: Mill',
  ]);
});
