import { test } from 'node:test';
import { expect } from 'chai';
import { openDevice } from '../../support/device.js';
import { startServer } from '../../support/server.js';
import { arriveAt, press } from '../steps.js';
import { field, PHOTO, picture, sign } from './gestures.js';

const HANDOVER = {
  id: 'key-handover',
  name: 'Key handover',
  nodes: [
    { id: 'start', name: 'Start', type: 'start', config: { inputs: [] } },
    {
      id: 'hand',
      name: 'Hand over the keys',
      type: 'human-task',
      config: {
        description: 'Both sign.',
        outputs: [
          { name: 'Notes' },
          { name: 'Day', widget: 'date' },
          { name: 'Time', widget: 'datetime' },
          { name: 'Keys', type: 'object', widget: 'photo' },
          { name: 'Giver', type: 'object', widget: 'signature' },
          { name: 'Taker', type: 'object', widget: 'signature' },
        ],
      },
    },
    { id: 'end', name: 'End', type: 'end' },
  ],
  edges: [
    { id: 'a', source: 'start', target: 'hand' },
    { id: 'b', source: 'hand', target: 'end' },
  ],
};

const draftSaved = (page) => page.locator('[aria-busy="false"]', { hasText: 'Draft saved' }).waitFor();

async function importFile(page, file) {
  await field(page, 'Import file').setInputFiles(file);
  await press(page, 'Import');
  await page.getByRole('group', { name: 'Preview' }).waitFor({ state: 'hidden' });
}

/** A phone with the task's form open. */
async function openHandover(t, options) {
  const server = await startServer(t);
  const device = await openDevice(t, server, { size: 'phone', ...options });
  const { page } = device;
  await importFile(page, {
    name: 'w.json',
    mimeType: 'application/json',
    buffer: Buffer.from(JSON.stringify(HANDOVER)),
  });
  await press(page, 'Start Key handover');
  await page.getByRole('link', { name: 'Hand over the keys' }).first().click();
  await field(page, 'Notes').waitFor();
  return { server, device, page, task: new URL(page.url()).hash };
}

test('two signatures submitted at once are there after a reload, and on another device', async (t) => {
  const { server, device, page, task } = await openHandover(t);
  await sign(page, 'Giver', 0.2);
  await sign(page, 'Taker', 0.5);
  await page.getByRole('button', { name: 'Complete' }).dispatchEvent('click');
  await arriveAt(page, 'Inbox');
  await page.goto(server.url + task);
  await page.reload();
  const signatures = [await picture(page, 'Giver'), await picture(page, 'Taker')];
  expect(signatures[0]).not.to.equal(signatures[1]);

  await page.getByRole('link', { name: 'Key handover' }).click();
  const file = await device.download(() => press(page, 'Export'));
  await device.close();
  const other = await openDevice(t, server);
  await importFile(other.page, file);
  await other.restart(task);
  expect([await picture(other.page, 'Giver'), await picture(other.page, 'Taker')]).to.deep.equal(signatures);
});

test('a draft outlives a killed page, and a tab that loses the task keeps its text', async (t) => {
  const { device, page, task } = await openHandover(t);
  await field(page, 'Keys').setInputFiles(PHOTO);
  const photo = await picture(page, 'Keys');
  await draftSaved(page);
  await field(page, 'Notes').fill('Two keys');
  await draftSaved(page);
  const renderer = await device.context.newCDPSession(page);
  // A dead page does not reply.
  renderer.send('Page.crash').catch(() => undefined);
  await page.waitForEvent('crash');
  await page.close();

  const [winner, loser] = [await device.newTab(task), await device.newTab(task)];
  for (const tab of [winner, loser]) expect(await field(tab, 'Notes').inputValue()).to.equal('Two keys');
  expect(await picture(loser, 'Keys')).to.equal(photo);

  // A tab in which nothing is typed follows the other, so each goes its own way first.
  await field(winner, 'Notes').fill('Two keys, both brass');
  await draftSaved(winner);
  await field(loser, 'Notes').fill('Three keys');
  await winner.bringToFront();
  await winner.getByRole('button', { name: 'Complete' }).dblclick();
  await arriveAt(winner, 'Inbox');
  await loser.bringToFront();
  await loser.getByText('What you typed was not submitted').waitFor();
  await loser.getByText('Two keys, both brass').waitFor();
  expect(await field(loser, 'Notes').inputValue()).to.equal('Three keys');
});

test('a date is the same string after saves in UTC-8 and UTC+14 by turns', async (t) => {
  const { server, device, page, task } = await openHandover(t);
  const clock = await device.context.newCDPSession(page);
  const travel = (timezoneId) => clock.send('Emulation.setTimezoneOverride', { timezoneId });
  await travel('Etc/GMT+8');
  await field(page, 'Day').fill('2027-01-01');
  await field(page, 'Time').fill('2027-01-01T00:30');
  for (let save = 0; save < 4; save++) {
    await field(page, 'Notes').fill(`Save ${save}`);
    await draftSaved(page);
    await travel(save % 2 === 0 ? 'Etc/GMT+8' : 'Pacific/Kiritimati');
    await page.reload();
    expect([await field(page, 'Day').inputValue(), await field(page, 'Time').inputValue()]).to.deep.equal([
      '2027-01-01',
      '2027-01-01T00:30',
    ]);
  }
  await press(page, 'Complete');
  await arriveAt(page, 'Inbox');
  await page.goto(server.url + task);
  await page.getByText('Jan 1, 2027', { exact: true }).waitFor();
  await page.getByText('Jan 1, 2027 00:30 UTC-08:00').waitFor();
});
