import { test } from 'node:test';
import { expect } from 'chai';
import { openDevice } from '../support/device.js';
import { edge, task } from '../support/nodes.js';
import { startServer } from '../support/server.js';
import { DAY } from '../support/time.js';
import { arriveAt, follow, importWorkflow, press } from './steps.js';

const SCAFFOLDS = {
  kind: 'list',
  id: 'scaffolds',
  name: 'Scaffolds',
  version: 1,
  at: 0,
  content: {
    columns: ['tag', 'place'].map((name) => ({ name, label: name, type: 'text' })),
    key: ['tag'],
    label: 'tag',
    rows: Array.from({ length: 300 }, (_, at) => [`S-${at + 1}`, at === 211 ? 'Boiler house' : 'Yard']),
  },
};

const check = (inputs) => ({
  id: 'check',
  name: 'Scaffold check',
  version: inputs.length,
  nodes: [
    { id: 'start', type: 'start', config: { inputs } },
    { ...task('inspect'), name: 'Inspect' },
    { id: 'end', type: 'end' },
  ],
  edges: [edge('start', 'inspect'), edge('inspect', 'end')],
  editions: [SCAFFOLDS],
});

async function openForm(page) {
  await follow(page, 'Workflows');
  await follow(page, 'Scaffold check');
  await press(page, 'More actions');
  await page.getByRole('menuitem', { name: 'Add a schedule' }).click();
  await page.getByLabel('How many').selectOption('scaffolds');
  await page.getByLabel('At', { exact: true }).fill('00:00');
}

/** A zone in which it is about noon, so that no date turns while the test runs. */
function zoneAtNoon() {
  const ahead = 12 - new Date().getUTCHours();
  return `Etc/GMT${ahead > 0 ? '-' : '+'}${Math.abs(ahead)}`;
}

test('a crew’s phone works through a register of 300 rows offline, and misses a week', async (t) => {
  const server = await startServer(t, { clock: true });
  const device = await openDevice(t, server, { size: 'phone', timezoneId: zoneAtNoon() });
  const { page } = device;
  const look = async (name) => {
    await device.expectAccessible();
    if (process.env.SCREENS) await device.screenshots(name);
  };
  const scaffold = { name: 'scaffold', label: 'Scaffold', type: 'object', widget: 'picker', list: 'scaffolds' };
  await importWorkflow(page, check([scaffold]));
  await openForm(page);
  await page.getByLabel('Every', { exact: true }).fill('0');
  await press(page, 'Save schedule');
  await page.getByText('Enter a whole number from 1 to 365.').waitFor();
  await page.getByLabel('Every', { exact: true }).fill('1');
  await look('schedule-form');
  await press(page, 'Save schedule');
  await page.getByRole('link', { name: 'Due 300' }).waitFor();
  await look('schedule');

  await follow(page, 'Settings');
  await page.getByLabel('Show designing and operating').uncheck();
  await page.getByRole('link', { name: 'Instances' }).waitFor({ state: 'detached' });
  await follow(page, 'Workflows');
  await page.getByRole('button', { name: 'Start Scaffold check' }).waitFor();
  expect(await page.getByRole('button', { name: /^(Edit|New workflow)/ }).count()).to.equal(0);

  await device.goOffline();
  await follow(page, 'Inbox');
  await page.getByText('300 of 300 to do').waitFor();
  await look('due');
  await page.getByLabel('Search tasks').fill('boiler');
  await press(page, 'Start S-212');
  await arriveAt(page, 'Inspect');
  await follow(page, 'Inbox');
  await page.getByLabel('Search tasks').fill('212');
  await press(page, 'Continue S-212');
  await press(page, 'Complete');
  await page.getByText('299 of 300 to do').waitFor();

  await device.advanceClock(14 * DAY);
  await page.reload();
  await page.getByText('599 were missed').waitFor();
  await look('missed-in-inbox');
  await page.getByRole('link', { name: 'See which' }).click();
  await page.getByRole('link', { name: 'Missed 599' }).waitFor();
  await look('missed');

  // A start form that asks for more than the row comes first, and each row has its own draft.
  await importWorkflow(page, check([scaffold, { name: 'wind', label: 'Wind', required: true }]));
  await follow(page, 'Inbox');
  await press(page, 'Start S-1');
  await page.getByLabel('Wind').fill('Calm');
  await page.getByText('Draft saved').waitFor();
  await look('occurrence-form');
  await follow(page, 'Inbox');
  await press(page, 'Start S-2');
  expect(await page.getByLabel('Wind').inputValue()).to.equal('');
  await page.getByLabel('Wind').fill('Strong');
  await press(page, 'Start');
  await arriveAt(page, 'Inspect');

  await follow(page, 'Settings');
  await page.getByLabel('Show designing and operating').check();
  await page.getByRole('link', { name: 'Instances' }).waitFor();
  await follow(page, 'Workflows');
  await follow(page, 'Scaffold check');
  await page.locator('ab-workflow-schedules').getByRole('link').click();
  await page.getByRole('link', { name: 'Change' }).waitFor();
  await press(page, 'More actions');
  await page.getByRole('menuitem', { name: 'End' }).click();
  await page.getByLabel('Call off what is due now').check();
  await press(page.getByRole('dialog'), 'End');
  await page.getByRole('link', { name: 'Called off 300' }).waitFor();
  await page.getByRole('link', { name: 'Missed 599' }).waitFor();
});
