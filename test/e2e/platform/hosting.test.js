import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { expect } from 'chai';
import sirv from 'sirv';
import { openDevice } from '../../support/device.js';
import { temporaryFolder } from '../../support/folders.js';
import { BUILT_APP, listen, startServer } from '../../support/server.js';
import { builtFiles } from './files.js';

const canReach = (thread, url) =>
  thread.evaluate(
    (address) =>
      fetch(address).then(
        ({ ok }) => ok,
        () => false,
      ),
    url,
  );

const otherOrigin = (t) =>
  listen(t, (_, response) => response.writeHead(200, { 'Access-Control-Allow-Origin': '*' }).end());

test('under a sub-path of a plain static host, the app works after a restart with the host gone', async (t) => {
  const site = temporaryFolder();
  cpSync(BUILT_APP, join(site, 'team/field app'), { recursive: true });
  const host = await listen(t, sirv(site));
  const device = await openDevice(t, { url: `${host.origin}/team/field%20app/` });
  await device.savedForOffline();
  await host.stop();
  await device.clearHttpCache();

  await device.restart('?from=a-link#/workflows');
  await device.page
    .getByRole('button', { name: /^Start / })
    .first()
    .waitFor();

  const other = await otherOrigin(t);
  device.allow(other.origin);
  expect(await canReach(device.page, other.origin), 'the policy in the page binds it').to.equal(false);
});

test('the tab of the first visit works offline without a reload', async (t) => {
  const server = await startServer(t);
  const device = await openDevice(t, server);
  const worker = await device.engineWorker();
  await device.goOffline();
  await server.stop();
  await device.clearHttpCache();
  await device.page.getByRole('link', { name: 'Workflows' }).first().click();
  await device.page
    .getByRole('button', { name: /^Start / })
    .first()
    .waitFor();
  const lazyChunk = builtFiles(server.folder).find((path) => path.startsWith('assets/not-found'));
  expect(await canReach(worker, server.url + lazyChunk), 'the worker too is served from the cache').to.equal(true);
});

test('only the engine worker can reach another origin, from the server and from the cache', async (t) => {
  const [server, other] = [await startServer(t), await otherOrigin(t)];
  const device = await openDevice(t, server);
  device.allow(other.origin);
  const whoCanReach = async () => ({
    page: await canReach(device.page, other.origin),
    worker: await canReach(await device.engineWorker(), other.origin),
  });
  expect(await whoCanReach()).to.deep.equal({ page: false, worker: true });

  await device.savedForOffline();
  await server.stop();
  await device.clearHttpCache();
  await device.restart();
  expect(await whoCanReach()).to.deep.equal({ page: false, worker: true });
});

test('the page runs no inline script and no text as code', async (t) => {
  const device = await openDevice(t, await startServer(t));
  device.allow('Content Security Policy');
  const blocked = await device.page.evaluate(async () => {
    const violation = () => new Promise((resolve) => addEventListener('securitypolicyviolation', resolve));
    document.head.append(Object.assign(document.createElement('script'), { textContent: 'window.ran = true' }));
    return [(await violation()).blockedURI, window.ran];
  });
  expect(blocked).to.deep.equal(['inline', undefined]);
  const policy = await device.page.locator('meta[http-equiv=Content-Security-Policy]').getAttribute('content');
  expect(policy.split('; ')).to.include("script-src 'self'");
});

test('the browser finds the app installable', async (t) => {
  const device = await openDevice(t, await startServer(t), { wholeBrowser: true });
  await device.savedForOffline();
  const browser = await device.context.newCDPSession(device.page);
  const { errors, manifest } = await browser.send('Page.getAppManifest');
  expect([errors, manifest.name]).to.deep.equal([[], 'Anabranch']);
  expect(await browser.send('Page.getInstallabilityErrors')).to.deep.equal({ installabilityErrors: [] });
});
