import { expect } from 'chai';
import { signRecord } from '../../src/runtime/signing/records.js';
import { appendCommand } from '../../src/snapshot/log.js';
import { ActionKeys } from './action-keys.js';
import { shared } from './device.js';
import { forge, signedByStranger } from './forge.js';
import { DAY, HOUR } from './time.js';
import { call, chain, edge, sideBySide, task, vote } from './workflows.js';

const succeed = (device, output = {}) => device.runActions(() => ({ output }));
const offers = (item) => item.offers.map(({ choice }) => choice);

describe('moving home', () => {
  it('gives up home, can be exported again, and lets the importer choose to become home', async () => {
    const { chair, north, south } = await shared(vote());
    await chair.export({ move: true });
    expect(chair.record.custody).to.include({ role: 'copy', moving: true });
    const file = await chair.export({ move: true });
    await south.import(file);
    await north.import(file, 'take-over');
    expect(south.isHome).to.equal(false);
    expect(north.record.custody).to.include({ role: 'home', epoch: 2, moving: false, keeper: 'north' });
  });

  it('makes no device home by a file alone, not even the one that wrote it', async () => {
    const { chair, file } = await shared(vote());
    await chair.deleteInstance();
    await chair.import(file, 'revive');
    expect(chair.record.custody.role).to.equal('copy');
  });
});

describe('taking over', () => {
  it('applies the answers that the copy held', async () => {
    const { north } = await shared(vote());
    await north.answer('a', { yes: true });
    await north.takeOver();
    expect(north.record.custody).to.deep.include({ role: 'home', epoch: 2, pending: 0, unsent: [] });
    expect(north.openSteps).to.eql(['b', 'c']);
  });

  it('turns the old home into a copy whose later answers are pending and unsent', async () => {
    const { chair, north } = await shared(vote());
    await north.takeOver();
    const { id } = await chair.answer('a', { yes: true });
    expect((await chair.import(await north.export())).outcome).to.equal('taken-over');
    expect(chair.record.custody).to.deep.include({ role: 'copy', epoch: 2, unsent: [id] });
    await north.import(await chair.export());
    expect(north.visits('a')[0].by).to.equal('chair');
  });

  async function oldHomeWentOn() {
    const devices = await shared(sideBySide([call('post'), task('file')], [task('other')]));
    const { chair, north } = devices;
    await north.takeOver();
    await succeed(chair, { receipt: 7 });
    await chair.answer('file');
    await chair.command({ type: 'cancel-branch', visit: chair.token('other').id });
    return devices;
  }

  it('applies an old home’s action results and operator commands on consent', async () => {
    const { chair, north } = await oldHomeWentOn();
    expect(offers(await north.import(await chair.export(), 'accept-old-home'))).to.eql(['accept-old-home']);
    expect(north.record.state).to.deep.include({ status: 'completed', context: { receipt: 7 } });
  });

  it('sets them aside without it, and keeps the answer behind the action until that is done here', async () => {
    const { chair, north } = await oldHomeWentOn();
    await north.import(await chair.export());
    expect(north.setAsideCodes).to.eql(['NOT_ACCEPTED', 'NOT_ACCEPTED']);
    expect(north.openSteps).to.eql(['other', 'post']);
    await succeed(north);
    expect(north.openSteps).to.eql(['other']);
  });

  it('accepts one result for an action that both homes ran', async () => {
    const { chair, north } = await oldHomeWentOn();
    await succeed(north, { receipt: 8 });
    await north.import(await chair.export(), 'accept-old-home');
    expect(north.record.state.context.receipt).to.equal(8);
    expect(north.setAsideCodes).to.eql(['ANSWERED_ELSEWHERE']);
  });

  it('sends an action behind a timer or a join with the key that the old home sent it with', async () => {
    const workflow = vote();
    workflow.nodes.find(({ id }) => id === 'minutes').type = 'gateway';
    workflow.nodes.push(call('chase'), call('post'), { id: 'chased', name: 'chased', type: 'end' });
    workflow.edges.pop();
    workflow.edges.push(edge('minutes', 'post'), edge('post', 'end'));
    workflow.edges.push(edge('a', 'chase', { timer: { after: 'P1D' } }), edge('chase', 'chased'));
    const { world, chair, north } = await shared(workflow);
    await north.takeOver();
    const keys = new ActionKeys();
    const sent = [];
    for (const [home, voters] of [
      [chair, 'ab'],
      [north, 'cb'],
    ]) {
      const send = () => {
        keys.check(home);
        return home.runActions(({ key }) => (sent.push(key), {}));
      };
      world.now += DAY + HOUR;
      await home.sweep();
      await send();
      for (const voter of voters) await home.answer(voter, { yes: true });
      await send();
    }
    expect(keys.compared).to.include.keys('timer', 'join');
    expect(sent).to.have.length(4);
    expect(sent.slice(2)).to.eql(sent.slice(0, 2));
  });

  it('treats logs of one length with different commands as diverged, and leaves one home', async () => {
    const { north, south } = await shared(vote());
    await north.takeOver();
    await south.takeOver();
    await north.answer('a', { yes: true });
    await south.answer('b', { yes: false });
    const files = [await north.export(), await south.export()];
    expect(north.record.log).to.have.length(south.record.log.length);
    expect((await north.import(files[1])).outcome).to.equal('conflict');
    expect((await south.import(files[0])).outcome).to.equal('conflict');
    const homes = [north, south].filter(({ isHome }) => isHome);
    expect(homes).to.have.length(1);
    expect(homes[0].openSteps).to.eql(['c']);
  });

  it('leaves the same rival in the lead however far each goes on', async () => {
    const steps = Array.from({ length: 12 }, (_, at) => task(`step${at}`));
    const { north, south, west } = await shared(chain(...steps));
    await north.takeOver();
    await south.takeOver();
    const keepers = new Set();
    for (const { id } of steps) {
      await north.answer(id);
      await south.answer(id);
      await west.import([await north.export(), await south.export()]);
      keepers.add(west.record.custody.keeper);
    }
    expect(keepers.size).to.equal(1);
  });

  it('can be refused by the home that it was taken from', async () => {
    const { chair, north } = await shared(vote());
    await north.takeOver();
    await north.answer('a', { yes: true });
    await north.command({ type: 'cancel' });
    await chair.import(await north.export(), 'stay-home');
    expect(chair.openSteps).to.eql(['b', 'c']);
    await north.import(await chair.export());
    expect([chair.isHome, north.isHome]).to.eql([true, false]);
  });
});

describe('a copy’s file that was tampered with', () => {
  /** Anyone can make a key, so these commands are rightly signed. */
  async function withCommands(device, commands) {
    const items = commands.map((command, at) => ({
      clock: 9,
      command: { id: `forged-${at}`, at: device.now, ...command },
    }));
    return forge(await device.export(), async (record) => ({ pending: await signedByStranger(record, items) }));
  }

  it('brings in no operator command and no action result, even with consent', async () => {
    const { chair, north } = await shared(sideBySide([call('post')], [task('other')]));
    const { state } = chair.record;
    const visit = north.token('post').id;
    const result = { status: 'completed' };
    const commands = [
      { type: 'cancel' },
      { type: 'result', visit, attempt: 1, result },
      { type: 'complete', visit, result },
      { type: 'answer', visit, output: {} },
    ];
    expect(offers(await chair.import(await withCommands(north, commands), 'accept-old-home'))).to.eql([]);
    expect(chair.record.state).to.eql(state);
    expect(chair.setAsideCodes).to.eql(['NOT_ACCEPTED', 'NOT_ACCEPTED', 'NOT_ACCEPTED', 'HOME_ONLY']);
  });

  it('brings in no answer that the form or the audience would refuse', async () => {
    const { chair, north } = await shared(
      chain(task('sign', { assignee: 'chair', outputs: [{ name: 'ok', type: 'boolean' }] })),
    );
    const answer = { type: 'answer', visit: north.token('sign').id };
    const commands = [
      { ...answer, by: { name: 'north' }, output: { ok: true } },
      { ...answer, by: { name: 'chair' }, output: { ok: 'certainly' } },
    ];
    await chair.import(await withCommands(north, commands));
    expect(chair.setAsideCodes).to.eql(['NOT_IN_AUDIENCE', 'INVALID_ANSWER']);
  });

  it('applies an answer once however often the file lists it', async () => {
    const { chair, north } = await shared(vote());
    await north.answer('a', { yes: true });
    await chair.import(await forge(await north.export(), ({ pending }) => ({ pending: [...pending, ...pending] })));
    expect([chair.openSteps, chair.setAside]).to.eql([['b', 'c'], []]);
  });

  it('is not followed for having a longer log in home’s own name, and home wins back the copies that did follow it', async () => {
    const { chair, north, south } = await shared(vote());
    // Only a device with home's key, such as a clone of it, can write this.
    const file = await forge(await north.export(), async (record) => {
      const { log, custody, state } = record;
      const command = { type: 'cancel', id: 'forged', at: 0, device: chair.id };
      const next = appendCommand({ ...custody, role: 'home' }, command);
      const cancelled = { ...state, status: 'cancelled', activeBranches: [], joins: [], passes: [] };
      return signRecord(await chair.signer(), {
        ...record,
        custody: next.custody,
        log: [...log, next.entry],
        state: cancelled,
      });
    });
    await south.import(file);
    expect((await chair.import(file, 'accept-old-home')).sentences).to.deep.include({ code: 'merge.usurped' });
    expect(chair.isHome).to.equal(true);
    expect(chair.openSteps).to.eql(['a', 'b', 'c']);
    await south.import(await chair.export());
    expect(south.openSteps).to.eql(['a', 'b', 'c']);
  });
});
