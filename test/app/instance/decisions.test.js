import { executeServerCommand } from '@web/test-runner-commands';
import { expect } from 'chai';
import { navigate, paths } from '../../../src/app/router.js';
import { useEngine } from '../../support/engine.js';
import { DAY } from '../../support/time.js';
import { waitFor } from '../../support/wait-for.js';
import { sketch } from '../designer/sketch.js';
import { type } from '../form/fill-in.js';
import { control, press, sees, seesNo, textOf } from '../screen.js';
import { conclude, dialog, list, pickFrom, showInstance } from './steps.js';
import { TIMED, VOTE } from './workflows.js';

describe('an operator’s question', () => {
  const device = useEngine();
  const detailOf = (id) => device.engine.getInstance(id);

  async function askToCancel(id) {
    await showInstance(id);
    await pickFrom('More actions', 'Cancel the instance');
    return dialog();
  }

  it('names its instance, follows it, and goes once the instance has ended', async () => {
    const id = await device.start(VOTE);
    const question = await askToCancel(id);
    await sees(`Cancel “${(await detailOf(id)).title}”?`, question);
    await device.answer(id, 'a', { agree: true });
    await sees('2 open tasks are withdrawn', question);
    await device.answer(id, 'b', { agree: true });
    await waitFor(() => !question.isConnected, 'the question to go');
    expect((await detailOf(id)).status).to.equal('completed');
  });

  it('closes with its page, and cancels nothing', async () => {
    const id = await device.start(VOTE);
    const question = await askToCancel(id);
    navigate(paths.instance('another'));
    await waitFor(() => !question.isConnected, 'the question to go');
    expect((await detailOf(id)).status).to.equal('waiting');
  });

  describe('about a request', () => {
    async function sending({ allowed }) {
      const origin = await executeServerCommand('http-target-start', [{ hang: true }]);
      if (allowed) await device.engine.allowOrigin(origin);
      const id = await device.start(
        sketch(['start > parallel > action > join > end', 'parallel > a > join'], {
          action: { config: { actionType: 'http', inputs: { url: `'${origin}'` } } },
        }),
      );
      await device.answer(id, 'a');
      if (allowed) await waitFor(async () => (await executeServerCommand('http-target-requests', origin)).length > 0);
      return id;
    }

    for (const [menu, action] of [
      ['More actions', 'Cancel the instance'],
      ['Actions for action', 'Cancel the branch'],
      ['Actions for join', 'Fire the join'],
    ]) {
      it(`warns before “${action}” that it cannot be called back, and the record says that it had gone`, async () => {
        await showInstance(await sending({ allowed: true }));
        await pickFrom(menu, action);
        await sees('The request of “action” is on its way. It cannot be called back', await dialog());
        await conclude(action);
        await sees('had already', await list('Timeline'));
      });
    }

    it('does not warn of one that has never left', async () => {
      expect(textOf(await askToCancel(await sending({ allowed: false })))).not.to.include('request');
      await conclude('Go back');
    });
  });
});

describe('an operator’s say over time', () => {
  const device = useEngine();

  it('moves a deadline, on the record, but not into the past', async () => {
    const id = await device.start(TIMED);
    await showInstance(id);
    await pickFrom('Actions for a', 'Move the deadline');
    await type('New deadline', '2020-01-05T09:00');
    await press('Move', await dialog());
    await sees('Choose a time after', await dialog());
    const wanted = new Date(new Date().getFullYear() + 2, 0, 5, 9);
    await type('New deadline', `${wanted.getFullYear()}-01-05T09:00`);
    await conclude('Move');
    await sees('The deadline of “a” was moved by', await list('Timeline'));
    expect((await device.engine.getInstance(id)).deadlines.map(({ due }) => due)).to.deep.equal([wanted.getTime()]);
  });

  it('is told when the instance’s time is ahead of the clock, and ends its wait', async () => {
    device.skip(365 * DAY);
    const id = await device.start(sketch('start > wait > a > end', { wait: { config: { duration: 'P7D' } } }));
    device.skip(-365 * DAY);
    await showInstance(id);
    await sees('This instance’s time is ahead of this device’s clock.');
    await pickFrom('Actions for wait', 'End the wait now');
    await conclude('End the wait');
    await control('a');
    await seesNo('Waiting steps');
  });
});
