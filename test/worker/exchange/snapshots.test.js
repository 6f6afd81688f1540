import { expect } from 'chai';
import { word } from '../../../src/messages/word.js';
import { inEnglish } from '../../../src/runtime/exchange/english.js';
import { DAY, MONDAY } from '../../snapshot/time.js';
import { call, chain, sideBySide, task, vote } from '../../snapshot/workflows.js';
import { dumpDatabase } from '../../support/audit.js';
import { failureOf, useEngine, useOtherDevice } from '../../support/engine.js';
import { attach, attachedText, exported, fileOf, formOf, openSteps, receive, refusalOf, resealed } from './files.js';

const CHAIR = { name: 'Chair' };
const NORTH = { name: 'North' };
const SOUTH = { name: 'South' };
const PHOTO = { outputs: [{ name: 'photo', type: 'object', widget: 'photo' }] };

const SEND_BACK = 'Export it afterwards, so that the other devices see the result.';

describe('snapshots through the worker', () => {
  const home = useEngine({ frozenAt: MONDAY });
  const north = useOtherDevice({ frozenAt: MONDAY });
  const south = useOtherDevice({ frozenAt: MONDAY });

  async function share(workflow, ...copies) {
    const id = await home.start(workflow, {}, CHAIR);
    const file = await exported(home, id);
    for (const copy of copies) await receive(copy, file);
    return { id, file };
  }

  it('previews without writing, then imports a copy', async () => {
    const { id, file } = await share(vote());
    const { items } = await inEnglish(north.engine).previewImport([file]);
    expect(items[0]).to.include({ kind: 'instance', id, outcome: 'new', changes: true });
    expect(items[0].sentences).to.eql([
      'New on this device, as a copy.',
      'Chair’s device is in charge of it. Answers given here count once they are imported there.',
    ]);
    expect(items[0].offers.map(({ choice, suggested }) => [choice, suggested])).to.eql([['take-over', false]]);
    expect(await north.engine.getInstance(id)).to.equal(undefined);
    await receive(north, file);
    expect(await north.engine.getExchangeStatus(id)).to.include({ home: false, keeper: 'Chair', lastNews: MONDAY });
    expect((await receive(north, file))[0]).to.include({ outcome: 'nothing-new', changes: false });
  });

  it('carries a vote out and home again, and says where each answer stands', async () => {
    const { id } = await share(vote(), north, south);
    expect((await home.engine.getExchangeStatus(id)).outstanding.map(({ title }) => title)).to.eql(['a', 'b', 'c']);
    await home.answer(id, 'a', { yes: true }, CHAIR);
    await north.answer(id, 'b', { yes: true }, NORTH);
    await south.answer(id, 'c', { yes: false }, SOUTH);
    expect((await south.engine.getExchangeStatus(id)).pending[0]).to.include({ title: 'c', delivery: 'to-send' });

    await receive(home, await exported(north, id));
    const [item] = await receive(home, await exported(south, id));
    expect(item.sentences).to.eql(['1 answer will be set aside.', SEND_BACK]);
    expect(item.work[0]).to.deep.include({ by: 'South', standing: 'set-aside', values: { yes: false } });
    expect(item.work[0].reason.code).to.equal('WITHDRAWN');
    expect(item.work[0].reason.message).to.match(/^It came after the step had closed\./);

    await receive(south, await exported(home, id));
    for (const device of [home, south]) {
      expect(await openSteps(device, id)).to.eql(['minutes']);
      expect((await device.engine.listInstances({ attention: 'setAside' })).items).to.have.length(1);
    }
    await home.engine.dismissSetAside(id, item.work[0].id);
    expect((await home.engine.getExchangeStatus(id)).setAside[0]).to.include({ by: 'South', inInbox: false });
    expect((await home.engine.listInstances({ attention: 'setAside' })).items).to.eql([]);
  });

  it('counts Thursday’s votes when home opens on Monday, after a deadline on Friday', async () => {
    const id = await home.start(vote({ count: 3, timeout: { after: 'P4D' } }));
    await home.answer(id, 'a', { yes: true });
    const file = await exported(home, id);
    for (const [voter, nodeId] of [
      [north, 'b'],
      [south, 'c'],
    ]) {
      await receive(voter, file);
      await voter.advance(3 * DAY);
      await voter.answer(id, nodeId, { yes: true });
    }
    await home.advance(7 * DAY);
    expect((await home.engine.getExchangeStatus(id)).outstanding[0].held).to.equal(MONDAY + 4 * DAY);
    const items = await receive(home, [await exported(south, id), await exported(north, id)]);
    expect(items.map(({ sentences }) => sentences)).to.eql([['2 answers will be applied.', SEND_BACK]]);
    expect((await home.engine.getInstance(id)).state.context.result).to.equal('reached');
  });

  it('takes many instances in one file, and goes on past a refused file', async () => {
    const ids = [await home.start(vote()), await home.start(chain(task('only')))];
    const { files, items } = await north.engine.importFiles([
      fileOf('{"hello": 1}', 'other.json'),
      await exported(home, ids),
    ]);
    expect(files.map(({ error }) => error?.code)).to.eql(['FOREIGN', undefined]);
    expect(items.map(({ id }) => id)).to.eql(ids);
    expect((await north.engine.countInstances()).waiting).to.equal(2);
  });

  it('keeps the attachments of an answer that is set aside', async () => {
    const { id } = await share(chain(task('look', PHOTO), task('next')), north);
    const photo = await attach(north, await formOf(north, id, 'look'), 'crack in the wall');
    await north.answer(id, 'look', { photo });
    await home.answer(id, 'look');
    await receive(home, await exported(north, id));
    expect((await home.engine.getExchangeStatus(id)).setAside[0].values).to.eql({ photo });
    expect(await attachedText(home, photo)).to.equal('crack in the wall');
  });

  it('refuses an attachment whose bytes are not the ones that its hash names', async () => {
    const id = await home.start(chain(task('look', PHOTO)));
    await home.answer(id, 'look', { photo: await attach(home, await formOf(home, id, 'look'), 'real') });
    const forge = ({ attachments }) => Object.assign(attachments[0], { data: [btoa('fake')] });
    const file = await resealed(await exported(home, id), forge);
    expect((await refusalOf(north, file)).message).to.include('attachment');
  });

  it('takes drafts along in a move, and says that an export leaves them out', async () => {
    const id = await home.start(vote());
    const form = await formOf(home, id, 'a');
    const values = { note: 'half done', photo: await attach(home, form, 'draft photo') };
    await home.engine.saveDraft(form, { formId: 'form', values });

    const { blob, notes } = await home.engine.exportInstances([id]);
    expect(notes.map(word)).to.include('It leaves out 1 unfinished draft.');
    expect(await blob.text())
      .not.to.include('half done')
      .and.not.to.include(values.photo.hash);

    const [item] = await receive(north, await exported(home, id, { move: true }), { take: ['become-home'] });
    expect(item.offers[0]).to.include({ choice: 'become-home', suggested: true, taken: true });
    expect((await north.engine.getDraft(form)).values).to.eql(values);
    expect(await attachedText(north, values.photo)).to.equal('draft photo');
    expect(await north.engine.getExchangeStatus(id)).to.include({ home: true, epoch: 2 });
    expect(await home.engine.getExchangeStatus(id)).to.include({ home: false, place: 'moving' });
  });

  it('brings an answer’s photo back to a device that had it only in a draft, and has discarded that', async () => {
    const id = await home.start(vote());
    const form = await formOf(home, id, 'a');
    const photo = await attach(home, form, 'draft photo');
    await home.engine.saveDraft(form, { formId: 'form', values: { photo } });
    await receive(north, await exported(home, id, { move: true }), { take: ['become-home'] });
    await home.engine.discardDraft(form, ['form']);
    await north.answer(id, 'a', { yes: true, photo });
    const { deviceId: device } = await home.engine.describeStorage();
    await receive(home, await exported(north, id, { to: { device } }));
    expect(await attachedText(home, photo)).to.equal('draft photo');
  });

  it('brings a draft back with a move, and keeps one that was typed since beside it', async () => {
    const id = await home.start(vote());
    const forms = [await formOf(home, id, 'a'), await formOf(home, id, 'b')];
    const type = ({ engine }, form, note) => engine.saveDraft(form, { formId: crypto.randomUUID(), values: { note } });
    const notes = () => Promise.all(forms.map(async (form) => (await home.engine.getDraft(form)).values.note));
    for (const form of forms) await type(home, form, 'begun');
    const away = await exported(home, id, { move: true });
    await receive(north, away, { take: ['become-home'] });
    for (const device of [home, north]) device.skip(DAY);
    for (const form of forms) await type(north, form, 'nearly done');
    home.skip(DAY);
    await type(home, forms[1], 'typed since');

    await receive(home, await exported(north, id, { move: true }), { take: ['become-home'] });
    expect(await notes()).to.eql(['nearly done', 'typed since']);
    expect((await home.engine.listDrafts(forms[1])).map(({ values }) => values.note)).to.include('nearly done');
    expect((await receive(home, away))[0].changes).to.equal(false);
    expect(await notes()).to.eql(['nearly done', 'typed since']);
  });

  it('suggests becoming home only to whoever gets the move itself', async () => {
    const id = await home.start(vote());
    const move = await exported(home, id, { move: true });
    const suggested = async ({ engine }, file) => (await engine.previewImport([file])).items[0].offers[0].suggested;
    expect([await suggested(north, await exported(home, id)), await suggested(home, move)]).to.eql([false, false]);
  });

  it('exports from a full disk, but moves nothing', async () => {
    const id = await home.start(vote());
    await home.fail({ kind: 'full', after: 0 });
    const { blob, notes } = await home.engine.exportInstances([id]);
    expect(word(notes.at(-1))).to.include('Storage is full');
    expect((await receive(north, fileOf(blob)))[0].outcome).to.equal('new');
    expect((await failureOf(home.engine.exportInstances([id], { move: true }))).code).to.equal('STORAGE_FULL');
  });

  it('writes all of a merge or none of it, wherever the disk fills up', async () => {
    const { id } = await share(sideBySide([task('a', PHOTO)], [task('b')], [task('c')]), north);
    await north.answer(id, 'a', { photo: await attach(north, await formOf(north, id, 'a'), 'ballot') });
    const file = await exported(north, id);
    const before = await dumpDatabase(home.name);
    let after = 0;
    for (; ; after++) {
      await home.fail({ kind: 'full', after });
      const { code } = await home.engine.importFiles([file]).catch((error) => error);
      if (code === undefined) break;
      expect(code).to.equal('STORAGE_FULL');
      expect(await dumpDatabase(home.name)).to.eql(before);
    }
    expect(after).to.be.above(5);
    expect(await openSteps(home, id)).to.eql(['b', 'c']);
  });

  it('lets only home move an instance', async () => {
    const { id } = await share(vote(), north);
    expect((await failureOf(north.engine.exportInstances([id], { move: true }))).code).to.equal('HOME_ONLY');
  });

  it('moves an action to the outbox of whichever device is home', async () => {
    const { id } = await share(chain(call('post')), north);
    const queued = async ({ engine }) => (await engine.getOutbox()).items.map(({ visit }) => visit);
    const keys = await queued(home);
    expect([keys.length, await queued(north)]).to.eql([1, []]);
    await north.engine.takeOver(id, { by: NORTH });
    const [item] = await receive(home, await exported(north, id));
    expect(item.outcome).to.equal('taken-over');
    expect(item.sentences[0]).to.include('North’s device is home now');
    expect([await queued(home), await queued(north)]).to.eql([[], keys]);
  });

  it('lists what an old home did meanwhile, and the steps that will not stand without consent', async () => {
    const { id } = await share(sideBySide([call('post')], [task('other')]), north);
    await north.engine.takeOver(id);
    const { visit } = (await home.engine.getOutbox()).items[0];
    await home.operate(id, { type: 'complete', visit, result: { status: 'completed', output: { receipt: 7 } } });
    const file = await exported(home, id);

    const [item] = (await inEnglish(north.engine).previewImport([file])).items;
    expect(item.work).to.have.length(1);
    expect(item.work[0]).to.include({ title: 'Finish “post”', standing: 'set-aside' });
    expect(item.sentences.join(' ')).to.include('will not stand: “post”');
    await receive(north, file, { take: ['accept-old-home'] });
    expect((await north.engine.getInstance(id)).state.context).to.eql({ receipt: 7 });
  });

  it('tells an old home to send its own answer, and does not say that the new home must accept it', async () => {
    const { id } = await share(vote(), north);
    await north.engine.takeOver(id, { by: NORTH });
    await north.answer(id, 'a', { yes: true });
    await north.answer(id, 'b', { yes: true });
    await home.answer(id, 'c', { yes: false });
    const [{ sentences }] = await receive(home, await exported(north, id));
    expect(sentences).to.include('1 answer given here must be sent to the device that is now in charge.');
    expect(sentences.join(' ')).not.to.match(/pass on|accepts/);
  });

  it('awaits no answer to a step for confirmed work until a file has left with it', async () => {
    const { id } = await share(chain(task('first'), task('second', { confirmedOnly: true })), north);
    const outstanding = async () => (await home.engine.getExchangeStatus(id)).outstanding.map(({ title }) => title);
    await north.answer(id, 'first');
    await receive(home, await exported(north, id));
    expect(await outstanding()).to.eql([]);
    await exported(home, id);
    expect(await outstanding()).to.eql(['second']);
  });

  it('marks the closed task of a ballot that came too late as answered, at home and for its voter', async () => {
    const { id } = await share(vote(), north);
    await north.answer(id, 'c', { yes: false });
    for (const voter of 'ab') await home.answer(id, voter, { yes: true });
    await receive(home, await exported(north, id));
    await receive(north, await exported(home, id));
    for (const { engine } of [home, north]) {
      const { items } = await engine.listTasks({ view: 'done' });
      expect(items.filter(({ closed }) => closed.uncounted).map(({ nodeId }) => nodeId)).to.eql(['c']);
    }
  });

  it('leaves a deleted instance deleted unless asked, and then brings it back as a copy', async () => {
    const { id, file } = await share(vote());
    await home.engine.deleteInstance(id);
    expect((await receive(home, file))[0]).to.include({ outcome: 'deleted', changes: false });
    expect(await home.engine.getInstance(id)).to.equal(undefined);
    await receive(home, file, { take: ['revive'] });
    expect((await home.engine.getInstance(id)).home).to.equal(false);
  });

  it('applies an answer once when two tabs import its file at the same time', async () => {
    const { id } = await share(vote(), north);
    await north.answer(id, 'a', { yes: true });
    const file = await exported(north, id);
    const reports = await Promise.all([home.engine, home.openTab()].map((engine) => engine.importFiles([file])));
    expect(reports.map(({ items }) => items[0].outcome)).to.have.members(['nothing-new', 'updated']);
    expect((await home.engine.getExchangeStatus(id)).setAside).to.eql([]);
  });

  it('encrypts with a passphrase, and tells a wrong one from a damaged file', async () => {
    const id = await home.start(vote(), { motion: 'a secret motion' });
    expect((await failureOf(exported(home, id, { passphrase: ' ' }))).message).to.include('more than spaces');
    const passphrase = 'café au lait';
    const file = await exported(home, id, { passphrase });
    const parts = JSON.parse(await file.text());
    expect(atob(parts[1].data)).not.to.include('secret');
    expect((await refusalOf(north, file)).code).to.equal('NEEDS_PASSPHRASE');
    expect((await refusalOf(north, file, { passphrase: 'tea' })).code).to.equal('WRONG_PASSPHRASE');
    expect((await refusalOf(north, fileOf(parts.slice(0, -1)), { passphrase })).code).to.equal('TRUNCATED');
    expect((await refusalOf(north, fileOf(parts.toSpliced(1, 1)), { passphrase })).code).to.equal('CHECKSUM');
    await north.engine.importFiles([file], { passphrase: `${passphrase.normalize('NFD')} ` });
    expect((await north.engine.getInstance(id)).state.context.motion).to.equal('a secret motion');
  });
});

describe('snapshots far from UTC', () => {
  const home = useEngine({ frozenAt: MONDAY, timeZone: 'America/Los_Angeles' });
  const north = useOtherDevice({ frozenAt: MONDAY, timeZone: 'America/Los_Angeles' });

  it('ends a due date with the local day, on a copy and when an imported answer opens the task', async () => {
    const id = await home.start(chain(task('first'), task('second', { due: '2027-03-05' })));
    await receive(north, await exported(home, id));
    await north.answer(id, 'first');
    await receive(home, await exported(north, id));
    for (const device of [north, home]) {
      expect((await device.task(id, 'second')).due).to.equal(Date.parse('2027-03-05T23:59:59.999-08:00'));
    }
  });
});
