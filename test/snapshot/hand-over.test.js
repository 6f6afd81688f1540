import { expect } from 'chai';
import { hashEntry } from '../../src/snapshot/log.js';
import { writeSnapshot } from './snapshot-text.js';
import { shared } from './device.js';
import { call, chain, sideBySide, task, vote } from './workflows.js';

const codes = (device) => device.setAside.map(({ setAside }) => setAside.code);
const succeed = (device, nodeId, output = {}) =>
  device.command({
    type: 'result',
    visit: device.token(nodeId).id,
    attempt: 1,
    result: { status: 'completed', output },
  });

describe('moving home', () => {
  it('gives up home, can be exported again, and lets the importer choose to become home', () => {
    const { chair, north, south } = shared(vote());
    chair.export({ move: true });
    expect(chair.record.custody).to.include({ role: 'copy', moving: true });
    const file = chair.export({ move: true });
    south.import(file);
    north.import(file, { takeOver: true });
    expect(south.isHome).to.equal(false);
    expect(north.record.custody).to.include({ role: 'home', epoch: 2, moving: false, keeper: 'north' });
  });

  it('makes no device home by a file alone, not even the one that wrote it', () => {
    const { chair, file } = shared(vote());
    chair.record = undefined;
    chair.import(file);
    expect(chair.isHome).to.equal(false);
  });
});

describe('taking over', () => {
  it('applies the answers that the copy held', () => {
    const { north } = shared(vote());
    north.answer('a', { yes: true });
    north.takeOver();
    expect(north.record.custody).to.deep.include({ role: 'home', epoch: 2, pending: 0, unsent: [] });
    expect(north.openSteps).to.eql(['b', 'c']);
  });

  it('turns the old home into a copy whose later answers are pending and unsent', () => {
    const { chair, north } = shared(vote());
    north.takeOver();
    const { id } = chair.answer('a', { yes: true });
    expect(chair.import(north.export()).challenged).to.equal(true);
    expect(chair.record.custody).to.deep.include({ role: 'copy', epoch: 2, unsent: [id] });
    north.import(chair.export());
    expect(north.visits('a')[0].by).to.equal('chair');
  });

  function oldHomeWentOn() {
    const devices = shared(sideBySide([call('post'), task('file')], [task('other')]));
    const { chair, north } = devices;
    north.takeOver();
    succeed(chair, 'post', { receipt: 7 });
    chair.answer('file');
    chair.command({ type: 'cancel-branch', visit: chair.token('other').id });
    return devices;
  }

  it('applies an old home’s action results and operator commands on consent', () => {
    const { chair, north } = oldHomeWentOn();
    expect(north.import(chair.export(), { consent: true }).asksConsent).to.equal(true);
    expect(north.record.state).to.deep.include({ status: 'completed', context: { receipt: 7 } });
  });

  it('sets them aside without it, and keeps the answer behind the action until that is done here', () => {
    const { chair, north } = oldHomeWentOn();
    north.import(chair.export());
    expect(codes(north)).to.eql(['NOT_ACCEPTED', 'NOT_ACCEPTED']);
    expect(north.openSteps).to.eql(['other', 'post']);
    succeed(north, 'post');
    expect(north.openSteps).to.eql(['other']);
  });

  it('accepts one result for an action that both homes ran', () => {
    const { chair, north } = oldHomeWentOn();
    succeed(north, 'post', { receipt: 8 });
    north.import(chair.export(), { consent: true });
    expect(north.record.state.context.receipt).to.equal(8);
    expect(codes(north)).to.eql(['ANSWERED_ELSEWHERE']);
  });

  it('treats logs of one length with different commands as diverged, and leaves one home (H2)', () => {
    const { north, south } = shared(vote());
    north.takeOver();
    south.takeOver();
    north.answer('a', { yes: true });
    south.answer('b', { yes: false });
    const files = [north.export(), south.export()];
    expect(north.record.log).to.have.length(south.record.log.length);
    expect(north.import(files[1]).overruled).to.have.length(1);
    expect(south.import(files[0]).overruled).to.have.length(1);
    const homes = [north, south].filter(({ isHome }) => isHome);
    expect(homes).to.have.length(1);
    expect(homes[0].openSteps).to.eql(['c']);
  });

  it('leaves the same rival in the lead however far each goes on', () => {
    const steps = Array.from({ length: 12 }, (_, at) => task(`step${at}`));
    const { north, south, west } = shared(chain(...steps));
    north.takeOver();
    south.takeOver();
    const keepers = steps.map(({ id }) => {
      north.answer(id);
      south.answer(id);
      return west.import([north.export(), south.export()]).record.custody.keeper;
    });
    expect(new Set(keepers).size).to.equal(1);
  });

  it('can be refused by the home that it was taken from', () => {
    const { chair, north } = shared(vote());
    north.takeOver();
    north.answer('a', { yes: true });
    north.command({ type: 'cancel' });
    chair.import(north.export(), { stayHome: true });
    expect(chair.openSteps).to.eql(['b', 'c']);
    north.import(chair.export());
    expect([chair.isHome, north.isHome]).to.eql([true, false]);
  });
});

describe('a copy’s file that was tampered with', () => {
  /** Anyone can compute a checksum, so each of these files has a right one. */
  const forge = ({ graph, record, device }, changes) =>
    writeSnapshot([{ graph, record: { ...record, ...changes }, drafts: [] }], [], device.now);
  const pending = (device, ...commands) => ({
    pending: commands.map((command, at) => ({
      clock: 9,
      command: { id: `forged-${at}`, at: device.device.now, ...command },
    })),
  });

  it('brings in no operator command and no action result, even with consent', () => {
    const { chair, north } = shared(sideBySide([call('post')], [task('other')]));
    const { state } = chair.record;
    const visit = north.token('post').id;
    const result = { status: 'completed' };
    const commands = [
      { type: 'cancel' },
      { type: 'result', visit, attempt: 1, result },
      { type: 'complete', visit, result },
      { type: 'answer', visit, output: {} },
    ];
    expect(chair.import(forge(north, pending(north, ...commands)), { consent: true }).asksConsent).to.equal(false);
    expect(chair.record.state).to.eql(state);
    expect(codes(chair)).to.eql(['NOT_ACCEPTED', 'NOT_ACCEPTED', 'NOT_ACCEPTED', 'HOME_ONLY']);
  });

  it('brings in no answer that the form or the audience would refuse', () => {
    const { chair, north } = shared(
      chain(task('sign', { assignee: 'chair', outputs: [{ name: 'ok', type: 'boolean' }] })),
    );
    const answer = { type: 'answer', visit: north.token('sign').id };
    const commands = [
      { ...answer, by: { name: 'north' }, output: { ok: true } },
      { ...answer, by: { name: 'chair' }, output: { ok: 'certainly' } },
    ];
    chair.import(forge(north, pending(north, ...commands)));
    expect(codes(chair)).to.eql(['NOT_IN_AUDIENCE', 'INVALID_ANSWER']);
  });

  it('applies an answer once however often the file lists it', () => {
    const { chair, north } = shared(vote());
    north.answer('a', { yes: true });
    chair.import(forge(north, { pending: [...north.record.pending, ...north.record.pending] }));
    expect([chair.openSteps, chair.setAside]).to.eql([['b', 'c'], []]);
  });

  it('does not change home’s state by carrying another', () => {
    const { chair, north } = shared(vote());
    const { record } = chair;
    expect(chair.import(forge(north, { state: { ...record.state, context: { result: 'reached' } } })).record).to.equal(
      record,
    );
  });

  it('is not followed for having a longer log, and home wins back the copies that did follow it', () => {
    const { chair, north, south } = shared(vote());
    const { log, custody, state } = north.record;
    const entry = { n: log.length, clock: 9, command: { type: 'cancel', id: 'forged', at: 0, device: 'chair' } };
    const file = forge(north, {
      log: [...log, { ...entry, hash: hashEntry(custody.head, entry) }],
      state: { ...state, status: 'cancelled', activeBranches: [], joins: [], passes: [] },
    });
    south.import(file);
    expect(chair.import(file, { consent: true }).usurped).to.equal(true);
    expect(chair.isHome).to.equal(true);
    expect(chair.openSteps).to.eql(['a', 'b', 'c']);
    south.import(chair.export());
    expect(south.openSteps).to.eql(['a', 'b', 'c']);
  });
});
