import { expect } from 'chai';
import { DAY, MONDAY } from '../../snapshot/time.js';
import { chain, task, vote } from '../../snapshot/workflows.js';
import { useEngine, useOtherDevice } from '../../support/engine.js';
import {
  attach,
  attachedText,
  backupOf,
  exported,
  fileOf,
  formOf,
  openSteps,
  receive,
  refusalOf,
  resealed,
} from './files.js';

describe('backup and restore', () => {
  const old = useEngine({ frozenAt: MONDAY });
  const fresh = useOtherDevice({ frozenAt: MONDAY });

  it('brings workflows, designs, instances, drafts and attachments to a new device', async () => {
    const id = await old.start(vote());
    await old.engine.publishWorkflow({ ...vote(), name: 'Second edition' });
    const design = { id: 'sketch', workflow: { id: 'sketch', name: 'Sketch', nodes: [], edges: [] } };
    await old.engine.saveDesign(design);
    const large = 'é'.repeat(1_500_000);
    const answered = await attach(old, await formOf(old, id, 'a'), large);
    await old.answer(id, 'a', { yes: true, photo: answered });
    const forms = [await formOf(old, id, 'b'), { workflowId: 'vote' }];
    for (const [at, form] of forms.entries()) {
      await old.engine.saveDraft(form, {
        formId: `form-${at}`,
        values: { photo: await attach(old, form, `draft ${at}`) },
      });
    }

    const file = await backupOf(old);
    expect((await receive(fresh, file))[0].sentences).to.include('1 instance will be added.');
    expect(await fresh.engine.listWorkflows()).to.eql(await old.engine.listWorkflows());
    expect(await fresh.engine.getDesign('sketch')).to.deep.include(design);
    expect((await attachedText(fresh, answered)) === large).to.equal(true);
    for (const [at, form] of forms.entries()) {
      expect(await attachedText(fresh, (await fresh.engine.getDraft(form)).values.photo)).to.equal(`draft ${at}`);
    }
    const [before, after] = [await old.engine.describeStorage(), await fresh.engine.describeStorage()];
    expect(before.lastBackupAt).to.equal(MONDAY);
    expect(after.deviceId).not.to.equal(before.deviceId);
    expect((await fresh.engine.getInstance(id)).home).to.equal(false);
    expect((await receive(fresh, file))[0]).to.include({ outcome: 'nothing-new', changes: false });
  });

  it('counts every draft in its preview: of tasks, of start forms and of workflows', async () => {
    const id = await old.start(vote());
    await old.engine.saveDesign({ id: 'sketch', workflow: { id: 'sketch', name: 'Sketch', nodes: [], edges: [] } });
    const forms = [
      ...(await Promise.all(['a', 'b', 'c'].map((step) => formOf(old, id, step)))),
      { workflowId: 'vote' },
    ];
    for (const [at, form] of forms.entries())
      await old.engine.saveDraft(form, { formId: `form-${at}`, values: { at } });
    expect((await receive(fresh, await backupOf(old)))[0].sentences).to.include('5 drafts will be added or updated.');
  });

  it('holds no deadline, since a backup is not a copy that is out', async () => {
    const id = await old.start(vote());
    await backupOf(old);
    expect((await old.engine.getExchangeStatus(id)).outstanding).to.eql([]);
  });

  it('takes over what was at home on the old device, and keeps its unsent answers unsent', async () => {
    const own = await old.start(vote());
    const foreign = await fresh.start(vote());
    await receive(old, await exported(fresh, foreign));
    await old.answer(foreign, 'a', { yes: true });
    const file = await backupOf(old);
    await fresh.close();
    fresh.open({ frozenAt: MONDAY });

    await receive(fresh, file, { take: ['take-over'] });
    expect((await fresh.engine.getInstance(own)).home).to.equal(true);
    const status = await fresh.engine.getExchangeStatus(foreign);
    expect([status.home, status.pending[0].delivery]).to.eql([false, 'to-send']);
  });

  it('offers to take back what had moved to the backup’s device, or been taken over there', async () => {
    const ids = [await old.start(vote()), await old.start(vote())];
    await receive(fresh, await exported(old, ids[0], { move: true }), { take: ['become-home'] });
    await receive(fresh, await exported(old, ids[1]), { take: ['take-over'] });
    for (const id of ids) await fresh.answer(id, 'a', { yes: true });

    const [item] = await receive(old, await backupOf(fresh), { take: ['take-over'] });
    for (const id of ids) {
      expect(await old.engine.getExchangeStatus(id)).to.include({ home: true, epoch: 3 });
      expect(await openSteps(old, id)).to.eql(['b', 'c']);
    }
    expect(item.sentences).to.include('2 instances will be brought up to date.');
  });

  it('lets this device refuse a take-over that it learns of from a backup', async () => {
    const id = await old.start(vote());
    await receive(fresh, await exported(old, id), { take: ['take-over'] });
    await fresh.answer(id, 'a', { yes: true });
    const file = await backupOf(fresh);
    const { items } = await old.engine.previewImport([file]);
    expect(items[0].offers.map(({ choice }) => choice)).to.include('stay-home');
    await receive(old, file, { take: ['stay-home'] });
    expect([(await old.engine.getInstance(id)).home, await openSteps(old, id)]).to.eql([true, ['b', 'c']]);
  });

  it('counts a timely answer whose file comes with a backup that is older than its copy', async () => {
    const id = await old.start(chain(task('inspect', { timeout: 'P2D' })));
    const backup = await backupOf(old);
    await receive(fresh, await exported(old, id));
    await fresh.answer(id, 'inspect');
    const files = [backup, await exported(fresh, id)];
    await old.close();
    old.open({ frozenAt: MONDAY + 7 * DAY });
    const choices = { [(await old.engine.previewImport([backup])).items[0].key]: ['take-over'] };
    await old.engine.importFiles(files, { choices });
    expect((await old.engine.getInstance(id)).state.endNodeId).to.equal('end');
  });

  it('keeps a draft beside the one here, and revives no start form that was submitted', async () => {
    const form = await formOf(old, await old.start(vote()), 'a');
    const start = { workflowId: 'vote' };
    await old.engine.saveDraft(form, { formId: 'first', values: { note: 'begun' } });
    await old.engine.saveDraft(start, { formId: 'started', values: {} });
    const file = await backupOf(old);
    await receive(fresh, file);
    await fresh.engine.saveDraft(form, { formId: 'there', values: { note: 'there' } });
    old.skip(1000);
    await old.engine.saveDraft(form, { formId: 'second', values: { note: 'nearly done' } });
    const [item] = await receive(fresh, await backupOf(old));
    expect(item.sentences).to.include('1 draft will be added or updated.');

    await old.engine.start({ id: 'started', workflowHash: (await old.engine.getWorkflow('vote')).hash, inputs: {} });
    await old.engine.deleteInstance('started');
    await receive(old, file);
    expect(await old.engine.getDraft(start)).to.equal(undefined);
  });

  it('brings back no start form that was resumed and submitted, when an older backup follows a newer one', async () => {
    const { hash } = await old.engine.publishWorkflow(vote());
    const start = { workflowId: 'vote' };
    await old.engine.saveDraft(start, { formId: 'monday', values: { note: 'begun' } });
    const older = await backupOf(old);
    old.skip(DAY);
    await old.engine.start({ id: 'tuesday', resumes: 'monday', workflowHash: hash, inputs: {} });
    const newer = await backupOf(old);
    for (const files of [[older, newer], older]) {
      await receive(fresh, files);
      expect(await fresh.engine.getDraft(start)).to.equal(undefined);
    }
  });

  it('finds nothing new the second time in a draft’s photo, in a backup or in a move', async () => {
    const id = await old.start(vote());
    const form = await formOf(old, id, 'a');
    await receive(fresh, await exported(old, id));
    await fresh.engine.saveDraft(form, { formId: 'there', values: { note: 'there' } });
    await old.engine.saveDraft(form, { formId: 'here', values: { photo: await attach(old, form, 'crack') } });
    for (const file of [await backupOf(old), await exported(old, id, { move: true })]) {
      await receive(fresh, file);
      const [item] = await receive(fresh, file);
      expect(item).to.include({ outcome: 'nothing-new', changes: false });
    }
  });

  it('rolls nothing back and wipes nothing', async () => {
    const [kept, deleted] = [await old.start(vote()), await old.start(vote())];
    const form = await formOf(old, kept, 'b');
    await old.engine.saveDraft(form, { formId: 'early', values: { note: 'early' } });
    const file = await backupOf(old);
    await old.answer(kept, 'a', { yes: true });
    await old.engine.saveDraft(form, { formId: 'late', values: { note: 'late' } });
    await old.engine.deleteInstance(deleted);
    await old.engine.publishWorkflow({ ...vote(), name: 'Second edition' });

    expect((await receive(old, file, { take: ['take-over'] }))[0].changes).to.equal(false);
    expect(await openSteps(old, kept)).to.eql(['b', 'c']);
    expect(await old.engine.getExchangeStatus(kept)).to.include({ home: true, epoch: 1 });
    expect((await old.engine.getDraft(form)).values.note).to.equal('late');
    expect((await old.engine.getWorkflow('vote')).workflow.name).to.equal('Second edition');
    expect(await old.engine.getInstance(deleted)).to.equal(undefined);
    await receive(old, file, { take: ['revive'] });
    expect(await openSteps(old, deleted)).to.eql(['a', 'b', 'c']);
  });

  it('carries tombstones, so that a late file revives nothing on the new device', async () => {
    const id = await old.start(vote());
    const late = await exported(old, id);
    await old.engine.deleteInstance(id);
    await receive(fresh, await backupOf(old));
    expect((await receive(fresh, late))[0].outcome).to.equal('deleted');
  });

  it('writes nothing from a backup that is cut short or lacks a part', async () => {
    await old.start(vote());
    const text = await (await backupOf(old)).text();
    const parts = JSON.parse(text);
    expect((await refusalOf(fresh, fileOf(text.slice(0, -20)))).code).to.equal('TRUNCATED');
    expect((await refusalOf(fresh, fileOf(parts.slice(0, -1)))).code).to.equal('TRUNCATED');
    expect((await refusalOf(fresh, fileOf(parts.toSpliced(-2, 1)))).code).to.equal('CHECKSUM');
  });

  it('restores the rest if its device wrote one instance wrongly, and says so', async () => {
    await old.start(vote());
    await old.start(vote());
    const file = await resealed(await backupOf(old), ({ instances }) => instances[0].history.pop());
    expect((await receive(fresh, file))[0].sentences.at(-1)).to.include('1 item cannot be restored');
    expect((await fresh.engine.countInstances()).waiting).to.equal(1);
  });

  it('restores the same after it was indented anew, with a byte-order mark and other line ends', async () => {
    const id = await old.start(vote());
    const parts = JSON.parse(await (await backupOf(old)).text());
    await receive(fresh, fileOf(`\uFEFF${JSON.stringify(parts, null, 4).replaceAll('\n', '\r\n')}`));
    expect(await openSteps(fresh, id)).to.eql(['a', 'b', 'c']);
  });

  it('goes in several parts, encrypted, with progress', async () => {
    const { hash } = await old.engine.publishWorkflow(chain(task('only')));
    const inputs = { padding: 'x'.repeat(10_000) };
    await Promise.all(
      Array.from({ length: 60 }, () => old.engine.start({ id: crypto.randomUUID(), workflowHash: hash, inputs })),
    );
    const stages = new Set();
    const onProgress = ({ stage }) => void stages.add(stage);
    const options = { passphrase: 'four plain words here' };
    const { blob } = await old.engine.exportBackup(options, onProgress);
    await fresh.engine.importFiles([fileOf(blob)], options, onProgress);
    expect((await fresh.engine.countInstances()).waiting).to.equal(60);
    expect([...stages]).to.include.members(['exporting', 'locking', 'unlocking', 'checking', 'importing']);
  });
});
