import { expect } from 'chai';
import { strFromU8, unzipSync } from 'fflate';
import { engine } from '../../../src/app/bridge/engine.js';
import { navigate, paths } from '../../../src/app/router.js';
import { word } from '../../../src/messages/word.js';
import { KINDS } from '../../../src/workflow/fields/field.js';
import { expectAccessible } from '../../support/accessible.js';
import { useEngine, useOtherDevice } from '../../support/engine.js';
import { nextEvent, nextFrame, waitFor } from '../../support/wait-for.js';
import { downloadOf } from '../downloads.js';
import { attach, choose, input, photo, picture, sign, type } from '../form/fill-in.js';
import { control, press, sees, textOf } from '../screen.js';
import { ballot, hourly, inTurn, show, taskNode, workAs } from './tasks.js';

const FIELDS = [
  { name: 'Notes' },
  { name: 'Depth', type: 'number' },
  { name: 'Proof', ...KINDS.photo },
  { name: 'Inspector', ...KINDS.signature },
];
const drafted = (task, holds) => waitFor(async () => holds((await engine.getDraft(task))?.values ?? {}));
const backInInbox = () => waitFor(() => location.hash === paths.inbox());

describe('what was typed in a task', () => {
  const device = useEngine();
  const inspection = async () =>
    device.task(await device.start(inTurn(taskNode('Inspect', { outputs: FIELDS }))), 'Inspect');
  beforeEach(async () => {
    navigate('#/elsewhere');
    await workAs('Chair');
  });

  it('comes back to the letter, with its photo, and says whose it is', async () => {
    const task = await inspection();
    const first = await show(task);
    await type('Depth', '1,2');
    await attach('Proof', await photo());
    await drafted(task, ({ Proof }) => Proof);
    first.remove();
    device.restart();

    await workAs('Treasurer');
    await show(task);
    expect((await input('Depth')).value).to.equal('1,2');
    await picture('Proof');
    await sees('From a draft by Chair');
    await press('Complete');
    await backInInbox();
    expect(await engine.getDraft(task)).to.equal(undefined);
  });

  it('never submits one person’s signature under another’s name', async () => {
    const task = await inspection();
    const first = await show(task);
    await type('Notes', 'Wet');
    await sign('Inspector');
    await drafted(task, ({ Inspector }) => Inspector);
    first.remove();

    await workAs('Treasurer');
    await show(task);
    await sees('signed while Chair was filling it in');
    await press('Complete');
    await backInInbox();
    expect((await engine.getTask(task)).answer).to.include({ Notes: 'Wet', Inspector: null });
  });

  for (const [who, isSigned] of [
    ['Chair', true],
    ['Treasurer', false],
  ]) {
    it(`${isSigned ? 'has' : 'lacks'} the Chair’s signature when the open form changes hands and the ${who} submits`, async () => {
      const task = await inspection();
      await show(task);
      await sign('Inspector');
      await drafted(task, ({ Inspector }) => Inspector);
      await workAs('Treasurer');
      await sees('To go on as Treasurer, sign it again.');
      await workAs(who);
      await nextFrame();
      await type('Notes', 'Dry');
      await press('Complete');
      await backInInbox();
      const { Notes, Inspector } = (await engine.getTask(task)).answer;
      expect([Notes, Inspector !== null]).to.deep.equal(['Dry', isSigned]);
    });
  }

  it('can be discarded', async () => {
    const task = await inspection();
    await engine.saveDraft(task, { formId: 'earlier', values: { Notes: 'Wet' } });
    await show(task);
    await press('Discard draft');
    await press('Discard');
    await waitFor(async () => (await input('Notes')).value === '');
    expect(await engine.getDraft(task)).to.equal(undefined);
  });

  it('leaves no ghost draft when it is submitted in the same moment', async () => {
    const task = await inspection();
    await show(task);
    const [notes, complete] = [await input('Notes'), await control('Complete')];
    for (const letter of 'Dry') {
      notes.value += letter;
      notes.dispatchEvent(new Event('input'));
    }
    complete.click();
    await backInInbox();
    expect((await engine.getTask(task)).answer.Notes).to.equal('Dry');
    expect(await engine.getDraft(task)).to.equal(undefined);
  });

  it('is one answer after a double tap', async () => {
    const workflow = inTurn(taskNode('First'), taskNode('Second'));
    const instanceId = await device.start(workflow);
    const first = await show(await device.task(instanceId, 'First'));
    const complete = await control('Complete');
    complete.click();
    complete.click();
    await waitFor(() => location.hash !== '#/elsewhere');
    expect(textOf(first)).not.to.include('not saved');
    first.remove();

    const second = await device.task(instanceId, 'Second');
    await show(second);
    (await control('Complete')).dispatchEvent(new MouseEvent('click', { detail: 2 }));
    await press('Claim');
    await sees('Assigned to Chair');
    expect((await engine.getTask(second)).closed).to.equal(undefined);
  });

  it('stays with the loser when two forms submit one task', async () => {
    const task = await inspection();
    const pages = [await show(task), await show(task)];
    await type('Notes', 'One', pages[0]);
    await type('Notes', 'Two', pages[1]);
    for (const button of await Promise.all(pages.map((page) => control('Complete', page)))) button.click();
    await sees('What you typed was not submitted', pages[1]);
    expect((await input('Notes', pages[1])).value).to.equal('Two');
    expect((await engine.getTask(task)).answer.Notes).to.equal('One');
    await drafted(task, ({ Notes }) => Notes === 'Two');
  });

  it('stays, with the reason, when the deciding vote withdraws the task', async () => {
    const join = { kind: 'quorum', count: 2, condition: 'branch.agreed', resultKey: 'result' };
    const instanceId = await device.start(ballot(join));
    const task = await device.task(instanceId, 'Chair');
    const page = await show(task);
    await choose('Agreed', 'No');
    await type('Remark', 'Too dear');
    for (const voter of ['Treasurer', 'Secretary'])
      await device.answer(instanceId, voter, { agreed: true }, { name: voter });

    await sees('This task was withdrawn', page);
    const reason = word((await engine.getTask(task)).closed.reason);
    expect(reason).to.include('Count');
    expect(textOf(page)).to.include(reason).and.not.to.include('Complete');
    expect(await input('Remark')).to.include({ value: 'Too dear', readOnly: true });
    await expectAccessible(page);
    page.remove();
    await show(task);
    expect((await input('Remark')).value).to.equal('Too dear');
  });

  it('stays on screen when the instance is deleted', async () => {
    const task = await inspection();
    await show(task);
    await type('Notes', 'Wet');
    await engine.deleteInstance(task.instanceId);
    await sees('no longer on this device');
    expect((await input('Notes')).value).to.equal('Wet');
  });

  it('fills in the step’s next round, but for the signature', async () => {
    const instanceId = await device.start(hourly(FIELDS));
    const task = await device.task(instanceId, 'Inspect');
    const first = await show(task);
    await type('Notes', 'Wet');
    await attach('Proof', await photo());
    await picture('Proof');
    await sign('Inspector');
    await drafted(task, ({ Proof, Inspector }) => Proof && Inspector);
    await device.advance(3_600_000);
    await sees('This task closed unanswered', first);
    first.remove();

    const again = await device.task(instanceId, 'Inspect');
    await show(again);
    await press('Fill in from it');
    await picture('Proof');
    await press('Complete');
    await backInInbox();
    const { answer } = await engine.getTask(again);
    expect(answer).to.include({ Notes: 'Wet', Inspector: null });
    expect(await engine.getAttachment(answer.Proof.hash)).to.have.length(answer.Proof.size);
  });

  it('is offered as a file when the browser has dropped its storage', async () => {
    await show(await inspection());
    await type('Notes', 'Wet');
    await device.fail({ kind: 'disconnect', times: Infinity });
    await press('Complete');
    await sees('Your answers were not saved.');
    expect(await (await downloadOf(() => press('Download answers'))).text()).to.include('Notes\nWet');
    await device.fail();
  });

  it('stays on the screen, which asks for a reload, when a newer version upgrades the database', async () => {
    const task = await inspection();
    await show(task);
    await type('Notes', 'Wet');
    await drafted(task, ({ Notes }) => Notes === 'Wet');
    const upgrade = indexedDB.open(device.name, 1000);
    await nextEvent(upgrade, 'success');
    upgrade.result.close();
    await press('Complete');
    await sees('Your answers were not saved.');
    await control('Reload');
    await control('Download answers');
    expect((await input('Notes')).value).to.equal('Wet');
  });

  it('is said to be not saved when the disk is full, is offered as a file, and goes through later', async () => {
    const task = await inspection();
    const page = await show(task);
    await input('Proof');
    await device.fail({ kind: 'full', after: 0 });
    await attach('Proof', await photo());
    await picture('Proof');
    await type('Notes', 'Wet');
    await sees('Your draft is not saved.');
    await press('Complete');
    await sees('Your answers were not saved.');
    expect(location.hash).to.equal('#/elsewhere');
    await expectAccessible(page);

    const zip = await downloadOf(() => press('Download answers'));
    const files = unzipSync(new Uint8Array(await zip.arrayBuffer()));
    expect(Object.keys(files)).to.deep.equal(['answers.txt', '1-photo-1.png']);
    expect(strFromU8(files['answers.txt'])).to.include('Notes\nWet');

    await device.fail();
    await press('Complete');
    await backInInbox();
    const { Notes, Proof } = (await engine.getTask(task)).answer;
    expect(Notes).to.equal('Wet');
    expect(await engine.getAttachment(Proof.hash)).to.deep.equal(files['1-photo-1.png']);
  });

  describe('on another device', () => {
    const copy = useOtherDevice();
    async function carry(instanceId, from, to) {
      const { blob } = await from.engine.exportInstances([instanceId]);
      await to.engine.importFiles([new File([blob], 'snapshot.json')]);
    }

    it('fills in the next round once home has set it aside', async () => {
      const instanceId = await device.start({ ...hourly(FIELDS), defaults: { strictDeadlines: true } });
      await carry(instanceId, device, copy);
      await copy.answer(instanceId, 'Inspect', { Notes: 'Wet', Depth: 1.5 }, { name: 'Surveyor' });
      await device.advance(3_600_000);
      await carry(instanceId, copy, device);

      await show(await device.task(instanceId, 'Inspect'));
      await sees('An answer by Surveyor was set aside');
      await type('Notes', 'Mine');
      await press('Fill in from it');
      await press('Replace');
      await waitFor(async () => (await input('Notes')).value === 'Wet');
      expect((await input('Depth')).value).to.equal('1.5');
    });

    it('is marked as not confirmed, as is the task that it leads to', async () => {
      const instanceId = await copy.start(inTurn(taskNode('First'), taskNode('Second')));
      await carry(instanceId, copy, device);
      const first = await show(await device.task(instanceId, 'First'));
      await sees('This is a copy.');
      expect(textOf(first)).not.to.match(/Claim|Not confirmed/);
      await press('Complete');
      await sees(
        'Not confirmed',
        await show(await waitFor(() => device.task(instanceId, 'Second').catch(() => undefined))),
      );
    });
  });
});
