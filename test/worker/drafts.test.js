import { expect } from 'chai';
import { describeOnBothStores, failureOf, useOtherDevice } from '../support/engine.js';
import { NOTE, newId, PHOTO, sequence, task, useAuditedEngine, workflow } from './workflows.js';

describeOnBothStores('drafts and attachments', (store) => {
  const device = useAuditedEngine();

  async function openTask(config) {
    return device.task(await device.start(sequence('one', [task('a', config), task('b')])), 'a');
  }

  async function attach(form, text) {
    const hash = await device.engine.putAttachment(form, new Blob([text]));
    return { hash, name: 'photo.jpg', type: 'image/jpeg', size: text.length };
  }

  const textOf = async ({ hash }) => new TextDecoder().decode(await device.engine.getAttachment(hash));
  const stored = async () => (await device.engine.describeStorage()).attachments;

  it('brings a draft back after the page is killed, photos included', async () => {
    const a = await openTask(PHOTO);
    const photo = await attach(a, 'pixels');
    for (let i = 0; i < 3; i++) await device.engine.saveDraft(a, { formId: 'form', values: { photo } });
    device.restart();
    expect(await textOf((await device.engine.getDraft(a)).values.photo)).to.equal('pixels');
    expect((await device.engine.listTasks({ view: 'open' })).items[0].hasDraft).to.equal(true);
  });

  if (store === 'IndexedDB')
    it('keeps a photo where a browser spoils Blobs, and bytes that are saved again', async () => {
      const a = await openTask(PHOTO);
      await device.fail({ kind: 'spoil' });
      const photo = await attach(a, 'pixels');
      for (const note of ['One', 'Two']) await device.engine.saveDraft(a, { formId: 'form', values: { photo, note } });
      await attach(a, 'pixels');
      await device.engine.answer({ id: 'form', ...a, output: { photo } });
      expect(await textOf(photo)).to.equal('pixels');
    });

  it('leaves no ghost when a save comes after the submit', async () => {
    const a = await openTask(NOTE);
    const draft = { formId: 'form', values: { note: 'Late' } };
    await device.engine.saveDraft(a, draft);
    await Promise.all([
      device.engine.answer({ id: 'form', ...a, output: draft.values }),
      device.engine.saveDraft(a, draft),
    ]);
    expect(await device.engine.getDraft(a)).to.equal(undefined);
  });

  it('does the same for a start form', async () => {
    const { hash } = await device.engine.publishWorkflow(sequence('one', [task('a')], { inputs: PHOTO.outputs }));
    const form = { workflowId: 'one' };
    const draft = { formId: newId(), values: { photo: await attach(form, 'plan') } };
    await device.engine.saveDraft(form, draft);
    await device.engine.start({ id: draft.formId, workflowHash: hash, inputs: draft.values });
    await device.engine.saveDraft(form, draft);
    expect(await device.engine.getDraft(form)).to.equal(undefined);
    expect(await textOf(draft.values.photo)).to.equal('plan');
  });

  it('removes the draft that a form resumed', async () => {
    const a = await openTask(NOTE);
    await device.engine.saveDraft(a, { formId: 'yesterday', values: { note: 'Half' } });
    await device.engine.answer({ id: 'today', resumes: 'yesterday', ...a, output: { note: 'Half' } });
    expect(await device.engine.getDraft(a)).to.equal(undefined);
  });

  it('takes the place of the draft that a form opened with, unless that was saved again since', async () => {
    const a = await openTask(NOTE);
    const save = (formId, continues) => device.engine.saveDraft(a, { formId, values: { note: formId }, continues });
    const formIds = async () => (await device.engine.listDrafts(a)).map(({ formId }) => formId);
    await save('first');
    const seen = await device.engine.getDraft(a);
    await save('first');
    await save('second', seen);
    expect(await formIds()).to.deep.equal(['second', 'first']);
    await save('third', await device.engine.getDraft(a));
    expect(await formIds()).to.deep.equal(['third', 'first']);
  });

  it('frees only the attachments that no other draft of the form has', async () => {
    const a = await openTask(PHOTO);
    const [mine, theirs] = [await attach(a, 'mine'), await attach(a, 'theirs')];
    await device.engine.saveDraft(a, { formId: 'mine', values: { photo: mine } });
    await device.engine.saveDraft(a, { formId: 'theirs', values: { photo: theirs } });
    await device.engine.discardDraft(a, ['mine']);
    expect([await stored(), await textOf(theirs)]).to.deep.equal([1, 'theirs']);
  });

  describe('in a backup', () => {
    const other = useOtherDevice();
    const backUp = async () => new File([(await device.engine.exportBackup()).blob], 'backup');
    const by = { name: 'Ann' };

    it('do not return once they were submitted by a later form, here or on a new device', async () => {
      const a = await openTask(NOTE);
      const start = { workflowId: 'one' };
      for (const form of [a, start])
        await device.engine.saveDraft(form, { formId: 'monday', by: 'Ann', values: { note: 'Half' } });
      const monday = await backUp();
      const { hash: workflowHash } = await device.engine.getWorkflow('one');
      await device.engine.start({ id: newId(), by, resumes: 'monday', workflowHash, inputs: {} });
      await device.engine.answer({ id: newId(), by, resumes: 'monday', ...a, output: { note: 'Whole' } });
      await other.engine.importFiles([await backUp()]);
      for (const { engine } of [device, other]) await engine.importFiles([monday]);
      const found = [device.engine.listDrafts(a), device.engine.listDrafts(start), other.engine.listDrafts(a)];
      expect(await Promise.all(found)).to.deep.equal([[], [], []]);
    });

    it('all arrive, beside those that were typed there', async () => {
      const a = await openTask(NOTE);
      await other.engine.importFiles([await backUp()]);
      const save = ({ engine }, name) => engine.saveDraft(a, { formId: name, by: name, values: { note: name } });
      await Promise.all([save(device, 'Ann'), save(device, 'Bob'), save(other, 'Cy')]);
      await other.engine.importFiles([await backUp()]);
      expect((await other.engine.listDrafts(a)).map(({ values }) => values.note)).to.have.members(['Ann', 'Bob', 'Cy']);
    });
  });

  it('offers what was left on an earlier visit of the step', async () => {
    const edges = [
      ['start', 'a'],
      ['a', 'end'],
      ['a', 'a', { isTimeout: true }],
    ];
    const id = await device.start(workflow('again', [task('a', { ...NOTE, timeout: 'PT1H' })], edges));
    await device.engine.saveDraft(await device.task(id, 'a'), { formId: 'form', values: { note: 'Half' } });
    await device.advance(3_600_000);
    expect((await device.engine.getEarlierDraft(await device.task(id, 'a'))).values).to.deep.equal({ note: 'Half' });
  });

  it('keeps the submitted attachment and frees those that were replaced', async () => {
    const a = await openTask(PHOTO);
    const blurred = await attach(a, 'blurred');
    const photo = await attach(a, 'sharp');
    await device.engine.answer({ id: newId(), ...a, output: { photo } });
    expect(await device.engine.getAttachment(blurred.hash)).to.equal(undefined);
    expect(await device.engine.describeStorage()).to.include({ attachments: 1, attachmentBytes: 5 });
  });

  it('stores equal bytes once, until the last instance that uses them is deleted', async () => {
    const tasks = [await openTask(PHOTO), await openTask(PHOTO)];
    for (const a of tasks)
      await device.engine.answer({ id: newId(), ...a, output: { photo: await attach(a, 'same') } });
    expect(await stored()).to.equal(1);
    await device.engine.deleteInstance(tasks[0].instanceId);
    expect(await stored()).to.equal(1);
    await device.engine.deleteInstance(tasks[1].instanceId);
    expect(await stored()).to.equal(0);
  });

  it('frees a discarded draft’s attachments', async () => {
    const a = await openTask(PHOTO);
    await device.engine.saveDraft(a, { formId: 'form', values: { photo: await attach(a, 'pixels') } });
    await device.engine.discardDraft(a);
    expect(await stored()).to.equal(0);
  });

  it('refuses an answer whose attachment has no bytes here', async () => {
    const a = await openTask(PHOTO);
    const photo = { hash: 'a'.repeat(64), name: 'lost.jpg', type: 'image/jpeg', size: 3 };
    const { code, message } = await failureOf(device.engine.answer({ id: newId(), ...a, output: { photo } }));
    expect(code).to.equal('ATTACHMENT_MISSING');
    expect(message).to.include('lost.jpg');
  });

  it('stores nothing for a deleted instance', async () => {
    const a = await openTask(NOTE);
    await device.engine.deleteInstance(a.instanceId);
    expect((await failureOf(device.engine.saveDraft(a, { formId: 'form', values: {} }))).code).to.equal('NOT_FOUND');
    expect((await failureOf(attach(a, 'pixels'))).code).to.equal('NOT_FOUND');
  });
});
