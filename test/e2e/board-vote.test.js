import { test } from 'node:test';
import { expect } from 'chai';
import { openDevice } from '../support/device.js';
import { startServer } from '../support/server.js';
import { answerTask, arriveAt, follow, press, startExample } from './steps.js';

const MOTION = 'Mend the roof';
const TITLE = `Board vote: ${MOTION}`;

const list = ({ page }, name) => page.getByRole('list', { name, exact: true });
const sees = (scope, words) => scope.getByText(words).first().waitFor();

async function member(t, server, name, size) {
  const device = await openDevice(t, server, { size });
  const { page } = device;
  await press(page, 'Set your name');
  await page.getByRole('textbox', { name: 'Name', exact: true }).fill(name);
  await press(page, 'Save');
  await page.getByRole('button', { name: `Profile: ${name}` }).waitFor();
  await device.goOffline();
  return device;
}

async function send(device) {
  await follow(device.page, 'Instances');
  await follow(list(device, 'Instances'), TITLE);
  await arriveAt(device.page, TITLE);
  return device.download(() => press(device.page, 'Export'));
}

async function receive(device, files, ...foretold) {
  const { page } = device;
  await page.getByLabel('Import file').setInputFiles(files);
  const preview = page.getByRole('dialog', { name: 'Before you import' });
  for (const words of foretold) await sees(preview, words);
  await press(preview, 'Import');
  await preview.waitFor({ state: 'detached' });
  await arriveAt(page, TITLE);
}

function vote({ page }, role, choice, comment = '') {
  return answerTask(page, `${role}’s vote: ${MOTION}`, async () => {
    await page.getByRole('radio', { name: choice, exact: true }).check();
    await page.getByRole('textbox', { name: 'Comment' }).fill(comment);
  });
}

async function expectOneDecision(device) {
  const tasks = list(device, 'Open tasks').getByRole('link');
  await tasks.filter({ hasText: 'Minute the decision' }).waitFor();
  expect((await tasks.allInnerTexts()).map((text) => text.trim())).to.eql([`Minute the decision: ${MOTION}`]);
}

test('a board votes on three devices with no network, and the quorum fires once', async (t) => {
  const server = await startServer(t);
  const chair = await member(t, server, 'Chair', 'desktop');
  const treasurer = await member(t, server, 'Treasurer', 'phone');
  const secretary = await member(t, server, 'Secretary', 'phone');
  await server.stop();

  await startExample(chair.page, 'Board vote', { Motion: MOTION });
  const ballot = await send(chair);
  await sees(list(chair, 'Outstanding answers'), 'Secretary’s vote');
  await vote(chair, 'Chair', 'For');

  for (const device of [treasurer, secretary]) await receive(device, ballot, 'Its home is Chair’s device.');
  await vote(treasurer, 'Treasurer', 'Against', 'It can wait a year.');
  const first = await send(treasurer);
  await sees(list(treasurer, 'Exported, not yet confirmed'), 'Treasurer’s vote');
  await vote(secretary, 'Secretary', 'For');
  const second = await send(secretary);

  // The vote that was cast last comes back first, and decides.
  await receive(chair, second, '1 answer will be applied.');
  await expectOneDecision(chair);
  await receive(chair, first, '1 answer will be set aside.', 'It came after the step had closed.');
  const setAside = list(chair, 'Set-aside answers');
  for (const words of ['Treasurer, ', 'Against', 'It can wait a year.', 'after the step had closed'])
    await sees(setAside, words);
  await chair.expectAccessible();

  // Files that come again, and one from before any vote, change nothing.
  await receive(chair, [first, ballot, second], 'Nothing new');
  await expectOneDecision(chair);
  expect(await setAside.getByRole('listitem').count()).to.equal(1);

  const result = await send(chair);
  await receive(secretary, result, '1 answer held here will now show as confirmed.');
  await receive(treasurer, result, '1 answer will show as set aside by home.');
  for (const device of [secretary, treasurer]) {
    await expectOneDecision(device);
    await sees(list(device, 'Set-aside answers'), 'It can wait a year.');
    expect(await list(device, 'Exported, not yet confirmed').count()).to.equal(0);
  }

  await answerTask(chair.page, `Minute the decision: ${MOTION}`);
  await receive(treasurer, await send(chair), 'The instance will show as completed.');
  await sees(treasurer.page.getByRole('main'), 'Carried.');
});
