// `receive` checks each time that the import reports just what its preview did.
import { expect } from 'chai';
import { MONDAY } from '../../snapshot/time.js';
import { chain, task, vote } from '../../snapshot/workflows.js';
import { useEngine, useOtherDevice } from '../../support/engine.js';
import { backupOf, exported, fileOf, formOf, openSteps, receive } from './files.js';

describe('several files in one import', () => {
  const old = useEngine({ frozenAt: MONDAY });
  const fresh = useOtherDevice({ frozenAt: MONDAY });

  for (const [first, order] of [
    ['the backup', (files) => files],
    ['the snapshot', (files) => files.toReversed()],
  ]) {
    it(`do not run again what a later snapshot cancelled, with ${String(first)} first`, async () => {
      const [cancelled, running] = [await old.start(vote()), await old.start(vote())];
      const backup = await backupOf(old);
      await old.operate(cancelled, { type: 'cancel' });
      const [, item] = await receive(fresh, order([backup, await exported(old, cancelled)]), { take: ['take-over'] });
      expect(item.sentences).to.include('The instance will show as cancelled.');
      expect((await fresh.engine.getInstance(cancelled)).state.status).to.equal('cancelled');
      expect((await fresh.engine.getInstance(running)).home).to.equal(true);
    });
  }

  it('give the newer of two backups, and count what both hold once', async () => {
    const id = await old.start(vote());
    await old.engine.saveDesign({ id: 'sketch', workflow: { id: 'sketch', name: 'Sketch', nodes: [], edges: [] } });
    await old.engine.saveDraft(await formOf(old, id, 'b'), { formId: 'form', values: { note: 'begun' } });
    const earlier = await backupOf(old);
    old.skip(1000);
    await old.answer(id, 'a', { yes: true });
    await old.engine.publishWorkflow({ ...vote(), name: 'Second edition' });
    const [item] = await receive(fresh, [await backupOf(old), earlier], { take: ['take-over'] });
    expect(item.sentences).to.include.members(['1 instance will be added.', '2 drafts will be added or updated.']);
    expect(await openSteps(fresh, id)).to.eql(['b', 'c']);
    expect((await fresh.engine.getWorkflow('vote')).workflow.name).to.equal('Second edition');
  });

  it('leave deleted what a backup knows to be deleted, unless it is asked back', async () => {
    const id = await old.start(vote());
    const files = [await exported(old, id), await backupOf(old)];
    old.skip(1000);
    await old.engine.deleteInstance(id);
    files.push(await backupOf(old));
    const { items } = await fresh.engine.previewImport(files);
    expect(items[1].outcome).to.equal('deleted');
    await receive(fresh, files, { take: ['revive'] });
    expect(await openSteps(fresh, id)).to.eql(['a', 'b', 'c']);
  });

  it('do not take over what has moved on since the backup', async () => {
    const id = await old.start(vote());
    const files = [await backupOf(old), await exported(old, id, { move: true })];
    const [backup, instance] = await receive(fresh, files);
    expect([backup.offers, instance.offers.map(({ choice }) => choice)]).to.eql([[], ['become-home']]);
  });

  it('compare a workflow with the version that a backup brings, and adopt an Apitomy instance on that', async () => {
    const workflow = chain(task('only'));
    const id = await old.start(workflow);
    const { blob } = await old.engine.exportForApitomy(id);
    const items = await receive(fresh, [fileOf(blob), fileOf({ ...workflow, name: 'Other' }), await backupOf(old)]);
    expect(items.map(({ outcome }) => outcome)).to.eql(['updated', 'conflict', 'conflict']);
  });
});
