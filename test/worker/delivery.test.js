import { expect } from 'chai';
import { HOUR, MONDAY } from '../snapshot/time.js';
import { chain, task, vote } from '../snapshot/workflows.js';
import { dumpDatabase } from '../support/audit.js';
import { failureOf, useEngine, useOtherDevice } from '../support/engine.js';
import { attach, attachedText, contentsOf, exported, fileOf, formOf, openSteps, receive } from './exchange/files.js';

const PASSPHRASE = { passphrase: 'plain words' };

/** Keeps a reading transaction open, behind which every write waits. Gives the way to end it. */
function holdWrites(name) {
  return new Promise((resolve) => {
    indexedDB.open(name).onsuccess = ({ target: { result: db } }) => {
      const heads = db.transaction('heads').objectStore('heads');
      let held = true;
      const keepAlive = () => (held ? heads.count().addEventListener('success', keepAlive) : db.close());
      keepAlive();
      resolve(() => {
        held = false;
      });
    };
  });
}

describe('the marks of an export', () => {
  const home = useEngine({ frozenAt: MONDAY });
  const north = useOtherDevice({ frozenAt: MONDAY });

  /** Moves an instance under a passphrase, which takes a while, and calls `meanwhile` when a stage begins. */
  function moveInterrupted(id, stage, meanwhile) {
    let reports = 0;
    const report = (progress) => {
      if (progress.stage === stage && reports++ === 0) meanwhile();
    };
    return home.engine.exportInstances([id], { move: true, ...PASSPHRASE }, report);
  }

  it('are not made, and home is not given up, if the tab dies while the file is written', async () => {
    const id = await home.start(vote());
    await home.engine.wake();
    const before = await dumpDatabase(home.name);
    const letWritesThrough = await holdWrites(home.name);
    const closeTab = () => home.bridge.reset({ spawn: () => new Worker('data:text/javascript,') });
    await failureOf(moveInterrupted(id, 'locking', closeTab));
    letWritesThrough();
    expect(await dumpDatabase(home.name)).to.eql(before);
  });

  it('leave an answer to be sent until its file has left the app', async () => {
    const id = await home.start(vote());
    await receive(north, await exported(home, id));
    await north.answer(id, 'a', { yes: true });
    const deliveries = async () => (await north.engine.getExchangeStatus(id)).pending.map(({ delivery }) => delivery);
    const { marks } = await north.engine.exportInstances([id]);
    expect(await deliveries()).to.eql(['to-send']);
    await north.answer(id, 'b', { yes: false });
    await north.engine.exportFinished(marks);
    expect(await deliveries()).to.eql(['exported', 'to-send']);
    home.skip(HOUR);
    const [{ sentences }] = await receive(north, await exported(home, id));
    expect(sentences).to.eql(['This news was written without 1 answer held here, which you must send again.']);
  });

  it('let no answer fall between a move’s file and the giving up of home', async () => {
    const id = await home.start(vote());
    const form = await formOf(home, id, 'a');
    const otherTab = home.openTab();
    await otherTab.wake();
    const answers = [];
    const { blob } = await moveInterrupted(id, 'exporting', () => {
      answers.push(otherTab.answer({ id: 'meanwhile', ...form, output: { yes: true } }));
    });
    expect(await Promise.all(answers)).to.have.length(1);
    await receive(north, fileOf(blob), { ...PASSPHRASE, take: ['become-home'] });
    // It came in time for the file, or else it found a copy, which asks for it to be sent.
    const { pending } = await home.engine.getExchangeStatus(id);
    expect([await openSteps(north, id), pending.map(({ delivery }) => delivery)]).to.be.deep.oneOf([
      [['b', 'c'], []],
      [['a', 'b', 'c'], ['to-send']],
    ]);
  });
});

describe('the attachments in a file', () => {
  const home = useEngine({ frozenAt: MONDAY });
  const north = useOtherDevice({ frozenAt: MONDAY });
  const south = useOtherDevice({ frozenAt: MONDAY });
  const outputs = [{ name: 'photo', type: 'object', widget: 'file' }];
  const countIn = async (file) => (await contentsOf(file)).attachments.length;

  async function answerWithPhoto(device, id, nodeId) {
    const photo = {
      ...(await attach(device, await formOf(device, id, nodeId), `photo ${nodeId}`)),
      name: `${nodeId}.png`,
    };
    await device.answer(id, nodeId, { photo });
    return photo;
  }

  /** Home has taken one photo, and north another. */
  async function withTwoPhotos() {
    const id = await home.start(chain(task('before', { outputs }), task('after', { outputs }), task('sign')));
    const before = await answerWithPhoto(home, id, 'before');
    await receive(north, await exported(home, id));
    return { id, before, after: await answerWithPhoto(north, id, 'after') };
  }

  it('are only those that home lacks, however often a copy sends them', async () => {
    const { id, after } = await withTwoPhotos();
    const [lost, file] = [await exported(north, id), await exported(north, id)];
    expect([await countIn(lost), await countIn(file)]).to.eql([1, 1]);
    await receive(home, file);
    expect(await attachedText(home, after)).to.equal(await attachedText(north, after));
    expect((await home.engine.getExchangeStatus(id)).missing).to.eql([]);
  });

  it('are all there in a file for anyone, and none that a named receiver said it has', async () => {
    const { id } = await withTwoPhotos();
    expect(await countIn(await exported(north, id, { to: 'anyone' }))).to.equal(2);
    await receive(home, await exported(north, id, { by: { name: 'North' } }));
    const [to] = await home.engine.listReceivers(id);
    expect(to.name).to.equal('North');
    const files = [
      await exported(home, id, { to }),
      await exported(home, id),
      await exported(home, id, { move: true }),
    ];
    expect(await Promise.all(files.map(countIn))).to.eql([0, 2, 2]);
  });

  it('reach a new home that took over from a file without them', async () => {
    const { id, before } = await withTwoPhotos();
    await south.engine.importFiles([await exported(north, id)]);
    await south.engine.takeOver(id);
    expect((await south.engine.getExchangeStatus(id)).missing).to.eql(['before.png']);
    await receive(north, await exported(south, id));
    expect((await north.engine.getExchangeStatus(id)).missingAtHome).to.eql(['before.png']);
    await receive(south, await exported(north, id));
    expect(await attachedText(south, before)).to.equal(await attachedText(home, before));
  });
});
