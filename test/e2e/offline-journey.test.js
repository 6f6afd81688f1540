import { test } from 'node:test';
import { expect } from 'chai';
import { openDevice } from '../support/device.js';
import { startServer } from '../support/server.js';
import { answerTask, arriveAt, follow, press, startExample } from './steps.js';

const INSTANCE = 'Shift handover: Boiler house';
const EQUIPMENT = 'Check the equipment: Boiler house';
const JOBS = 'List the open jobs: Boiler house';
const ACCEPT = 'Accept the handover: Boiler house';

async function openTasks(page) {
  await follow(page, 'Inbox');
  await arriveAt(page, 'Inbox');
  const links = page.getByRole('list', { name: 'Tasks', exact: true }).getByRole('link');
  await links.first().waitFor();
  return links.allTextContents();
}

async function openInstance(page) {
  await follow(page, 'Instances');
  await arriveAt(page, 'Instances');
  await follow(page, INSTANCE);
  await arriveAt(page, INSTANCE);
}

test('after one visit, a fork and join runs offline to its end and travels to another browser as a file', async (t) => {
  const server = await startServer(t);
  const first = await openDevice(t, server);
  await first.goOffline();
  await first.close();
  const second = await openDevice(t, server, { size: 'phone' });
  await second.goOffline();
  await second.close();
  await server.stop();

  await first.open();
  await startExample(first.page, 'Shift handover', { Area: 'Boiler house' });
  expect(await openTasks(first.page)).to.have.members([EQUIPMENT, JOBS]);
  await answerTask(first.page, JOBS, () =>
    first.page.getByRole('textbox', { name: 'Open jobs' }).fill('Replace the gauge'),
  );

  await first.restart();
  const { page } = first;
  expect(await openTasks(page), 'the join waits for the other branch').to.deep.equal([EQUIPMENT]);
  await answerTask(page, EQUIPMENT, () => page.getByRole('radio', { name: 'Yes' }).check());
  expect(await openTasks(page), 'the join has fired once').to.deep.equal([ACCEPT]);
  await answerTask(page, ACCEPT);
  await page.getByText('No open tasks').waitFor();
  await openInstance(page);
  const file = await first.download(() => press(page, 'Export'));
  await first.close();

  await second.open();
  await second.page.getByLabel('Import file').setInputFiles(file);
  await press(second.page, 'Import');
  await arriveAt(second.page, INSTANCE);
  await second.restart();
  await openInstance(second.page);
  await second.page.getByText('Completed', { exact: true }).first().waitFor();
  const timeline = second.page.getByRole('list', { name: 'Timeline' });
  await timeline.getByText('Replace the gauge').first().waitFor({ state: 'attached' });
  expect(await timeline.getByText(ACCEPT).count()).to.equal(1);
});
