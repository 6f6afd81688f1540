import { expect } from 'chai';
import { engine } from '../../../src/app/bridge/engine.js';
import { navigate, paths } from '../../../src/app/router.js';
import { formatDateTime } from '../../../src/app/ui/format.js';
import { expectAccessible } from '../../support/accessible.js';
import { useEngine, useOtherDevice } from '../../support/engine.js';
import { otherwise, sketch, when } from '../../support/sketch.js';
import { whileStorageIsBusy } from '../../support/stored-rows.js';
import { nextFrame, waitFor } from '../../support/wait-for.js';
import { choose, type } from '../form/fill-in.js';
import { all, control, fill, focused, press, sees, seesNo, textOf } from '../screen.js';
import { ballot, inTurn, show, taskNode, VOTERS, workAs } from './tasks.js';

const arrivesAt = (hash) => waitFor(() => location.hash === hash, hash);
const closingOf = (task) => waitFor(async () => (await engine.getTask(task)).closed);

describe('a task’s screen', () => {
  const device = useEngine();
  beforeEach(async () => {
    navigate('#/elsewhere');
    await workAs('Chair');
  });

  it('leaves someone who goes elsewhere right after Complete where they went', async () => {
    const task = await device.task(await device.start(inTurn(taskNode('First'), taskNode('Second'))), 'First');
    await show(task);
    await control('Complete');
    await whileStorageIsBusy(device.name, async () => {
      await press('Complete');
      await sees('Saving…');
      await nextFrame();
      location.hash = paths.settings();
    });
    await closingOf(task);
    // The worker answers in turn, so the screen's own look ahead is done by then.
    await engine.nextTask(task);
    await engine.nextTask(task);
    expect(location.hash).to.equal(paths.settings());
  });

  it('shows the title, body, inputs and due time, and links to the instance', async () => {
    const config = {
      title: "'Check ' += context.site",
      body: 'Look at **${context.site}**.',
      inputs: { Crew: 'context.crew' },
      due: 'P2D',
    };
    const instanceId = await device.start(inTurn(taskNode('Check', config)), { site: 'Quay *4*', crew: 3 });
    const page = await show(await device.task(instanceId, 'Check'));
    await sees('Look at Quay *4*.');
    expect(all('h1').map(textOf)).to.deep.equal(['Check Quay *4*']);
    expect(textOf(page)).to.include('Crew 3').and.to.include('Due in 2 days');
    expect(all('a').map(({ hash }) => hash)).to.include(paths.instance(instanceId));
    await expectAccessible(page);
  });

  it('goes on to the person’s next task, and after the last to the inbox', async () => {
    const instanceId = await device.start(
      inTurn(taskNode('First', { assignee: 'Chair' }), taskNode('Second', { assignee: 'Chair' })),
    );
    const first = await show(await device.task(instanceId, 'First'));
    await press('Complete');
    await waitFor(() => location.hash !== '#/elsewhere');
    const second = await device.task(instanceId, 'Second');
    expect(location.hash).to.equal(paths.task(instanceId, second.visit));
    first.remove();
    await show(second);
    await press('Complete');
    await arrivesAt(paths.inbox());
    expect((await engine.getInstance(instanceId)).status).to.equal('completed');
  });

  it('claims, releases and reassigns', async () => {
    await workAs(['Chair', 'board']);
    const page = await show(
      await device.task(await device.start(inTurn(taskNode('Sign', { candidateGroups: ['board'] }))), 'Sign'),
    );
    await press('Claim');
    await sees('Assigned to Chair', page);
    await press('Release');
    await sees('For board', page);
    await press('Reassign');
    await fill('Assign to', 'Treasurer');
    await expectAccessible(page);
    await press('Assign');
    await sees('Assigned to Treasurer', page);
  });

  it('says whose task it is, and switches to a profile that may answer without losing what was typed', async () => {
    await workAs('Chair', 'Guest', 'Treasurer');
    const task = await device.task(await device.start(ballot({ kind: 'wait_all' })), 'Treasurer');
    const page = await show(task);
    await choose('Agreed', 'No');
    await press('Complete');
    await waitFor(() => textOf(focused()).includes('is for Treasurer'));
    await control('Switch to Treasurer');
    expect(textOf(page)).not.to.include('Switch to Guest');
    await expectAccessible(page);
    await press('Switch to Treasurer');
    await seesNo('is for Treasurer');
    await sees('Draft saved for Treasurer');
    await press('Complete');
    expect(await closingOf(task)).to.include({ by: 'Treasurer' });
  });

  it('records an answer on someone’s behalf, and afterwards shows who answered what', async () => {
    const task = await device.task(await device.start(ballot({ kind: 'wait_all' })), 'Treasurer');
    const page = await show(task);
    await press('Answer on someone’s behalf');
    expect((await control('On behalf of')).value).to.equal('Treasurer');
    await choose('Agreed', 'No');
    await type('Remark', 'By telephone');
    await press('Complete');
    await closingOf(task);
    page.remove();

    const closed = await show(task);
    await sees('answered by Chair on behalf of Treasurer', closed);
    await sees('Agreed No Remark By telephone', closed);
    expect(textOf(closed)).not.to.include('What you typed');
    await expectAccessible(closed);
  });

  it('does not let someone approve their own request', async () => {
    const workflow = inTurn(taskNode('Approve', { distinctFrom: ['start'] }));
    const page = await show(await device.task(await device.start(workflow, {}, { name: 'Chair' }), 'Approve'));
    await sees('Chair started this instance');
    await control('Add a profile');
    expect(textOf(page)).not.to.include('behalf');
  });

  it('asks a person to do an action that the app does not know', async () => {
    const config = {
      actionType: 'weigh',
      inputs: { Lorry: "'Tipper'" },
      outputs: [{ name: 'tonnes', type: 'number', required: true }],
    };
    const instanceId = await device.start(inTurn({ id: 'Weigh', type: 'action', config }));
    await show(await device.task(instanceId, 'Weigh'));
    await sees('This app cannot run the action weigh');
    await sees('Lorry Tipper');
    await type('tonnes', '7,5');
    await press('Complete');
    await arrivesAt(paths.inbox());
    expect((await engine.getInstance(instanceId)).state.context).to.deep.equal({ tonnes: 7.5 });
  });

  it('keeps all three answers to the same fields, with their authors, in every order', async () => {
    const workflow = ballot({ kind: 'wait_all', collect: [{ contextKey: 'remarks', expression: 'branch.remark' }] });
    for (const order of ['012', '021', '102', '120', '201', '210']) {
      const instanceId = await device.start(workflow);
      const tasks = await Promise.all(VOTERS.map((voter) => device.task(instanceId, voter)));
      for (const at of order) {
        await workAs(VOTERS[at]);
        const page = await show(tasks[at]);
        await choose('Agreed', 'Yes');
        await type('Remark', `From ${VOTERS[at]}`);
        await press('Complete');
        await closingOf(tasks[at]);
        page.remove();
      }
      const closed = await Promise.all(tasks.map((task) => engine.getTask(task)));
      expect(closed.map(({ answer, closed: { by } }) => [by, answer.remark])).to.deep.equal(
        VOTERS.map((voter) => [voter, `From ${voter}`]),
      );
      expect((await engine.getInstance(instanceId)).state.context.remarks).to.deep.equal(
        VOTERS.map((voter) => `From ${voter}`),
      );
    }
  });

  it('shows and ends on the version that its instance started on', async () => {
    const instanceId = await device.start(inTurn(taskNode('Check', { outputs: [{ name: 'Before' }] })));
    await engine.publishWorkflow(
      inTurn(taskNode('Check', { outputs: [{ name: 'After', required: true }] }), taskNode('More')),
    );
    await show(await device.task(instanceId, 'Check'));
    await type('Before', 'Old form');
    await press('Complete');
    await arrivesAt(paths.inbox());
    expect((await engine.getInstance(instanceId)).state).to.deep.include({
      status: 'completed',
      context: { Before: 'Old form' },
    });
  });

  it('turns into the answer when someone else gives it, with no form if nothing was typed', async () => {
    const task = await device.task(await device.start(ballot({ kind: 'wait_all' })), 'Chair');
    const page = await show(task);
    await control('Complete');
    await device.answer(task.instanceId, 'Chair', { agreed: true }, { name: 'Chair' });
    await sees('Agreed Yes', page);
    expect(all('ab-form')).to.deep.equal([]);
  });

  it('shows an input that is an earlier answer by its option’s label, and a long one whole', async () => {
    const outputs = [{ name: 'grade', options: [{ value: 'g1', label: 'Fit for use' }] }, { name: 'notes' }];
    const inputs = { Grade: 'context.grade', Notes: 'context.notes' };
    const instanceId = await device.start(
      inTurn(taskNode('First', { outputs }), taskNode('Second', { inputs, hideEarlierAnswers: true })),
    );
    await device.answer(instanceId, 'First', { grade: 'g1', notes: `${'Wet. '.repeat(200)}The end` });
    const page = await show(await device.task(instanceId, 'Second'));
    await sees('Fit for use');
    expect(textOf(page))
      .to.include('The end')
      .and.not.to.match(/g1|Show more|Earlier answers/);
  });

  it('claims once on a double tap, and lets someone reassign another’s task to themselves', async () => {
    const task = await device.task(await device.start(inTurn(taskNode('Check'))), 'Check');
    await show(task);
    const claim = await control('Claim');
    claim.click();
    claim.click();
    await control('Release');
    await workAs('Treasurer');
    await sees('is with Chair');
    await press('Reassign');
    await fill('Assign to', 'Treasurer');
    await press('Assign');
    await seesNo('is with Chair');
    const { items } = await engine.listHistory(task.instanceId);
    expect(items.filter(({ note }) => note === 'assigned')).to.have.length(2);
    expect((await engine.getTask(task)).assignee).to.equal('Treasurer');
  });

  describe('after files have travelled', () => {
    const other = useOtherDevice();
    const check = inTurn(taskNode('Check', { outputs: [{ name: 'notes', label: 'Notes' }] }), taskNode('File'));
    async function carry(instanceId, from, to) {
      const { blob } = await from.engine.exportInstances([instanceId]);
      await to.engine.importFiles([new File([blob], 'snapshot.json')]);
    }

    it('dates an answer by when it was given, and not by its import', async () => {
      const instanceId = await device.start(check);
      const task = await device.task(instanceId, 'Check');
      await carry(instanceId, device, other);
      await other.answer(instanceId, 'Check', { notes: 'Wet' }, { name: 'Ann' });
      const [{ at }] = (await other.engine.getExchangeStatus(instanceId)).pending;
      await device.advance(3 * 86_400_000);
      await carry(instanceId, other, device);
      await show(task);
      await sees(`answered by Ann on ${formatDateTime(at)}`);
    });

    it('still shows a pending answer when its task has closed at home', async () => {
      const instanceId = await other.start(check);
      await carry(instanceId, other, device);
      const task = await device.task(instanceId, 'Check');
      await device.answer(instanceId, 'Check', { notes: 'Wet' }, { name: 'Ann' });
      await other.answer(instanceId, 'Check', { notes: 'Dry' }, { name: 'Bob' });
      await carry(instanceId, other, device);
      const page = await show(task);
      await sees('Answer by Ann Not confirmed');
      await sees('Notes Wet');
      expect(textOf(page)).to.include('answered by Bob').and.to.include('Notes Dry');
    });
  });

  it('puts the refusal above the approvals in why it came back', async () => {
    const approval = (name) => ({ config: { outputs: [{ name, label: 'Approved?', type: 'boolean' }] } });
    const workflow = sketch('start>Request>Ann>Bob>end Bob>Request', {
      Request: { config: { outputs: [{ name: 'item' }] } },
      Ann: approval('ann'),
      Bob: approval('bob'),
      'Bob>end': when('context.ann and context.bob'),
      'Bob>Request': otherwise,
    });
    const instanceId = await device.start(workflow);
    await device.answer(instanceId, 'Request', { item: 'Pump' });
    await device.answer(instanceId, 'Ann', { ann: true });
    await device.answer(instanceId, 'Bob', { bob: false });
    await show(await device.task(instanceId, 'Request'));
    await sees('Why it came back Bob');
  });

  it('shows a reworked form why it came back, and sends what was there', async () => {
    const workflow = sketch('start>Request>Approve>end Approve>Request', {
      Request: {
        config: {
          outputs: [
            { name: 'item', label: 'Item' },
            { name: 'amount', label: 'Amount', type: 'number' },
          ],
        },
      },
      Approve: { config: { outputs: [{ name: 'ok', label: 'Approved?', type: 'boolean', required: true }] } },
      'Approve>end': when('context.ok'),
      'Approve>Request': otherwise,
    });
    const instanceId = await device.start(workflow);
    await device.answer(instanceId, 'Request', { item: 'Pump', amount: 5000 });
    await device.answer(instanceId, 'Approve', { ok: false }, { name: 'Ann' });
    const task = await device.task(instanceId, 'Request');
    const page = await show(task);
    await sees('Approved? No');
    expect(textOf(page)).to.include('Why it came back Approve Ann');
    await type('Amount', '800');
    await expectAccessible(page);
    await press('Complete');
    await closingOf(task);
    page.remove();
    await show(await device.task(instanceId, 'Approve'));
    await sees('Item Pump Amount 800');
  });

  it('says so when the task is not on this device', async () => {
    const page = await show({ instanceId: 'absent', visit: 'absent' });
    await sees('This task is not on this device');
    await expectAccessible(page);
  });
});
