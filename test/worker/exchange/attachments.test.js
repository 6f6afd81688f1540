import { expect } from 'chai';
import { inEnglish } from '../../../src/runtime/exchange/english.js';
import { createRuntime, memoryStore } from '../../../src/runtime/index.js';
import { seal } from '../../../src/snapshot/envelope.js';
import { PIECE_SIZE } from '../../../src/snapshot/pieces.js';
import { chain, task } from '../../snapshot/workflows.js';
import { failureOf, useEngine, useOtherDevice } from '../../support/engine.js';
import { waitFor } from '../../support/wait-for.js';
import {
  attach,
  attachedText,
  backupOf,
  contentsOf,
  exported,
  fileOf,
  formOf,
  openSteps,
  receive,
  refusalOf,
  withoutBytes,
} from './files.js';

const outputs = [
  { name: 'photo', type: 'object', widget: 'photo' },
  { name: 'note', type: 'string' },
];
const LOOK = chain(task('look', { outputs }), task('next'));
const MISSING = 'Some attachments are neither in the file nor on this device: “photo.png”.';
const toldBy = ({ sentences }) => sentences.join(' ');

describe('attachments in files', () => {
  const home = useEngine();
  const other = useOtherDevice();
  const storedBytes = async () => (await other.engine.describeStorage()).attachmentBytes;

  async function withPhoto(content = 'crack in the wall', note = 'see photo') {
    const id = await home.start(LOOK);
    const photo = await attach(home, await formOf(home, id, 'look'), content);
    await home.answer(id, 'look', { photo, note });
    return { id, photo };
  }

  it('are shown as missing at a first home too, when an answer came without them', async () => {
    const id = await home.start(chain(task('look', { outputs })));
    await receive(other, await exported(home, id));
    await other.answer(id, 'look', { photo: await attach(other, await formOf(other, id, 'look'), 'crack') });
    const whole = await exported(other, id);
    await receive(home, await withoutBytes(whole), { lacksBytes: true });
    expect((await home.engine.getInstance(id)).betweenDevices).to.equal(true);
    expect((await home.engine.getExchangeStatus(id)).missing).to.eql(['photo.png']);
    await receive(home, whole);
    expect((await home.engine.getInstance(id)).betweenDevices).to.equal(false);
  });

  it('are named while they are missing, and filled in by a file that brings nothing else', async () => {
    const { id, photo } = await withPhoto();
    const whole = await exported(home, id);
    const bare = await withoutBytes(whole);
    expect(toldBy((await receive(other, bare, { lacksBytes: true }))[0])).to.include(MISSING);
    expect(await openSteps(other, id)).to.eql(['next']);

    const [item] = await receive(other, whole);
    expect(item).to.deep.include({ changes: true, sentences: ['It brings 1 attachment that this device lacks.'] });
    expect(await attachedText(other, photo)).to.equal('crack in the wall');
    expect(toldBy((await receive(other, bare))[0])).not.to.include(MISSING);
  });

  it('are named by a backup that lacks them, when it is written and when it is restored', async () => {
    const { id, photo } = await withPhoto();
    await receive(other, await withoutBytes(await exported(home, id)), { lacksBytes: true });
    const { blob, notes } = await inEnglish(other.engine).exportBackup();
    expect(notes.join(' ')).to.include('It lacks attachments that are not on this device: “photo.png”.');
    expect(toldBy((await receive(other, fileOf(blob), { lacksBytes: true }))[0])).to.include(MISSING);
    const [item] = await receive(other, [fileOf(blob), await backupOf(home)]);
    expect(toldBy(item)).to.include('1 attachment will be added or updated.').and.not.to.include(MISSING);
    expect(await attachedText(other, photo)).to.equal('crack in the wall');
  });

  it('are stored before their instance, so a restore that is cut off leaves none without them', async () => {
    const { id, photo } = await withPhoto();
    const backup = await backupOf(home);
    await other.fail({ kind: 'full-at-commit' });
    expect((await failureOf(other.engine.importFiles([backup]))).code).to.equal('STORAGE_FULL');
    expect([await other.engine.getInstance(id), await storedBytes()]).to.eql([undefined, 0]);

    await other.fail({ kind: 'die-after-commit' });
    other.engine.importFiles([backup]).catch(() => undefined);
    const tab = other.openTab();
    await waitFor(() => tab.getInstance(id), 'the instance');
    expect(await attachedText({ engine: tab }, photo)).to.equal('crack in the wall');
  });

  it('come from the file, whenever during its import the device lets go of the same bytes', async () => {
    const { id, photo } = await withPhoto();
    const file = await exported(home, id);
    const form = { workflowId: 'another' };
    for (let moment = 0, wasFreed = true; wasFreed; moment++) {
      const store = memoryStore();
      let transactionsToGo = -1;
      async function transact(mode, work) {
        if (transactionsToGo-- === 0) await engine.discardDraft(form, []);
        return store.transact(mode, work);
      }
      const engine = createRuntime({ store: { ...store, transact } });
      await attach({ engine }, form, 'crack in the wall');
      await engine.idle();
      transactionsToGo = moment;
      await engine.importFiles([file]);
      wasFreed = transactionsToGo < 0;
      transactionsToGo = -1;
      expect(await engine.getAttachment(photo.hash), `freed at transaction ${moment}`).to.have.length(photo.size);
      await engine.close();
    }
  });

  it('are never missing from a move because their draft was discarded while it was written', async () => {
    for (let moment = 0, wasDiscarded = true; wasDiscarded; moment++) {
      const store = memoryStore();
      let transactionsToGo = -1;
      async function transact(mode, work) {
        if (transactionsToGo-- === 0) await engine.discardDraft(form, ['form']);
        return store.transact(mode, work);
      }
      const engine = createRuntime({ store: { ...store, transact } });
      const { hash } = await engine.publishWorkflow(LOOK);
      const { instanceId } = await engine.start({ workflowHash: hash });
      const form = { instanceId, visit: (await engine.getInstance(instanceId)).tasks[0].visit };
      const photo = await attach({ engine }, form, 'crack in the wall');
      await engine.saveDraft(form, { formId: 'form', values: { photo } });
      await engine.idle();
      transactionsToGo = moment;
      const file = await exported({ engine }, instanceId, { move: true });
      wasDiscarded = transactionsToGo < 0;
      transactionsToGo = -1;
      const { instances, attachments } = await contentsOf(file);
      expect(attachments, `discarded at transaction ${moment}`).to.have.length(instances[0].drafts?.length ?? 0);
      await engine.close();
    }
  });

  it('go in small pieces, as does a long history, in a snapshot, a move and a backup', async () => {
    const content = 'é'.repeat(PIECE_SIZE);
    const { id, photo } = await withPhoto(content, 'n'.repeat(0.6 * PIECE_SIZE));
    for (const file of [await exported(home, id), await backupOf(home), await exported(home, id, { move: true })]) {
      const longest = Math.max(...(await file.text()).split('\n').map((line) => line.length));
      expect(longest).to.be.below(1.1 * PIECE_SIZE);
      await receive(other, file);
    }
    expect((await attachedText(other, photo)) === content).to.equal(true);
    expect((await other.engine.getInstance(id)).state.context.note).to.have.length(Math.floor(0.6 * PIECE_SIZE));
  });

  it('are read from a snapshot of version 1 one at a time, and still covered by its checksum', async () => {
    const content = 'photo? '.repeat(10_000);
    const { id, photo } = await withPhoto(content);
    const contents = await contentsOf(await exported(home, id));
    const head = { format: 'anabranch-snapshot', version: 1, exportedOn: new Date().toISOString() };
    const text = JSON.stringify(seal({ ...head, ...contents }), null, 2);
    expect((await refusalOf(other, fileOf(text.replace('cGhvdG8', 'cGhvdG9')))).code).to.equal('CHECKSUM');
    expect((await refusalOf(other, fileOf(text.slice(0, -5000)))).code).to.equal('TRUNCATED');
    await receive(other, fileOf(text));
    expect((await attachedText(other, photo)) === content).to.equal(true);
    expect((await receive(other, fileOf(text.replaceAll('/', '\\/'))))[0].outcome).to.equal('nothing-new');
  });
});

describe('a backup of many versions of a large workflow', () => {
  const old = useEngine();
  const fresh = useOtherDevice();

  it('holds each in a part of its own, so that together they are never past what can be read', async () => {
    for (const name of ['One', 'Two', 'Three']) {
      await old.engine.publishWorkflow({ ...LOOK, name, description: 'd'.repeat(PIECE_SIZE / 2) });
    }
    const file = await backupOf(old);
    const counts = JSON.parse(await file.text()).flatMap(({ workflows }) => workflows?.length ?? []);
    expect(counts).to.eql([1, 1, 1]);
    await receive(fresh, file);
    expect(await fresh.engine.listWorkflows()).to.eql(await old.engine.listWorkflows());
  });
});
