// Lists, groups and buttons, drawn from an empty canvas with no expression typed, and then tried.
import { test } from 'node:test';
import { expect } from 'chai';
import { openDevice } from '../support/device.js';
import { startServer } from '../support/server.js';
import { handsOn, newWorkflow } from './designer-steps.js';

async function designer(t, name, options) {
  const device = await openDevice(t, await startServer(t), options);
  const hands = handsOn(device, { byKeyboard: true });
  const { page } = device;
  const { press, fill, sees } = hands;
  await newWorkflow(hands, name);
  await press('Outline');
  const shown = (locator) => locator.filter({ visible: true }).last();
  return {
    ...hands,
    device,
    unfold: (title) => shown(page.locator('summary', { hasText: title })).press('Enter'),
    add: async (kind, title) => {
      await press(`Add ${kind}`);
      await fill('Name', title);
    },
    ask: async (label, kind, { button = 'Add field', required = true } = {}) => {
      await press(button);
      await shown(page.getByLabel('Label', { exact: true })).fill(label);
      await shown(page.getByLabel('Kind', { exact: true })).selectOption({ label: kind });
      // A group's own tick follows those of its fields.
      const tick = page.getByRole('checkbox', { name: 'Required', exact: true }).first();
      if (required) await tick.check();
    },
    answer: async (option, button = 'Complete') => {
      if (option) await shown(page.getByRole('radio', { name: option, exact: true })).check();
      await shown(page.getByRole('button', { name: button, exact: true })).press('Enter');
    },
    isSound: async () => {
      await press('Problems');
      await sees('No problems');
      await press('Explore it');
      await press('Start the search');
      await sees('every run can come to an end');
    },
  };
}

test('a board votes, one ballot for each member, and every ballot is counted', async (t) => {
  const { device, press, fill, choose, tick, sees, row, add, ask, unfold, answer, isSound } = await designer(
    t,
    'Board',
  );
  await row('Start');
  await ask('Members', 'List, one on each line');
  await ask('Closing date', 'Date');
  await add('Task', 'Vote');
  await unfold('One for each');
  await choose('One for each of', 'Start: Members');
  await choose('Give each task to', 'Each of Members');
  await tick('Nobody answers twice');
  await choose('Go on when', 'Most say yes');
  await tick('Wait for the full count');
  await tick('Set a deadline');
  await choose('Closes', 'On “Start: Closing date”');
  await press('Add list');
  await device.expectAccessible();
  await sees('Nothing depends on how “Vote” goes');
  await press('End it if too few say yes');
  await isSound();
  await sees('“Members” was tried with up to 3 items.');

  await press('Canvas');
  await press('Try it');
  await device.page.getByRole('textbox', { name: 'Members' }).fill('Ann\nBo\nCy');
  await fill('Closing date', '2999-01-01');
  await press('Start the trial');
  await sees('Vote: Ann (1 of 3)');
  await answer('Yes');
  await answer('Yes');
  await device.page.locator('.tally', { hasText: '2 of 3 done, 2 yes' }).waitFor();
  await answer('No');
  await sees('It ended at “End”');
  await press('Publish');
  await press('Publish this version');
  await sees('as version 1');
});

test('each finding gets an action with its own person and date, drawn on a phone', async (t) => {
  const { device, press, choose, sees, add, ask, unfold, answer, isSound } = await designer(t, 'Inspection', {
    size: 'phone',
  });
  const button = 'Add field to the group';
  await add('Task', 'Inspect');
  await ask('Findings', 'Repeating group', { required: false });
  await press('Question 1 Text');
  await device.page.getByLabel('Label', { exact: true }).last().fill('What is wrong');
  await ask('Owner', 'Text', { button });
  await ask('Fix by', 'Date', { button });
  await add('Task', 'Put right');
  await unfold('One for each');
  await choose('One for each of', 'Inspect: Findings');
  await choose('Give each task to', 'Each of Findings: Owner');
  await choose('Each task is due', 'Each of Findings: Fix by');
  await isSound();

  await press('Try it');
  await press('Start the trial');
  for (const [what, owner] of [
    ['Loose rail', 'Ann'],
    ['No sign', 'Bo'],
  ]) {
    await device.page.getByRole('button', { name: /^Add entry/i }).press('Enter');
    await device.page.getByRole('textbox', { name: 'What is wrong' }).last().fill(what);
    await device.page.getByRole('textbox', { name: 'Owner' }).last().fill(owner);
    await device.page.getByLabel('Fix by').last().fill('2999-01-01');
  }
  await answer();
  await sees('Put right: No sign (2 of 2)');
  expect(await device.page.evaluate(() => document.documentElement.scrollWidth)).to.be.at.most(360);
  await answer();
  await answer();
  await sees('It ended at “End”');
});

test('a permit is stopped in the middle of its work, and taken up again after a check', async (t) => {
  const { device, press, fill, sees, row, add, ask, unfold, answer, isSound } = await designer(t, 'Permit');
  await add('Task', 'Issue the permit');
  await press('Add Pattern');
  await press('A group of steps');
  await fill('Name', 'The work');
  await press('Open the group');
  await row('Task');
  await fill('Name', 'Isolate');
  await add('Task', 'Weld');
  await press('Fold The work');
  await unfold('Can be interrupted by');
  await press('Add a button');
  await ask('Why', 'Text');
  await device.expectAccessible();
  await press('Take it up again after a check');
  await sees('when “Stop work” is pressed');
  await sees('Draft saved');
  await device.page.reload();
  await isSound();

  await press('Try it');
  await press('Start the trial');
  await answer();
  await answer();
  await device.page.locator('.node.active', { hasText: 'Weld' }).waitFor();
  await unfold('Stop work');
  await device.page.getByRole('textbox', { name: 'Why' }).fill('Gas');
  await answer(undefined, 'Stop work');
  await device.page.locator('.node.interrupted', { hasText: 'The work' }).waitFor();
  await answer('Yes');
  await device.page.locator('.node.active', { hasText: 'Isolate' }).waitFor();
  await device.expectAccessible();
  await answer();
  await answer();
  await sees('It ended at “End”');
});
