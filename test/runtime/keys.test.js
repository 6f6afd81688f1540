import { expect } from 'chai';
import { createPair } from '../../src/crypto/keys.js';
import { createCore } from '../../src/runtime/core.js';
import { memoryStore } from '../../src/runtime/index.js';
import { deviceKeys } from '../../src/runtime/signing/device-keys.js';
import { indexedDbStore } from '../../worker/indexeddb.js';
import { contentsOf } from '../worker/exchange/files.js';
import { sequence, task } from '../worker/workflows.js';

describe('a device’s keys and numbers', () => {
  let name;
  let cores;
  const open = (store = indexedDbStore(name)) => cores[cores.push(createCore({ store })) - 1];
  const keyOf = async ({ database }) => (await deviceKeys(database)).signing.publicKey;
  const storedKeys = ({ database }) => database.read(({ tables }) => tables.device.get('keys'));

  beforeEach(() => {
    name = `test-${crypto.randomUUID()}`;
    cores = [];
  });

  afterEach(async () => {
    await Promise.all(cores.map((core) => core.close()));
    indexedDB.deleteDatabase(name);
  });

  it('are one key and one sequence for tabs that begin at once and repeat each other’s commands', async () => {
    const tabs = [open(), open(), open()];
    const { hash } = await tabs[0].api.publishWorkflow(sequence('flow', [task('a'), task('b')]));
    const inEveryTab = (call) => Promise.all(tabs.map(({ api }) => call(api)));
    await Promise.all(
      ['x', 'y', 'z'].map(async (id) => {
        await inEveryTab((api) => api.start({ id, workflowHash: hash, inputs: {} }));
        const [{ visit }] = (await tabs[0].api.getInstance(id)).tasks;
        await inEveryTab((api) => api.answer({ id: `${id}-a`, instanceId: id, visit, output: {} }));
      }),
    );
    const { instances } = await contentsOf((await open().api.exportBackup()).blob);
    const proofs = instances.flatMap(({ log }) => log.map(({ proof }) => proof));
    expect(proofs.map(({ seq }) => seq)).to.have.members([1, 2, 3, 4, 5, 6]);
    expect(new Set([...proofs.map(({ key }) => key), ...(await Promise.all(tabs.map(keyOf)))]).size).to.equal(1);
    const { signing, sealing } = await storedKeys(tabs[0]);
    expect([signing.privateKey.extractable, sealing.privateKey.extractable]).to.eql([false, false]);
  });

  it('are made anew if they can no longer be read, so that a backup can still be written', async () => {
    const core = open();
    const lost = await keyOf(core);
    const unreadable = { publicKey: lost, privateKey: null };
    await core.database.write(({ tables }) => tables.device.put({ signing: unreadable, sealing: unreadable }, 'keys'));
    expect(await (await core.api.exportBackup()).blob.text())
      .to.contain(await keyOf(core))
      .and.not.contain(lost);
  });

  it('are text in a store that cannot hold a key, and stay out of one that has its own', async () => {
    const plain = { ...memoryStore(), holdsCryptoKeys: false };
    expect(await keyOf(open(plain))).to.equal(await keyOf(open(plain)));
    expect((await storedKeys(open(plain))).signing.secret).to.be.a('string');

    const keys = { signing: await createPair('signing'), sealing: await createPair('sealing') };
    const own = open({ ...memoryStore(), keys: async () => keys });
    expect([await keyOf(own), await storedKeys(own)]).to.eql([keys.signing.publicKey, undefined]);
  });
});
