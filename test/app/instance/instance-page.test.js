import { expect } from 'chai';
import { paths } from '../../../src/app/router.js';
import { expectAccessible } from '../../support/accessible.js';
import { useEngine, useOtherDevice } from '../../support/engine.js';
import { changeRows } from '../../support/stored-rows.js';
import { DAY } from '../../support/time.js';
import { waitFor } from '../../support/wait-for.js';
import { sketch } from '../designer/sketch.js';
import { all, control, press, sees, seesNo, textOf } from '../screen.js';
import { carry, conclude, dialog, list, pickFrom, showInstance, withEvidence } from './steps.js';
import { CHAIR, DOUBLING, ONE_TASK, TIMED, VOTE } from './workflows.js';

describe('an instance’s page', () => {
  const device = useEngine();

  it('links to the open tasks, and follows an answer from another tab', async () => {
    const id = await device.start(VOTE);
    const { visit } = await device.task(id, 'a');
    const page = await showInstance(id);
    expect((await control('a', await list('Open tasks'))).getAttribute('href')).to.equal(paths.task(id, visit));
    await sees('Running');
    await sees('2 days after the first arrival');

    await device.openTab().answer({ id: crypto.randomUUID(), instanceId: id, visit, output: { agree: false } });
    await sees(
      '0 yes, 2 needed Done so far “a” (not a yes) Still waiting for “b” and “c” Until',
      await list('What happens next'),
    );
    await sees('in 2 days', await list('Deadlines'));
    expect(all('a', await list('Open tasks')).map((link) => textOf(link))).to.deep.equal(['b', 'c']);
    await expectAccessible(page);
  });

  it('offers to delete an instance that cannot be read', async () => {
    const id = await device.start(ONE_TASK);
    device.restart();
    await changeRows(device.name, (table) => table('definitions').clear());
    await expectAccessible(await showInstance(id));
    await press('Delete the instance');
    await conclude('Delete');
    await waitFor(async () => (await device.engine.listInstances({})).items.length === 0, 'the instance to go');
  });

  it('says how many more branches a threshold needs', async () => {
    const lines = ['a', 'b', 'c'].map((task) => `start > ${task} > join`);
    const members = { start: { split: 'all' }, join: { join: { kind: 'threshold', count: 2 } } };
    const id = await device.start(sketch([...lines, 'join > end'], members));
    await device.answer(id, 'b');
    await showInstance(id);
    await sees('1 of 2 done Done so far “b” Still waiting for Any 1 of “a” and “c”');
  });

  it('gives the outcome of a completed instance', async () => {
    await showInstance(
      await device.start(sketch('start > end', { end: { name: 'Passed', config: { outcome: 'ok' } } })),
    );
    await sees('Completed');
    await sees('Passed. It ended on');
  });

  it('gives the reason of a failure', async () => {
    const page = await showInstance(await device.start({ ...DOUBLING, defaults: {} }, { amount: 'many' }));
    await sees('“action” could not work out its input “twice”', await waitFor(() => all('[role=alert]', page)[0]));
  });

  it('says so when the instance is not here', async () => {
    const page = await showInstance('elsewhere');
    await sees('It is not on this device');
    await expectAccessible(page);
  });

  it('says until when a wait runs', async () => {
    await showInstance(await device.start(sketch('start > wait > end', { wait: { config: { duration: 'PT3H' } } })));
    await sees('(in 3 hours)', await list('Waiting steps'));
    await device.advance(DAY);
    await sees('Completed');
  });

  it('draws the diagram with its live tokens', async () => {
    const id = await device.start(VOTE);
    await showInstance(id);
    const fold = (await control('Diagram')).parentElement;
    fold.open = true;
    await press('The diagram in words');
    await sees('a: Task. Open now');
    await device.answer(id, 'a', { agree: true });
    await sees('a: Task. Done');
    await sees('Waiting, with 1 yes, 2 needed');
  });

  it('shows the context under its fields’ labels', async () => {
    await showInstance(await device.start(DOUBLING, { amount: '21' }));
    const fold = (await control('All answers so far')).parentElement;
    fold.open = true;
    await sees('start Amount 21 action Twice 42', fold);
  });

  it('begins a wide fork with its first few tasks', async () => {
    const branches = Array.from({ length: 30 }, (_, at) => `start > t${at} > after`);
    await showInstance(await device.start(sketch([...branches, 'after > end'])));
    expect(all('a', await list('Open tasks'))).to.have.length(12);
    await sees('“t4” and 25 more');
    await press('Show more (18 left)');
    await control('t29');
  });

  it('deletes only after asking, and frees the attachments', async () => {
    const id = await withEvidence(device);
    await showInstance(id);
    await pickFrom('More actions', 'Delete');
    await conclude('Go back');
    expect((await device.engine.describeStorage()).attachments).to.equal(2);

    await pickFrom('More actions', 'Delete');
    await conclude('Delete');
    await waitFor(() => location.hash === paths.instances());
    expect(await device.engine.getInstance(id)).to.equal(undefined);
    expect((await device.engine.describeStorage()).attachments).to.equal(0);
  });

  describe('between devices', () => {
    const other = useOtherDevice();

    it('marks what rests on pending answers, and warns before they are deleted', async () => {
      const id = await other.start(ONE_TASK);
      await carry(id, other, device);
      const page = await showInstance(id);
      await control('a');
      expect(textOf(page)).not.to.include('Not confirmed');

      await device.answer(id, 'a', {}, CHAIR);
      await sees('Completed Copy Not confirmed');
      await sees('a Not confirmed Answered by Chair');
      await expectAccessible(page);
      await pickFrom('More actions', 'Delete');
      await sees('1 answer is not confirmed by the device in charge', await dialog());
      await conclude('Go back');

      await carry(id, device, other);
      await carry(id, other, device);
      await seesNo('Not confirmed', page);
      await sees('by the clock of the device it was given on');
    });

    it('offers no operator’s action on a copy, and says why', async () => {
      const id = await other.start(DOUBLING, { amount: 'many' });
      await carry(id, other, device);
      await showInstance(id);
      await sees('This is a copy.');
      await sees('This can only be resolved on the device in charge.');
      expect(all('button', await list('Needs a decision'))).to.have.length(0);
      await press('More actions');
      expect(all('[role=menuitem]').map((item) => textOf(item))).to.deep.equal(['Printable report', 'Delete']);
    });

    it('holds a deadline for a copy that is out, until it is closed', async () => {
      const id = await device.start(TIMED);
      await carry(id, device, other);
      await device.advance(2 * DAY);
      const page = await showInstance(id);
      await sees('Deadline passed: import answers, then close', await list('Held deadlines'));
      await expectAccessible(page);

      await press('Close the deadline');
      await sees('“a” will be withdrawn.', await dialog());
      await conclude('Close the deadline');
      await control('late');
      await sees('a Timed out');
      await seesNo('Held deadlines');
    });
  });
});
