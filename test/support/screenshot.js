// Saves pictures of the built app's screens on a first run: npm run screenshot -- '#/workflows' '#/settings'
import { test } from 'node:test';
import { openDevice } from './device.js';
import { startServer } from './server.js';

test('screenshots', async (t) => {
  const server = await startServer(t);
  const device = await openDevice(t, server);
  for (const hash of process.argv.length > 2 ? process.argv.slice(2) : ['']) {
    await device.page.goto('about:blank');
    await device.page.goto(server.url + hash, { waitUntil: 'networkidle' });
    console.log((await device.screenshots(hash.match(/\w+/g)?.join('-') ?? 'first-screen')).join('\n'));
  }
});
