import { test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { expect } from 'chai';
import { build } from 'vite';
import { storeChecks } from '../../dist/lib/runtime/store-contract.js';
import { startServer } from '../support/server.js';
import { openWebKit } from '../support/webkit/browser.js';

test('the IndexedDB store, in WebKit', async (t) => {
  const server = await startServer(t);
  const entry = fileURLToPath(new URL('store-checks.js', import.meta.url));
  await build({
    configFile: false,
    publicDir: false,
    logLevel: 'error',
    build: { outDir: server.folder, emptyOutDir: false, lib: { entry, formats: ['es'], fileName: () => 'checks.js' } },
  });
  const webkit = await openWebKit(t, server);
  const failureOf = async (address, at) => (await import(address)).runCheck(at).then(() => null, String);
  for (const [at, { name }] of storeChecks.entries()) {
    await t.test(name, async () =>
      expect(await webkit.evaluate(failureOf, `${server.url}checks.js`, at)).to.equal(null),
    );
  }
});
