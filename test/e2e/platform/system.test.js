// Each test begins where the browser hands over to the app: the system's own dialogs cannot be driven.
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { expect } from 'chai';
import { openDevice } from '../../support/device.js';
import { startServer } from '../../support/server.js';
import { until } from '../../support/until.js';

const WORKFLOW = readFileSync('test/support/two-checks.json', 'utf8');

async function acceptImport({ page }) {
  await page.getByRole('button', { name: 'Import', exact: true }).click();
  await page.evaluate(() => (location.hash = '#/workflows'));
  await page.getByRole('button', { name: 'Start Two checks' }).waitFor();
}

test('a file shared while offline is kept across a restart, until a page takes it', async (t) => {
  const server = await startServer(t);
  const device = await openDevice(t, server);
  await device.goOffline();
  await server.stop();

  const landing = await device.page.evaluate(async (text) => {
    const manifest = document.querySelector('link[rel=manifest]').href;
    const { action, method, params } = (await (await fetch(manifest)).json()).share_target;
    const body = new FormData();
    body.append(params.files[0].name, new File([text], 'checks.txt', { type: 'text/plain' }));
    return (await fetch(new URL(action, manifest), { method, body })).text();
  }, WORKFLOW);
  expect(landing).to.include('<title>Anabranch</title>');

  await device.restart();
  await acceptImport(device);
  const left = await device.page.evaluate(() => {
    const { port1, port2 } = new MessageChannel();
    navigator.serviceWorker.controller.postMessage({ type: 'TAKE_SHARED_FILES' }, [port2]);
    return new Promise((resolve) => (port1.onmessage = ({ data }) => resolve(data)));
  });
  expect(left).to.deep.equal([]);
});

test('a file that the app is launched with gets the preview', async (t) => {
  const device = await openDevice(t, await startServer(t));
  await device.page.addInitScript((text) => {
    window.launchQueue.setConsumer = (consume) =>
      consume({ files: [{ getFile: async () => new File([text], 'checks.json') }] });
  }, WORKFLOW);
  await device.page.reload();
  await acceptImport(device);
});

test('a click on a notification takes the open tab to its screen, without a reload', async (t) => {
  const device = await openDevice(t, await startServer(t), { wholeBrowser: true, permissions: ['notifications'] });
  await device.savedForOffline();
  await device.page.evaluate(async () => {
    window.marked = true;
    const data = { type: 'OPEN', hash: '#/settings' };
    await (await navigator.serviceWorker.ready).showNotification('A task', { data });
  });
  const [serviceWorker] = device.context.serviceWorkers();
  await until(() =>
    serviceWorker.evaluate(async () => {
      const [notification] = await self.registration.getNotifications();
      // Only a real click may extend the event or bring a window to the front.
      const waitUntil = (work) => work.catch(() => undefined);
      return (
        notification &&
        self.dispatchEvent(Object.assign(new NotificationEvent('notificationclick', { notification }), { waitUntil }))
      );
    }),
  );
  await device.page.getByRole('heading', { name: 'Settings', level: 1 }).waitFor();
  expect(await device.page.evaluate(() => window.marked)).to.equal(true);
});
