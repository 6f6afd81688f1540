import { expect } from 'chai';
import { failureOf } from '../support/engine.js';
import { newId, PHOTO, sequence, task, useAuditedEngine } from './workflows.js';

describe('a disk that takes nothing but deletions', () => {
  const device = useAuditedEngine();

  async function withPhoto(text) {
    const form = await device.task(await device.start(sequence('one', [task('a', PHOTO)])), 'a');
    const hash = await device.engine.putAttachment(form, new Blob([text]));
    const photo = { hash, name: 'photo.jpg', type: 'image/jpeg', size: text.length };
    await device.engine.saveDraft(form, { formId: newId(), values: { photo } });
    return form;
  }

  async function counts() {
    const { instances, attachments } = await device.engine.describeStorage();
    return { instances, attachments, open: (await device.engine.countInbox()).views.open };
  }

  it('lets instances and drafts be deleted, with right counts at once and on disk when there is room', async () => {
    const [first, second] = [await withPhoto('one'), await withPhoto('two')];
    await device.fail({ kind: 'over-quota' });
    expect((await failureOf(device.answer(second.instanceId, 'a'))).code).to.equal('STORAGE_FULL');
    await device.engine.deleteInstance(first.instanceId);
    expect(await counts()).to.deep.equal({ instances: 1, attachments: 1, open: 1 });
    await device.engine.discardDraft(second);
    expect(await counts()).to.deep.equal({ instances: 1, attachments: 0, open: 1 });

    await device.fail();
    await device.answer(second.instanceId, 'a');
    const { hash: workflowHash } = await device.engine.getWorkflow('one');
    const again = device.engine.start({ id: first.instanceId, workflowHash, inputs: {} });
    expect((await failureOf(again)).code).to.equal('NOT_FOUND');
  });

  it('has its counts put right by the next worker', async () => {
    const { instanceId } = await withPhoto('one');
    await device.fail({ kind: 'over-quota' });
    await device.engine.deleteInstance(instanceId);
    device.restart();
    await device.engine.wake();
    expect(await counts()).to.deep.equal({ instances: 0, attachments: 0, open: 0 });
  });
});
