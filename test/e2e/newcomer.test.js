import { test } from 'node:test';
import { expect } from 'chai';
import { openDevice } from '../support/device.js';
import { startServer } from '../support/server.js';
import { passing, person, sees } from './people.js';
import { arriveAt, follow, inDays, press } from './steps.js';

const MOTION = 'Mend the roof';

test('a newcomer who gets a file says who they are in one tap, and is told who must get the answer', async (t) => {
  const server = await startServer(t);
  const sam = await person(t, server, 'Sam', 'desktop');
  await follow(sam.page, 'Workflows');
  await press(sam.page, 'Start Board vote');
  const inputs = { Motion: MOTION, Members: 'Sam\nAnna\nBen', 'Closing date': inDays(7) };
  for (const [name, text] of Object.entries(inputs)) await sam.page.getByRole('textbox', { name }).fill(text);
  await press(sam.page, 'Start');
  await arriveAt(sam.page, 'Sam’s vote');
  const file = await passing(`Board vote: ${MOTION}`).send(sam);

  const anna = await openDevice(t, server, { size: 'phone' });
  const { page } = anna;
  const preview = page.getByRole('dialog');
  const badge = (count) => page.locator(`nav .count[data-count="${count}"]`).waitFor();
  await page.getByLabel('Import file').setInputFiles(file);
  await sees(preview, 'Sam’s device is in charge of it.');
  expect(await preview.getByRole('checkbox').count()).to.equal(0);
  await press(preview, 'Import');
  await follow(page, `Anna’s vote: ${MOTION}`);
  await sees(page, 'Your answer counts once Sam has it.');
  await anna.expectAccessible();
  await press(page, 'I am Anna');
  await page.getByRole('button', { name: 'Profile: Anna' }).waitFor();
  await badge(1);

  await follow(page, 'Inbox');
  const tasks = page.getByRole('region', { name: 'Results' });
  await sees(tasks, 'Anna’s vote');
  expect(await tasks.getByRole('link').allTextContents()).to.eql([`Anna’s vote: ${MOTION}`]);

  // Now that she has a name, a file leads straight to her task.
  await sam.page.getByRole('link', { name: 'Sam’s vote' }).click();
  await sam.page.getByRole('radio', { name: 'For', exact: true }).check();
  await press(sam.page, 'Complete');
  await sees(sam.page, 'Answer saved.');
  await page.getByLabel('Import file').setInputFiles(await passing(`Board vote: ${MOTION}`).send(sam));
  await press(preview, 'Import');
  await arriveAt(page, 'Anna’s vote');
  await page.getByRole('radio', { name: 'For', exact: true }).check();
  await press(page, 'Complete');
  await sees(page, 'Now send it to Sam.');
  await sees(page, 'Send a file to Sam.');
});
