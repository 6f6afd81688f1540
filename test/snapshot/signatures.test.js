import { expect } from 'chai';
import { wordProblem } from '../../src/messages/word-problem.js';
import { signRecord } from '../../src/runtime/signing/records.js';
import { merge } from '../../src/snapshot/merge.js';
import { Device, shared } from './device.js';
import { forge, signedByStranger, stranger, withoutProof } from './forge.js';
import { read } from './snapshot-text.js';
import { vote } from './workflows.js';

const recordIn = (text) => read(text).parcels[0].record;
const doubts = (item) => (item.doubts ?? []).map(({ code }) => code);
const refusalOf = (device, text) => device.import(text).then(JSON.stringify, ({ message }) => message);

/** North has voted, and has a file for the chair. */
async function voted() {
  const devices = await shared(vote());
  await devices.north.answer('a', { yes: true });
  return { ...devices, reply: await devices.north.export() };
}

describe('a signed answer', () => {
  it('is numbered as it is stored, with no number spent on a refusal, and signed when it leaves', async () => {
    const { chair, north } = await shared(vote());
    await north.answer('a', { yes: true });
    expect(await north.answer('b', { yes: 'perhaps' })).to.have.property('refusal');
    await north.answer('b', { yes: false });
    expect(north.record.pending.map(({ proof }) => proof)).to.eql([{ seq: 1 }, { seq: 2 }]);
    await chair.import(await north.export());
    const [start, , first, second] = recordIn(await chair.export()).log.map(({ proof }) => proof);
    expect([start.seq, first.seq, second.seq]).to.eql([1, 1, 2]);
    expect(first.key).to.equal(second.key).and.not.equal(start.key);
  });

  const CHANGES = {
    answer: (item) => ({ ...item, command: { ...item.command, output: { yes: false } } }),
    name: (item) => ({ ...item, command: { ...item.command, by: { name: 'south' } } }),
    id: (item) => ({ ...item, command: { ...item.command, id: 'other' } }),
    time: (item) => ({ ...item, command: { ...item.command, answeredAt: 1 } }),
    visit: (item) => ({ ...item, command: { ...item.command, visit: 'other' } }),
    fingerprint: (item) => ({ ...item, command: { ...item.command, seen: undefined } }),
    way: (item) => ({ ...item, way: { ...item.way, after: ['other'] } }),
    'claim to have had no way': (item) => ({ ...item, proof: { ...item.proof, traced: true } }),
    number: (item) => ({ ...item, proof: { ...item.proof, seq: 2 } }),
    team: (item) => ({ ...item, proof: { ...item.proof, team: 'other' } }),
    key: (item) => ({ ...item, proof: { ...item.proof, key: stranger.pair.publicKey } }),
  };

  it('is refused after a change to any part of it, even by a home that has it already', async () => {
    const { chair, reply } = await voted();
    await chair.import(reply);
    for (const [part, change] of Object.entries(CHANGES)) {
      const file = await forge(reply, ({ pending }) => ({ pending: pending.map(change) }));
      expect(await refusalOf(chair, file), part).to.contain('signature.command');
    }
  });

  it('cannot pass for one that this device has still to sign', async () => {
    const { chair, reply } = await voted();
    const file = await forge(reply, ({ pending: [item] }) => ({ pending: [{ ...item, proof: { seq: 9 } }] }));
    expect(await refusalOf(chair, file)).to.contain('file.missingMember');
  });

  it('is not silently dropped for another that has its id', async () => {
    const { chair, reply } = await voted();
    const squatting = async (record) => ({
      pending: await signedByStranger(record, record.pending.map(CHANGES.answer)),
    });
    await chair.import(await forge(reply, squatting));
    expect((await chair.import(reply)).doubts.map(wordProblem).join()).to.contain('id of a different answer');
  });

  it('keeps its signature when its home gives way, and at the new home', async () => {
    const { chair, north, south } = await shared(vote());
    await chair.answer('a', { yes: true });
    await north.takeOver();
    await north.import(await chair.export());
    await south.import(await north.export());
    const { log } = south.record;
    expect(log.find(({ command }) => command.type === 'answer').proof).to.include({ key: log[0].proof.key, seq: 2 });
    await chair.import(await south.export());
    expect((await south.import(await chair.export())).outcome).to.equal('nothing-new');
  });
});

describe('home’s signature', () => {
  const CHANGES = {
    state: ({ state }) => ({ state: { ...state, context: { result: 'reached' } } }),
    history: ({ history }) => ({ history: history.with(0, { ...history[0], by: 'south' }) }),
    'last entry': ({ log }) => ({ log: log.slice(0, -1) }),
    'one proof': ({ log }) => ({ log: log.with(-1, withoutProof(log.at(-1))) }),
    itself: ({ custody }) => ({ custody: { ...custody, headProof: undefined } }),
    key: (record) => signRecord(stranger, { ...record, custody: { ...record.custody, role: 'home' } }),
  };

  it('covers the log, the state, the history and who signed what, also in a file that a copy passes on', async () => {
    const { world, reply } = await voted();
    const newcomer = new Device('east', world);
    for (const [part, change] of Object.entries(CHANGES)) {
      expect(await refusalOf(newcomer, await forge(reply, change)), part).to.contain('signature.head');
    }
    expect((await newcomer.import(reply)).outcome).to.equal('new');
  });

  const stripped = ({ log, custody }) => ({
    log: log.map(withoutProof),
    custody: { ...custody, headProof: undefined },
  });
  const signedAnew = ({ log, custody, ...record }) =>
    signRecord(stranger, {
      ...record,
      custody: { ...custody, role: 'home' },
      log: log.map((entry) => ({ ...entry, proof: {} })),
    });

  it('cannot be removed or replaced throughout, for a device that knows the instance', async () => {
    const { chair, south, reply } = await voted();
    await chair.import(reply);
    const news = await chair.export();
    for (const change of [stripped, signedAnew]) {
      const item = await south.import(await forge(news, change));
      expect([item.outcome, item.changes, doubts(item)]).to.eql(['refused', false, ['signer.forged']]);
    }
    expect((await south.import(news)).outcome).to.equal('updated');
  });

  it('comes back with the next file, to a copy that first got the instance without it', async () => {
    const { world, file, chair, south, reply } = await voted();
    const east = new Device('east', world);
    await east.import(await forge(file, stripped));
    await chair.import(reply);
    await east.import(await chair.export());
    expect((await south.import(await east.export())).outcome).to.equal('updated');
  });
});

describe('an unsigned answer', () => {
  it('waits for consent once the instance has signed entries, and stays marked', async () => {
    const { chair, reply } = await voted();
    const file = await forge(reply, ({ pending }) => ({ pending: pending.map(withoutProof) }));
    const item = await chair.import(file);
    expect([item.outcome, doubts(item), item.offers[0].choice]).to.eql([
      'refused',
      ['signer.leftOut'],
      'accept-doubted',
    ]);
    expect(chair.openSteps).to.eql(['a', 'b', 'c']);
    expect((await chair.import(file, 'accept-doubted')).work[0]).to.include({ standing: 'applied', unsigned: true });
  });

  it('does not take the place of the signed one that comes with it', async () => {
    const { chair, reply } = await voted();
    const turned = (item) => withoutProof({ ...item, command: { ...item.command, output: { yes: false } } });
    await chair.import([await forge(reply, ({ pending }) => ({ pending: pending.map(turned) })), reply]);
    expect(chair.visits('a')[0].output).to.eql({ yes: true });
  });
});

describe('names and keys', () => {
  it('raise no doubt while each person keeps to their device', async () => {
    const { chair, south, reply } = await voted();
    expect([doubts(await chair.import(reply)), doubts(await south.import(await chair.export()))]).to.eql([[], []]);
  });

  it('show a known name on a new key, and one key under two names', async () => {
    const { chair, south, reply } = await voted();
    await chair.import(reply);
    await south.answer('b', { yes: false });
    south.by = { name: 'North' };
    await south.answer('c', { yes: false });
    const item = await chair.import(await south.export());
    expect(doubts(item)).to.have.members(['signer.newKey', 'signer.manyNames']);
  });

  it('are remembered beyond the instance, and through a backup', async () => {
    const { world, chair, south, reply } = await voted();
    await chair.import(reply);
    await chair.deleteInstance();
    const restored = new Device('chair', world);
    await restored.import(await chair.backUp());
    south.by = { name: 'north' };
    await south.answer('b', { yes: false });
    expect(doubts(await restored.import(await south.export(), 'revive'))).to.eql(['signer.newKey']);
  });
});

describe('a policy for signers', () => {
  it('keeps a command out of the log, for good or until there is consent', async () => {
    const { chair, reply } = await voted();
    const device = { id: chair.id, now: chair.now, outward: new Set() };
    const taken = (admit, admitDoubted) => {
      const choices = { policy: () => ({ admit, why: 'Removed.' }), admitDoubted };
      const { record, refused } = merge(() => chair.graph, chair.record, [recordIn(reply)], device, choices);
      return [record !== chair.record, refused.length];
    };
    expect([taken('no', true), taken('with-consent', false), taken('with-consent', true)]).to.eql([
      [false, 1],
      [false, 1],
      [true, 0],
    ]);
  });
});
