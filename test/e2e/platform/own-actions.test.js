import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { openDevice } from '../../support/device.js';
import { action, edge } from '../../support/nodes.js';
import { startServer } from '../../support/server.js';
import { arriveAt, follow, press } from '../steps.js';

const LIFT = {
  id: 'lift',
  name: 'Lift',
  nodes: [
    { id: 'start', type: 'start' },
    action('Reserve', 'crane', { outputs: [{ name: 'number', label: 'Number' }] }),
    { id: 'end', type: 'end' },
  ],
  edges: [edge('start', 'Reserve'), edge('Reserve', 'end')],
};

const moduleSaying = (title) => `export default { crane: () => ({ notice: { title: '${title}', message: '' } }) };`;

test('a host’s own action runs offline, and an edited, broken or removed module loses no work', async (t) => {
  const server = await startServer(t);
  const file = join(server.folder, 'actions.js');
  writeFileSync(file, moduleSaying('Crane 1 is yours'));
  const device = await openDevice(t, server);
  const shows = (text) => device.page.getByText(text).filter({ visible: true }).first().waitFor();

  async function startLift() {
    await follow(device.page, 'Workflows');
    await press(device.page, 'Start Lift');
    await arriveAt(device.page, 'Lift: ');
  }

  async function takeUpdate() {
    const { page } = device;
    await page.evaluate(() => document.dispatchEvent(new Event('visibilitychange')));
    await Promise.all([page.waitForEvent('load'), press(page, 'Reload')]);
    await follow(page, 'Inbox');
  }

  await device.goOffline();
  await server.stop();
  await device.clearHttpCache();
  await device.restart();
  const buffer = Buffer.from(JSON.stringify(LIFT));
  await device.page
    .getByLabel('Import file')
    .setInputFiles({ name: 'lift.json', mimeType: 'application/json', buffer });
  await press(device.page.getByRole('dialog'), 'Import');
  await startLift();
  await follow(device.page, 'Inbox');
  await shows('Crane 1 is yours');

  writeFileSync(file, 'export default { crane( };');
  await server.start();
  await device.goOnline();
  await takeUpdate();
  await shows('actions.js, which has this site’s own action types, could not be loaded');
  await startLift();
  await shows('This device has no action type crane');
  await press(device.page, 'Record the result');
  await device.page.getByRole('textbox', { name: 'Number' }).fill('by phone');
  await press(device.page, 'Record');
  await shows('The result of “Reserve” is recorded.');
  await startLift();

  writeFileSync(file, moduleSaying('Crane 2 is yours'));
  await takeUpdate();
  await shows('Crane 2 is yours');

  rmSync(file);
  await takeUpdate();
  await startLift();
  await follow(device.page, 'Inbox');
  await follow(device.page, 'Reserve');
  await shows('so it is a task for a person');
});
