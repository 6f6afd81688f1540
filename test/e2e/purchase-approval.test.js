// A request, two approvals, a director above 1,000, and rework on any refusal: drawn from an empty canvas, published,
// and played through for every combination of answers over two rounds. More drawings are in approvals-by-hand.test.js.
import { readFile } from 'node:fs/promises';
import { test } from 'node:test';
import { expect } from 'chai';
import { WorkflowEngine } from '../../dist/lib/engine/index.js';
import { openDevice } from '../support/device.js';
import { expectRightRoutes } from '../support/purchase-routes.js';
import { startServer } from '../support/server.js';
import { handsOn, newWorkflow } from './designer-steps.js';

const BY_HAND = { approvers: ['Manager', 'Finance'], director: 'Director' };
/** Two amounts, eight sets of answers and two orders. Of those 32 first rounds, 26 are refused and have a second. */
const ROUNDS = 32 + 26 * 32;

function drawingOn(device, options) {
  const hands = handsOn(device, options);
  const { named, press, fill, choose, tick, sees, row } = hands;
  const dialog = () => device.page.getByRole('dialog');
  const add = async (kind, name) => {
    await press(`Add ${kind}`);
    await fill('Name', name);
  };
  const addTask = async (name, label = 'Approved?', kind = 'Yes or no') => {
    await add('Task', name);
    await press('Add field');
    await fill('Label', label);
    await choose('Kind', kind);
    await tick('Required');
  };
  const connect = async (from, to) => {
    await row(from);
    await press('Connect');
    await choose('To', to);
    await dialog().getByRole('button', { name: 'Connect', exact: true }).click();
    await sees(`From “${from}” to “${to}”`);
  };
  const addTest = async (number, answer) => {
    await press('Add test');
    await choose(`Answer ${number}`, answer);
  };
  return {
    ...hands,
    dialog,
    add,
    addTask,
    connect,
    addTest,
    begin: async (name) => {
      await newWorkflow(hands, name);
      await press('Outline');
      await addTask('Request', 'Amount', 'Number');
    },
    /** The way on is for a Yes, and anything else goes back to the request. */
    sendBack: async (approver, next) => {
      await connect(approver, 'Request');
      await row(`From ${approver} to ${next}`);
      await addTest(1, `${approver}: Approved?`);
    },
    /** Adds the director behind the selected step, and then a step that both ways lead to. */
    addDirector: async (kind, next) => {
      await add('Choice', 'Large');
      await addTask('Director');
      await add(kind, next);
      await connect('Large', next);
      await row('From Large to Director');
      await addTest(1, 'Request: Amount');
      await fill('Value 1', '1000');
    },
    /** With `offer`, publishing must be refused until that button has been pressed. Gives what was published. */
    publish: async (name, offer) => {
      await press('Publish');
      if (offer) {
        await named('heading', 'Not ready to publish').waitFor();
        await dialog().getByRole('button', { name: offer }).click();
      }
      await sees('This is the first version');
      expect(
        await dialog()
          .getByRole('button', { name: /^Warning/ })
          .allInnerTexts(),
      ).to.deep.equal([]);
      await press('Publish this version');
      await named('button', `Start ${name}`).waitFor();
      return JSON.parse(await readFile(await device.download(() => press('Export')), 'utf8'));
    },
  };
}

async function expectRight(workflow, meaning) {
  expect(await expectRightRoutes(new WorkflowEngine(), workflow, meaning)).to.equal(ROUNDS);
}

test('a purchase approval is made from the pattern on a phone, and a refused request is reworked and paid', async (t) => {
  const device = await openDevice(t, await startServer(t), { size: 'phone' });
  const { begin, add, named, press, follow, fill, tick, sees, publish } = drawingOn(device);
  await begin('Purchase');
  await press('Add Approvals');
  for (const [index, name] of ['Ann', 'Ben', 'Dora'].entries()) {
    if (index > 0) await press('Add approver');
    await fill(`Name of approver ${index + 1}`, name);
  }
  await tick('Only above an amount, for approver 3');
  await fill('Is above, for approver 3', '1000');
  await device.expectAccessible();
  await press('Add to the workflow');
  await sees('Approval by Dora');
  await add('Task', 'Pay');
  expect(await device.page.evaluate(() => document.documentElement.scrollWidth)).to.equal(360);
  const workflow = await publish('Purchase');
  await expectRight(workflow, { approvers: ['Approval by Ann', 'Approval by Ben'], director: 'Approval by Dora' });

  const open = async (title) => {
    await follow('Inbox');
    await device.page.getByRole('link', { name: 'All open' }).click();
    await follow(title);
    await named('heading', title).waitFor();
  };
  const complete = async (title) => {
    await press('Complete');
    await named('heading', title).waitFor({ state: 'hidden' });
  };
  const amount = () => device.page.getByRole('textbox', { name: 'Amount' });
  const decide = async (name, reason) => {
    await open(`Approval by ${name}`);
    await press('Someone else');
    await press('Answer on someone’s behalf');
    await named('radio', reason ? 'No' : 'Yes').check();
    if (reason) await device.page.getByRole('textbox', { name: 'Reason' }).fill(reason);
    await complete(`Approval by ${name}`);
  };
  await press('Start Purchase');
  await named('link', 'Request').waitFor();
  await open('Request');
  await amount().fill('5000');
  await complete('Request');
  await decide('Ann');
  await decide('Ben');
  await decide('Dora', 'Get a cheaper quote');
  await open('Request');
  await sees('Approval by Dora');
  await sees('Get a cheaper quote');
  expect(await amount().inputValue()).to.equal('5000');
  await amount().fill('800');
  await complete('Request');
  await decide('Ben');
  await decide('Ann');
  await open('Pay');
  expect(await device.page.getByText('Get a cheaper quote').count()).to.equal(0);
});

test('a purchase approval drawn by hand routes rightly', async (t) => {
  const device = await openDevice(t, await startServer(t));
  const drawing = drawingOn(device, { byKeyboard: true });
  const { begin, add, addTask, addTest, addDirector, connect, sendBack, publish } = drawing;
  const { named, press, fill, choose, row } = drawing;
  const managerInSplit = async (name) => {
    await begin(name);
    await add('Split', 'Ask both');
    await addTask('Manager');
    await add('Join', 'Both done');
  };
  const financeBeside = async () => {
    await row('Ask both');
    await addTask('Finance');
  };
  const backIfAnyRefused = async (approvers) => {
    await row('Refusals');
    await add('Task', 'Pay');
    await connect('Refusals', 'Request');
    await named('checkbox', 'Only if no other path applies').uncheck();
    for (const [index, approver] of approvers.entries()) {
      await addTest(index + 1, `${approver}: Approved?`);
      await choose(`Value ${index + 1}`, 'No');
      if (index > 0) await choose(`And or or ${index + 1}`, 'or');
    }
  };

  await t.test('with a No path from each approver, once the offer has been taken', async () => {
    await managerInSplit('No paths');
    await addDirector('Task', 'Pay');
    await financeBeside();
    await sendBack('Manager', 'Both done');
    await sendBack('Finance', 'Both done');
    await sendBack('Director', 'Pay');
    await expectRight(await publish('No paths', 'Withdraw the other tasks on a refusal'), BY_HAND);
  });

  await t.test('with a duplicated approval, once its answer has been made to count', async () => {
    await managerInSplit('Duplicate');
    await addDirector('Choice', 'Refusals');
    await backIfAnyRefused(['Manager', 'Director']);
    await row('Manager');
    await press('Duplicate');
    await fill('Name', 'Finance');
    await expectRight(await publish('Duplicate', 'Treat a No like one at “Manager”'), { ...BY_HAND, withdraws: false });
  });
});
