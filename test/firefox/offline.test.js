import { test } from 'node:test';
import { openFirefox } from '../support/firefox.js';
import { startServer } from '../support/server.js';
import { until } from '../support/until.js';

async function openTask(firefox, title) {
  await firefox.press('Inbox');
  await firefox.find('h1', 'Inbox');
  await firefox.press(title);
  await firefox.find('h1', title);
}

/** The app leaves a task's page only once the answer is stored. */
async function complete(firefox) {
  const task = await firefox.page.evaluate(() => location.hash);
  await firefox.press('Complete');
  await until(async () => (await firefox.page.evaluate(() => location.hash)) !== task);
}

test('with the server gone, Firefox runs a fork and its join across restarts, and hands the instance on', async (t) => {
  const server = await startServer(t);
  const other = await openFirefox(t, server);
  await other.savedForOffline();
  await other.close();
  const firefox = await openFirefox(t, server);
  await firefox.savedForOffline();
  await server.stop();
  await firefox.restart();

  await firefox.press('Workflows');
  await firefox.press('Start Shift handover');
  await (await firefox.find('input', 'Area')).type('Yard\n');
  await firefox.find('a', 'List the open jobs: Yard');

  await openTask(firefox, 'List the open jobs');
  await (await firefox.find('textarea', 'Open jobs')).type('Oil the valve');
  await complete(firefox);

  await firefox.restart();
  await openTask(firefox, 'Check the equipment');
  await firefox.press('Yes', 'label');
  await complete(firefox);

  await openTask(firefox, 'Accept the handover');
  await firefox.find('dd', 'Oil the valve');
  await complete(firefox);

  await firefox.press('Instances');
  await firefox.find('h1', 'Instances');
  await firefox.press('Shift handover');
  await firefox.find('h1', 'Shift handover');
  const file = await firefox.download('Export', 'shift-handover-yard.json');
  await firefox.close();

  await other.open();
  await (await other.find('input', 'Import file')).uploadFile(file);
  await other.press('Import', 'ab-dialog button.primary');
  await other.find('.badge', 'Completed');
});
