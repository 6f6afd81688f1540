// The offline journey for the browsers that Playwright does not drive: Firefox and WebKit.
import { startServer } from './server.js';
import { until } from './until.js';

export async function openTask(browser, title) {
  await browser.press('Inbox');
  await browser.find('h1', 'Inbox');
  await browser.press(title);
  await browser.find('h1', title);
}

/** The app leaves a task's page only once the answer is stored. */
export async function complete(browser) {
  const task = await browser.evaluate(() => location.hash);
  await browser.press('Complete');
  await until(async () => (await browser.evaluate(() => location.hash)) !== task, 'the answer to be stored');
}

/** With the server gone, runs a fork and its join across restarts, and hands the instance to another profile. */
export async function runOfflineJourney(t, openBrowser) {
  const server = await startServer(t);
  const other = await openBrowser(t, server);
  await other.savedForOffline();
  await other.close();
  const browser = await openBrowser(t, server);
  await browser.savedForOffline();
  await server.stop();
  await browser.restart();

  await browser.press('Workflows');
  await browser.press('Start Shift handover');
  await browser.type('Area', 'Yard\n');
  await browser.find('a', 'List the open jobs: Yard');

  await openTask(browser, 'List the open jobs');
  await browser.type('Open jobs', 'Oil the valve');
  await complete(browser);

  await browser.restart();
  await openTask(browser, 'Check the equipment');
  await browser.press('Yes', 'label');
  await complete(browser);

  await openTask(browser, 'Accept the handover');
  await browser.find('dd', 'Oil the valve');
  await complete(browser);

  await browser.press('Instances');
  await browser.find('h1', 'Instances');
  await browser.press('Shift handover');
  await browser.find('h1', 'Shift handover');
  const file = await browser.download('Export', 'shift-handover-yard.json');
  await browser.close();

  await other.open();
  await other.upload('Import file', file);
  await other.press('Import', 'ab-dialog button.primary');
  await other.find('.badge', 'Completed');
}
