import { expect } from 'chai';
import { dumpDatabase } from '../support/audit.js';
import { failureOf, useEngine } from '../support/engine.js';
import { NOTE, newId, sequence, task, useAuditedEngine, vote } from './workflows.js';

const answersIn = async (device) =>
  (await dumpDatabase(device.name)).log.filter(([, { command }]) => command.type === 'answer').length;

describe('the store under faults', () => {
  const device = useAuditedEngine();

  async function decidingVote() {
    const id = await device.start(vote());
    await device.answer(id, 'a', { yes: true });
    const request = { id: newId(), ...(await device.task(id, 'b')), output: { yes: true } };
    await device.engine.saveDraft(request, { formId: request.id, values: request.output });
    return request;
  }

  it('reopens a dropped connection and commits once', async () => {
    const request = await decidingVote();
    await device.fail({ kind: 'disconnect', times: 1 });
    await device.engine.answer(request);
    expect(await answersIn(device)).to.equal(2);
  });

  it('says “not saved” when it cannot reopen, and takes the answer later', async () => {
    const request = await decidingVote();
    await device.fail({ kind: 'disconnect', times: Infinity });
    const { code, message } = await failureOf(device.engine.answer(request));
    expect(code).to.equal('STORAGE_FAILED');
    expect(message).to.match(/^Not saved/);
    await device.fail();
    await device.engine.answer(request);
    expect(await answersIn(device)).to.equal(2);
  });

  it('finds a full disk inside an abort, leaves nothing partial, and can still be read', async () => {
    const request = await decidingVote();
    const before = await dumpDatabase(device.name);
    await device.fail({ kind: 'full-at-commit' });
    expect((await failureOf(device.engine.answer(request))).code).to.equal('STORAGE_FULL');
    expect(await dumpDatabase(device.name)).to.deep.equal(before);
    expect((await device.engine.getTask(request)).closed).to.equal(undefined);
  });

  it('still writes a backup when the disk is full', async () => {
    const { instanceId } = await decidingVote();
    await device.fail({ kind: 'full', after: 0 });
    expect(await (await device.engine.exportBackup()).blob.text()).to.include(instanceId);
    await device.fail();
  });

  it('leaves all or nothing, whichever write fails', async () => {
    const request = await decidingVote();
    const before = await dumpDatabase(device.name);
    let after = 0;
    for (; ; after++) {
      await device.fail({ kind: 'full', after });
      const outcome = await device.engine.answer(request).catch((error) => error);
      if (outcome.status) break;
      expect(outcome.code).to.equal('STORAGE_FULL');
      expect(await dumpDatabase(device.name)).to.deep.equal(before);
    }
    expect(after).to.be.above(5);
    expect(await answersIn(device)).to.equal(2);
  });

  for (const kind of ['die-before-commit', 'die-after-commit']) {
    it(`applies an answer once when the worker is made to ${kind.replaceAll('-', ' ')}`, async () => {
      const request = await decidingVote();
      await device.fail({ kind });
      expect((await device.engine.answer(request)).status).to.equal('waiting');
      expect(await answersIn(device)).to.equal(2);
      expect(await device.engine.getDraft(request)).to.equal(undefined);
    });
  }

  it('writes nothing stale from a tab that slept through another’s work', async () => {
    const id = await device.start(vote());
    const [b, c] = [await device.task(id, 'b'), await device.task(id, 'c')];
    const sleeper = device.openTab();
    await sleeper.getInstance(id);
    await device.answer(id, 'a', { yes: true });
    await sleeper.answer({ id: newId(), ...b, output: { yes: true } });
    expect((await failureOf(device.engine.answer({ id: newId(), ...c, output: { yes: false } }))).code).to.equal(
      'NOT_OPEN',
    );
    expect((await device.engine.getInstance(id)).state.context.result).to.equal('reached');
  });

  it('is not held up by a tab whose worker has stopped dead', async () => {
    const id = await device.start(vote());
    const b = await device.task(id, 'b');
    const changed = new Promise((resolve) =>
      device.bridge.subscribe(({ topics }) => topics.includes('drafts') && resolve()),
    );
    const second = device.openTab();
    await second.saveDraft(b, { formId: 'form', values: {} });
    await changed;
    await device.fail({ kind: 'freeze' });
    await second.answer({ id: 'form', ...b, output: { yes: true } });
    expect(await answersIn(device)).to.equal(1);
    device.restart();
  });
});

describe('a tab of an older version', () => {
  const device = useEngine();

  it('lets the upgrade through, writes no more, and asks for a reload', async () => {
    const id = await device.start(sequence('one', [task('a', NOTE)]));
    const a = await device.task(id, 'a');
    await device.engine.saveDraft(a, { formId: 'form', values: { note: 'Typed' } });
    const told = new Promise((resolve) =>
      device.bridge.subscribe(
        ({ topics }) => topics.includes('storage') && resolve(failureOf(device.engine.getTask(a))),
      ),
    );
    await new Promise((resolve) => {
      const upgrade = indexedDB.open(device.name, 1000);
      upgrade.onupgradeneeded = () => upgrade.result.deleteObjectStore('notices');
      upgrade.onsuccess = () => resolve(upgrade.result.close());
    });
    expect((await told).code).to.equal('OUTDATED');
    const upgraded = await dumpDatabase(device.name);
    const answer = () => failureOf(device.engine.answer({ id: 'form', ...a, output: { note: 'Typed' } }));
    expect((await answer()).code).to.equal('OUTDATED');
    device.restart();
    expect((await answer()).message).to.include('Reload');
    expect(await dumpDatabase(device.name)).to.deep.equal(upgraded);
  });
});
