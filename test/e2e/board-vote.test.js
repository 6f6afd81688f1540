import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { expect } from 'chai';
import { startServer } from '../support/server.js';
import { list, passing, person, sees } from './people.js';
import { answerTask, importWorkflow, inDays, press, startExample } from './steps.js';

const MOTION = 'Mend the roof';
const MINUTES = `Minute the decision: ${MOTION}`;
const { open, send, receive } = passing(`Board vote: ${MOTION}`);

function vote({ page }, member, choice, comment = '') {
  return answerTask(page, `${member}’s vote: ${MOTION}`, async () => {
    await page.getByRole('radio', { name: choice, exact: true }).check();
    await page.getByRole('textbox', { name: 'Comment' }).fill(comment);
  });
}

/** The example with the same ballots, and minutes that ask something else. */
function amended() {
  const workflow = JSON.parse(readFileSync('public/examples/board-vote.json', 'utf8'));
  workflow.nodes.find(({ id }) => id === 'minute').config.outputs = [
    { name: 'page', label: 'Page of the minute book' },
  ];
  return { ...workflow, version: workflow.version + 1 };
}

test('a board votes on three devices with no network, and moves to a new version while ballots are out', async (t) => {
  const server = await startServer(t);
  const ann = await person(t, server, 'Ann', 'desktop');
  const ben = await person(t, server, 'Ben', 'phone');
  const cy = await person(t, server, 'Cy', 'phone');
  await server.stop();
  const main = ann.page.getByRole('main');

  await startExample(ann.page, 'Board vote', { Motion: MOTION, Members: 'Ann\nBen\nCy', 'Closing date': inDays(7) });
  const ballot = await send(ann);
  await sees(list(ann, 'Outstanding answers'), 'Cy’s vote');
  await vote(ann, 'Ann', 'For');

  for (const device of [ben, cy]) await receive(device, ballot, 'Ann’s device is in charge of it.');
  await vote(ben, 'Ben', 'Against', 'It can wait a year.');
  const first = await send(ben);
  await sees(list(ben, 'Exported, not yet confirmed'), 'Ben’s vote');
  await vote(cy, 'Cy', 'For');
  const second = await send(cy);

  // The majority is there, and the vote still waits for its last ballot.
  await receive(ann, second, '1 answer will be applied.');
  for (const words of ['2 of 3 done', '2 “For”, 2 needed']) await sees(list(ann, 'Open tasks'), words);
  await sees(list(ann, 'Timeline'), 'This ballot is shown once the vote has closed.');
  await ann.expectAccessible();

  await importWorkflow(ann.page, amended());
  await open(ann);
  await press(ann.page, 'More actions');
  await ann.page.getByRole('menuitem', { name: 'Move to the current version' }).click();
  const dialog = ann.page.getByRole('dialog', { name: 'Move to version 4' });
  for (const words of ['“Vote”: 1 open task', '1 task is out on other devices.']) await sees(dialog, words);
  await press(dialog, 'Move');
  await sees(main, 'Board vote, version 4');

  await receive(ann, first, '1 answer will be applied.');
  for (const words of ['3 of 3 done: 2 “For”, 2 needed.', 'It can wait a year.'])
    await sees(list(ann, 'Timeline'), words);

  // Files that come again, and one from before any vote, change nothing.
  await receive(ann, [first, ballot, second], 'Nothing new');
  expect(await list(ann, 'Open tasks').getByRole('link').allTextContents()).to.eql([MINUTES]);

  await answerTask(ann.page, MINUTES, async () => {
    for (const words of ['The motion was carried, with 2 for, 1 against and 0 abstaining.', 'Ann, Cy'])
      await sees(main, words);
    await ann.page.getByRole('textbox', { name: 'Page of the minute book' }).fill('12');
  });
  await receive(ben, await send(ann), 'The instance will show as completed.');
  for (const words of ['Carried.', 'Page of the minute book']) await sees(ben.page.getByRole('main'), words);
  expect(await list(ben, 'Exported, not yet confirmed').count()).to.equal(0);
});
