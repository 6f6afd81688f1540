import { renameSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { expect } from 'chai';
import { openDevice } from '../../support/device.js';
import { startServer } from '../../support/server.js';
import { until } from '../../support/until.js';
import { builtFiles, publishNextVersion, savedFiles } from './files.js';

const reloadButton = (page) => page.getByRole('button', { name: 'Reload', exact: true });
const runsNextVersion = (page) =>
  page.evaluate(() => document.querySelector('script[type=module]').src.includes('-next'));
const mark = (page) => page.evaluate(() => (window.marked = true));
const keptItsMark = (page) => page.evaluate(() => window.marked === true);
const returnTo = (page) => page.evaluate(() => document.dispatchEvent(new Event('visibilitychange')));

test('one visit saves every built file, and offers no update', async (t) => {
  const server = await startServer(t);
  const device = await openDevice(t, server);
  await device.savedForOffline();
  expect(await savedFiles(device.page)).to.deep.equal(builtFiles(server.folder));
  expect(await reloadButton(device.page).count()).to.equal(0);
});

test('a new version reloads no tab unasked, and keeps the files of an open tab', async (t) => {
  const server = await startServer(t);
  const device = await openDevice(t, server);
  await device.savedForOffline();
  const [staying, consenting] = [device.page, await device.newTab()];
  await consenting.getByRole('heading', { name: 'Inbox', level: 1 }).waitFor();
  // A look for updates that is under way would find none, and the next would only join it.
  await consenting.evaluate(async () => {
    await (await navigator.serviceWorker.ready).update();
  });
  await Promise.all([mark(staying), mark(consenting)]);

  publishNextVersion(server.folder);
  await returnTo(consenting);
  await Promise.all([reloadButton(staying).waitFor(), reloadButton(consenting).waitFor()]);
  expect([await keptItsMark(staying), await keptItsMark(consenting)]).to.deep.equal([true, true]);

  await server.stop();
  await device.goOffline();
  await device.clearHttpCache();
  await Promise.all([consenting.waitForEvent('load'), reloadButton(consenting).click()]);
  await consenting.getByRole('heading', { name: 'Inbox', level: 1 }).waitFor();
  expect(await runsNextVersion(consenting)).to.equal(true);

  await staying.getByRole('link', { name: 'Settings' }).click();
  await staying.getByRole('heading', { name: 'Settings', level: 1 }).waitFor();
  expect([await keptItsMark(staying), await runsNextVersion(staying)]).to.deep.equal([true, false]);

  await Promise.all([staying.waitForEvent('load'), reloadButton(staying).click()]);
  expect(await runsNextVersion(staying)).to.equal(true);

  await device.restart();
  await until(async () => (await savedFiles(device.page)).join() === builtFiles(server.folder).join());
});

test('a version that downloads only in part changes nothing, and is offered once it is whole', async (t) => {
  const server = await startServer(t);
  const device = await openDevice(t, server);
  await device.savedForOffline();
  publishNextVersion(server.folder);
  const missing = join(
    server.folder,
    builtFiles(server.folder).find((path) => path.endsWith('.css')),
  );
  renameSync(missing, `${missing}.late`);
  device.allow('bad-precaching-response');
  device.allow('404');

  const outcome = await device.page.evaluate(async () => {
    const { installing } = await (await navigator.serviceWorker.ready).update();
    await new Promise((resolve) => installing.addEventListener('statechange', resolve));
    return installing.state;
  });
  expect(outcome).to.equal('redundant');
  expect(await reloadButton(device.page).count()).to.equal(0);

  renameSync(`${missing}.late`, missing);
  await returnTo(device.page);
  await reloadButton(device.page).waitFor();
});

test('a service worker that is registered afresh after the site is cleared is not offered as a new version', async (t) => {
  const server = await startServer(t);
  const device = await openDevice(t, server);
  const { page } = device;
  await device.savedForOffline();
  await page.evaluate(() => (window.first = navigator.serviceWorker.controller) && undefined);
  const browser = await device.context.newCDPSession(page);
  await browser.send('Storage.clearDataForOrigin', {
    origin: new URL(server.url).origin,
    storageTypes: 'service_workers',
  });
  await device.newTab();
  await page.bringToFront();
  await page.waitForFunction(() => ![null, window.first].includes(navigator.serviceWorker.controller));
  await page.getByRole('link', { name: 'Settings' }).click();
  await page.getByRole('heading', { name: 'Settings', level: 1 }).waitFor();
  expect(await reloadButton(page).count()).to.equal(0);
});
