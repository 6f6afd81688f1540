import { test } from 'node:test';
import { expect } from 'chai';
import { openDevice } from '../support/device.js';
import { startServer } from '../support/server.js';
import { all, join, sketch } from '../support/sketch.js';
import { DAY } from '../support/time.js';
import threeSeats from './fixtures/three-seats.json' with { type: 'json' };
import { importWorkflow, startExample } from './steps.js';

const TWO_CHECKS = sketch(
  'start>out>Roof>Both>Repair>end out>Cellar>Both',
  { start: { config: { inputs: [{ name: 'site', label: 'Site' }] } }, out: all, Both: join('wait_all') },
  { name: 'Two checks' },
);

/** The screens of one device, by their accessible names. */
function screensOf(device) {
  const named = (role, name, within = device.page) => within.getByRole(role, { name, exact: true });
  const dialog = () => device.page.getByRole('dialog');
  const screens = {
    named,
    list: (name) => named('list', name),
    sees: (words, within = device.page.getByRole('main')) => within.getByText(words).first().waitFor(),
    confirm: (action) => named('button', action, dialog()).click(),

    workAs: async (name) => {
      await device.page.getByRole('button', { name: /^Profile:/ }).click();
      await named('menuitem', 'Add a profile').click();
      await named('textbox', 'Name', dialog()).fill(name);
      await screens.confirm('Save');
      await named('button', `Profile: ${name}`).waitFor();
    },

    start: (workflow, inputs) => startExample(device.page, workflow, inputs),

    open: async (instance) => {
      await named('link', 'Instances').click();
      await named('link', instance, screens.list('Instances')).click();
      await named('heading', instance).waitFor();
    },

    /** Answers a task from its instance's page, and comes back there. */
    answer: async (task, choice) => {
      const instance = await device.page.getByRole('heading', { level: 1 }).textContent();
      await screens.list('Open tasks').getByRole('link', { name: task }).click();
      await named('heading', instance).waitFor({ state: 'detached' });
      const address = device.page.url();
      if (choice) await named('radio', choice).check();
      await named('button', 'Complete').click();
      await device.page.waitForURL((url) => url.href !== address);
      await screens.open(instance);
    },
  };
  return screens;
}

test('a quorum, a timeout and an incident go through the screens, offline', async (t) => {
  const device = await openDevice(t, await startServer(t, { clock: true }), { size: 'phone' });
  await device.goOffline();
  const { named, list, sees, confirm, workAs, start, open, answer } = screensOf(device);
  for (const workflow of [threeSeats, TWO_CHECKS]) await importWorkflow(device.page, workflow);

  await t.test('the deciding vote fires the quorum once, and withdraws the third ballot', async () => {
    await workAs('Chair');
    await start('Three seats', { Motion: 'Buy a van' });
    await answer('Chair’s vote', 'For');
    await sees('1 yes, 2 needed', list('What happens next'));
    await sees('“Chair’s vote” (yes)', list('What happens next'));
    await sees('“Treasurer’s vote” and “Secretary’s vote”', list('What happens next'));
    await sees('in 7 days', list('What happens next'));
    await device.expectAccessible();

    await workAs('Treasurer');
    await answer('Treasurer’s vote', 'For');
    expect(await list('Open tasks').getByRole('link').allTextContents()).to.deep.equal([
      'Minute the decision: Buy a van',
    ]);
    await sees('2 yes, 2 needed. That is enough.');
    await sees('Answered by Chair', list('Branch 1'));
    await sees('Answered by Treasurer', list('Branch 2'));
    await sees('Withdrawn', list('Branch 3'));
    expect(await named('heading', 'Count the votes').count()).to.equal(1);

    await answer('Minute the decision');
    await sees('Carried. It ended on');
  });

  await t.test('a vote reminds, and then closes at its deadline while the app is shut', async () => {
    await start('Three seats', { Motion: 'Sell the boat' });
    await answer('Treasurer’s vote', 'For');
    await device.close();
    await device.advanceClock(6 * DAY);
    await device.open();
    await open('Three seats: Sell the boat');
    await sees('Reminder: “Count the votes” still waits for “Chair’s vote”, “Secretary’s vote”.');
    await sees('“Count the votes” goes on with what has arrived', list('Deadlines'));

    await device.close();
    await device.advanceClock(2 * DAY);
    await device.open();
    await open('Three seats: Sell the boat');
    await sees('Went on at its deadline: 1 step done, 1 yes, 2 needed. That is not enough.');
    await answer('Minute the decision');
    await sees('Not carried. It ended on');
  });

  await t.test('a cancelled branch stops its join, until an operator fires it', async () => {
    await start('Two checks', { Site: 'North yard' });
    await answer('Roof');
    await named('button', 'Actions for Cellar').click();
    await named('menuitem', 'Cancel the branch').click();
    await sees('“Both” will then need a decision.', device.page);
    await confirm('Cancel the branch');
    await sees('“Both” waits for every path', list('Needs a decision'));
    await device.expectAccessible();

    await start('Three seats', { Motion: 'Paint the hall' });
    await named('link', 'Instances').click();
    await sees('1 problem', list('Instances').getByRole('listitem').first());
    await device.expectAccessible();

    await open('Two checks: North yard');
    await named('button', 'Fire the join').click();
    await confirm('Fire the join');
    await named('link', 'Repair').waitFor();
    await sees('“Both” went on with what had arrived, as decided by Treasurer.');
    expect(await list('Needs a decision').count()).to.equal(0);
  });
});
