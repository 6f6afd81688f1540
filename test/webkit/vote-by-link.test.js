import { test } from 'node:test';
import { openTask } from '../support/offline-journey.js';
import { startServer } from '../support/server.js';
import { openWebKit } from '../support/webkit/browser.js';
import { confirmImport } from './site-visit.js';

test('a member votes by link in a browser that has never seen the app, and the reply carries the motion', async (t) => {
  const server = await startServer(t);
  const chair = await openWebKit(t, server, { size: 'desktop' });
  await chair.press('Workflows');
  await chair.press('Start Board vote');
  await chair.type('Motion', 'Mend the roof');
  await chair.type('Members', 'Anna');
  await chair.type('Closing date', '12/12/2099');
  await chair.press('Start', 'button.primary');
  await chair.press('Send by link');
  const link = new URL(await chair.valueOf('Link for Anna'));
  // The key that opens the reply must outlast the browser.
  await chair.close();

  const anna = await openWebKit(t, server, { hash: link.hash });
  await anna.press('For', 'label');
  await anna.type('Comment', 'Before the winter');
  await anna.press('Complete');
  const reply = new URL(await anna.valueOf('Your reply'));
  await anna.close();

  await chair.open(reply.hash);
  await chair.sees('1 answer will be applied');
  await confirmImport(chair);
  await chair.sees('1 of 1 replied');
  await openTask(chair, 'Minute the decision');
  await chair.sees('carried, with 1 for');
});
