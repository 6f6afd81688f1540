import { expect } from 'chai';
import { engine } from '../../../src/app/bridge/engine.js';
import { hashOf } from '../../../src/app/form/memory-attachments.js';
import { switchProfile } from '../../../src/app/preferences/profiles.js';
import { navigate, paths } from '../../../src/app/router.js';
import { KINDS } from '../../../src/workflow/fields/field.js';
import { expectAccessible } from '../../support/accessible.js';
import { useEngine } from '../../support/engine.js';
import { waitFor } from '../../support/wait-for.js';
import { attach, input, photo, picture, sign, type } from '../form/fill-in.js';
import { press, sees, seesNo } from '../screen.js';
import { inTurn, show, taskNode, workAs } from './tasks.js';

const outputs = [
  { name: 'Findings' },
  { name: 'Depth' },
  { name: 'Proof', ...KINDS.photo },
  { name: 'Inspector', ...KINDS.signature },
];
const shows = (name, value, page) => waitFor(async () => (await input(name, page)).value === value, `“${value}”`);
const stored = (task, holds) =>
  waitFor(async () => (await engine.listDrafts(task)).find(({ values }) => holds(values)));

describe('several drafts of one form', () => {
  const device = useEngine();
  const inspection = async (config) =>
    device.task(await device.start(inTurn(taskNode('Inspect', { outputs, ...config }))), 'Inspect');
  beforeEach(async () => {
    navigate('#/elsewhere');
    await workAs('Ann', 'Bob');
  });

  it('shows a blank second tab the first one’s findings and photo, and goes on from them', async () => {
    const task = await inspection();
    const [first, second] = [await show(task), await show(task)];
    await input('Findings', second);
    await type('Findings', 'A crack', first);
    await attach('Proof', await photo());
    await picture('Proof', second);
    await type('Depth', '3', second);
    await stored(task, ({ Depth }) => Depth === '3');
    const [{ values }, ...others] = await engine.listDrafts(task);
    expect([values.Findings, others]).to.deep.equal(['A crack', []]);
    expect(await engine.getAttachment(values.Proof.hash)).to.have.length(values.Proof.size);
  });

  it('keeps a photo that was on its way into the draft when another tab discarded its own', async () => {
    const task = await inspection();
    await engine.saveDraft(task, { formId: 'other', values: { Depth: '3' }, by: 'Bob', profile: 'Bob' });
    await show(task);
    // The form reads a file once more after storing it, and only then puts it in the draft.
    let wasFreed = false;
    File.prototype.arrayBuffer = async function () {
      const bytes = await Blob.prototype.arrayBuffer.call(this);
      if (!(await engine.getAttachment(hashOf(bytes)))) return bytes;
      delete File.prototype.arrayBuffer;
      await engine.discardDraft(task, ['other']);
      wasFreed = !(await engine.getAttachment(hashOf(bytes)));
      return bytes;
    };
    await attach('Proof', await photo());
    const { values } = await stored(task, ({ Proof }) => Proof);
    expect(wasFreed).to.equal(true);
    expect(await waitFor(() => engine.getAttachment(values.Proof.hash))).to.have.length(values.Proof.size);
  });

  it('keeps both when two tabs go different ways, and offers the one that does not open', async () => {
    const task = await inspection();
    const [first, second] = [await show(task), await show(task)];
    await type('Findings', 'A crack', first);
    await shows('Findings', 'A crack', second);
    await type('Depth', '3', second);
    await stored(task, ({ Depth }) => Depth === '3');
    await type('Findings', 'Two cracks', first);
    await stored(task, ({ Findings }) => Findings === 'Two cracks');
    first.remove();
    second.remove();

    const page = await show(task);
    await shows('Findings', 'Two cracks');
    await sees('You have another draft of this form');
    await expectAccessible(page);
    await press('Open that one');
    await shows('Depth', '3');
    expect(await engine.listDrafts(task)).to.have.length(2);
  });

  it('leaves the holder’s draft and signature alone when someone who may not answer types', async () => {
    const task = await inspection({ assignee: 'Ann' });
    const page = await show(task);
    await type('Findings', 'A crack');
    await sign('Inspector');
    await stored(task, ({ Inspector }) => Inspector);

    await switchProfile('Bob');
    await sees('Ann has a draft of this form');
    await shows('Findings', '');
    await seesNo('Fill in from it');
    await type('Findings', 'Nothing');
    await sees('Draft saved for Bob');
    await stored(task, ({ Findings }) => Findings === 'Nothing');
    page.remove();

    await switchProfile('Ann');
    await show(task);
    await sees('From a draft by Ann');
    await press('Complete');
    await waitFor(() => location.hash === paths.inbox());
    const { Findings, Inspector } = (await engine.getTask(task)).answer;
    expect([Findings, Inspector.type]).to.deep.equal(['A crack', 'image/png']);
  });

  it('lets another person fill in from a draft, without its signature and without changing it', async () => {
    const task = await inspection();
    await show(task);
    await type('Findings', 'A crack');
    await sign('Inspector');
    const anns = await stored(task, ({ Inspector }) => Inspector);
    await switchProfile('Bob');
    await press('Fill in from it');
    await shows('Findings', 'A crack');
    const bobs = await stored(task, ({ Inspector }) => !Inspector);
    expect([bobs.by, await stored(task, ({ Inspector }) => Inspector)]).to.deep.equal(['Bob', anns]);
  });

  it('knows a draft that has only a name as that person’s', async () => {
    const task = await inspection();
    await engine.saveDraft(task, { formId: 'old', by: 'bob', values: { Findings: 'A crack' } });
    await show(task);
    await sees('bob has a draft of this form');
    await switchProfile('Bob');
    await shows('Findings', 'A crack');
  });
});
