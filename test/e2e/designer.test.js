import { readFile } from 'node:fs/promises';
import { test } from 'node:test';
import { expect } from 'chai';
import { validateWorkflow } from '../../dist/lib/engine/index.js';
import { openDevice } from '../support/device.js';
import { startServer } from '../support/server.js';
import { DAY } from '../support/time.js';
import { handsOn, newWorkflow } from './designer-steps.js';

test('a 2-of-3 vote with a deadline is built from an empty canvas, published and run, offline', async (t) => {
  const device = await openDevice(t, await startServer(t, { clock: true }));
  const hands = handsOn(device);
  const { named, press, follow, fill, tick, sees } = hands;
  await device.goOffline();

  await newWorkflow(hands, 'Budget vote');
  await press('Add Pattern');
  await device.expectAccessible();
  await press('Vote');
  await press('Fit to view');
  await device.page.locator('[data-node=join]').click();
  await tick('Set a deadline');
  await fill('Deadline', '3');
  await sees('Draft saved');
  await device.expectAccessible();

  await device.page.reload();
  await press('Outline');
  await sees('2 of 3 say yes within 3 days');
  await press('Explore it');
  await press('Start the search');
  await sees('every run can come to an end');
  await press('Publish');
  await press('Publish this version');
  await sees('as version 1');

  const vote = async (task, voter) => {
    await follow('Inbox');
    await device.page.getByRole('link', { name: 'All open' }).click();
    await follow(task);
    if (voter) {
      await press('Add a profile');
      await fill('Name', voter);
      await press('Save');
      await named('button', `Profile: ${voter}`).waitFor();
    }
    await named('radio', 'Yes').check();
    await press('Complete');
    await named('heading', task).waitFor({ state: 'hidden' });
  };
  await press('Start Budget vote');
  await vote('Vote 1');
  await vote('Vote 3', 'Treasurer');
  await follow('Inbox');
  await named('link', 'Act on the decision').waitFor();
  expect(await device.page.getByRole('link', { name: 'Vote 2' }).count()).to.equal(0);

  await follow('Workflows');
  await press('Start Budget vote');
  await vote('Vote 1');
  await device.advanceClock(3 * DAY);
  await device.restart('#/inbox');
  await named('link', 'Record the refusal').waitFor();
});

test('a permit to work is built step by step in the outline, on a phone, and exported', async (t) => {
  const device = await openDevice(t, await startServer(t), { size: 'phone' });
  const hands = handsOn(device);
  const { press, fill, choose, tick, sees, row } = hands;
  const add = async (kind, name) => {
    await press(`Add ${kind}`);
    await fill('Name', name);
  };
  const ask = async (label) => {
    await press('Add field');
    await fill('Label', label);
    await choose('Kind', 'Yes or no');
    await tick('Required');
  };
  const onlyIf = async (path, question) => {
    await row(path);
    await press('Add test');
    await choose('Answer 1', question);
  };

  await newWorkflow(hands, 'Site permit');
  await press('Outline');
  await row('Start');
  await ask('Hot work?');
  await add('Split', 'Checks that apply');
  await add('Task', 'Isolate');
  await add('Join', 'Checks done');
  await row('Checks that apply');
  await add('Task', 'Fire watch');
  await onlyIf('From Checks that apply to Fire watch', 'Start: Hot work?');
  await row('Checks done');
  await sees('Its split');
  await choose('Continue', 'When all that set out have arrived');

  await add('Task', 'Authorise');
  await ask('May it go ahead?');
  await add('Task', 'Do the work');
  await add('Task', 'Close the permit');
  await row('Do the work');
  await press('Add');
  await press('Give it a deadline');
  await fill('Time limit', '12');
  await choose('Unit of Time limit', 'hours');
  await row('Authorise');
  await add('End', 'Refused');
  await onlyIf('From Authorise to Do the work', 'Authorise: May it go ahead?');
  await row('Authorise');
  await press('Add');
  await press('Give it a reminder');
  await sees('Draft saved');
  await device.expectAccessible();
  expect(await device.page.evaluate(() => document.documentElement.scrollWidth)).to.equal(360);

  const workflow = JSON.parse(await readFile(await device.download(() => press('Export')), 'utf8'));
  const nodeOf = (wanted) => workflow.nodes.find(({ id, name }) => id === wanted || name === wanted);
  expect(validateWorkflow(workflow)).to.deep.equal([]);
  expect(workflow.edges.map(({ source, target }) => `${nodeOf(source).name} > ${nodeOf(target).name}`)).to.have.members(
    [
      'Start > Checks that apply',
      'Checks that apply > Isolate',
      'Checks that apply > Fire watch',
      'Isolate > Checks done',
      'Fire watch > Checks done',
      'Checks done > Authorise',
      'Authorise > Do the work',
      'Authorise > Refused',
      'Authorise > Remind',
      'Remind > Reminded',
      'Do the work > Close the permit',
      'Do the work > Escalate',
      'Escalate > Close the permit',
      'Close the permit > End',
    ],
  );
  expect([nodeOf('Authorise').split, nodeOf('Do the work').config.timeout]).to.deep.equal(['first', 'PT12H']);

  await press('More actions');
  const drawing = await device.download(() => hands.named('menuitem', 'Save drawing as SVG').click());
  expect(await readFile(drawing, 'utf8')).to.include('not done in 12 hours');
});
