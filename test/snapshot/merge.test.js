import { expect } from 'chai';
import { hashEntry } from '../../src/snapshot/log.js';
import { Device, shared } from './device.js';
import { DAY, HOUR, MONDAY } from './time.js';
import { call, chain, edge, sideBySide, task, vote, wait } from './workflows.js';

const ORDERS = ['012', '021', '102', '120', '201', '210'].map((order) => order.split('').map(Number));
const asking = (id, name, type = 'string') => task(id, { outputs: [{ name, type }] });

describe('a copy', () => {
  it('shows its answers laid over the confirmed state, marked as not confirmed', async () => {
    const { north } = await shared(chain(asking('first', 'note'), task('second')));
    await north.answer('first', { note: 'dry' });
    expect(north.openSteps).to.eql(['second']);
    expect(north.view.state.context).to.eql({ note: 'dry' });
    expect(north.view.unconfirmed.has(north.token('second').seq)).to.equal(true);
    expect(north.record.state.context).to.eql({});
  });

  it('counts an answer as unsent until it is exported, and as pending until home confirms it', async () => {
    const { chair, north } = await shared(vote());
    const { id } = await north.answer('a', { yes: true });
    expect(north.record.custody).to.deep.include({ pending: 1, unsent: [id] });
    await chair.import(await north.export());
    expect(north.record.custody).to.deep.include({ pending: 1, unsent: [] });
    await north.import(await chair.export());
    expect(north.record.custody.pending).to.equal(0);
    expect(north.view.unconfirmed.size).to.equal(0);
  });

  it('refuses what the form would refuse', async () => {
    const { north } = await shared(vote());
    expect((await north.answer('a', {})).refusal.code).to.equal('INVALID_ANSWER');
    expect(north.record.pending).to.eql([]);
  });

  it('stops at a step that is only for confirmed work', async () => {
    const { chair, north } = await shared(chain(task('first'), task('second', { confirmedOnly: true })));
    await north.answer('first');
    expect(north.token('second').awaits).to.equal('confirmation');
    await chair.import(await north.export());
    await north.import(await chair.export());
    expect(await north.answer('second')).to.have.property('id');
  });

  it('relays another copy’s answers', async () => {
    const { chair, north, south } = await shared(vote());
    await north.answer('a', { yes: true });
    await south.import(await north.export());
    await south.answer('b', { yes: true });
    expect(south.openSteps).to.eql(['minutes']);
    await chair.import(await south.export());
    expect(chair.record.state.context).to.deep.include({ result: 'reached', votes: [true, true] });
  });

  it('ends on the newest of three snapshots in any order, each imported twice', async () => {
    const { world, chair, file } = await shared(chain(task('first'), task('second'), task('third')));
    const files = [file];
    for (const step of ['first', 'second']) {
      world.now += HOUR;
      await chair.answer(step);
      files.push(await chair.export());
    }
    for (const order of ORDERS) {
      const reader = new Device('reader', world);
      for (const at of [...order, ...order]) await reader.import(files[at]);
      expect(reader.openSteps).to.eql(['third']);
      expect(reader.record.custody).to.include({ head: chair.record.custody.head, news: world.now });
    }
  });
});

describe('home', () => {
  for (const order of ORDERS) {
    it(`fires a quorum once when the votes come back in the order ${order.join(', ')}`, async () => {
      const { chair, north, south, west } = await shared(vote());
      const voters = [north, south, west];
      for (const [at, voter] of voters.entries()) await voter.answer('abc'[at], { yes: true });
      for (const at of order) await chair.import(await voters[at].export());
      expect(chair.visits('minutes')).to.have.length(1);
      expect(chair.setAsideCodes).to.eql(['WITHDRAWN']);
      expect(chair.setAside[0].command).to.deep.include({ by: { name: voters[order[2]].name }, output: { yes: true } });
    });
  }

  it('logs an answer exactly as its author gave it, with its own time and verdict beside it under the hash', async () => {
    const { world, chair, north, south } = await shared(chain(task('only')));
    await north.answer('only');
    await south.answer('only');
    const given = [north, south].map(({ record }) => record.pending[0].command);
    world.now += DAY;
    await chair.import([await north.export(), await south.export()]);
    const { log } = chair.record;
    const [applied, setAside] = log.slice(-2);
    expect([applied.command, setAside.command]).to.eql(given);
    expect(applied.receipt).to.eql({ at: MONDAY + DAY });
    expect(setAside.receipt).to.nested.include({ at: MONDAY + DAY, 'setAside.code': 'ANSWERED_ELSEWHERE' });
    for (const receipt of [undefined, applied.receipt, { ...setAside.receipt, at: MONDAY }]) {
      expect(hashEntry(applied.hash, { ...setAside, receipt })).not.to.equal(setAside.hash);
    }
  });

  it('changes nothing when a file is imported again, or an old one comes late', async () => {
    const { chair, north, file } = await shared(vote());
    await north.answer('a', { yes: true });
    const returned = await north.export();
    await chair.import(returned);
    const { record } = chair;
    expect(await chair.import([returned, file])).to.include({ outcome: 'nothing-new', changes: false });
    expect(chair.record).to.eql(record);
  });

  it('orders files that are imported together by counter and device, whatever their clocks say', async () => {
    const { chair, north, south } = await shared(chain(asking('only', 'from')));
    south.skew = -30 * DAY;
    await north.answer('only', { from: 'north' });
    await south.answer('only', { from: 'south' });
    await chair.import([await south.export(), await north.export()]);
    expect(chair.record.state.context.from).to.equal('north');
    expect(chair.setAside[0].setAside).to.eql({
      code: 'ANSWERED_ELSEWHERE',
      message: { code: 'setAside.answered', params: { by: 'north' } },
    });
  });

  it('sets aside an answer that follows from one that was set aside, and tells its author', async () => {
    const { chair, north } = await shared(chain(task('first'), task('second')));
    const ids = [(await north.answer('first')).id, (await north.answer('second')).id];
    await chair.answer('first');
    await chair.import(await north.export());
    expect(chair.setAsideCodes).to.eql(['ANSWERED_ELSEWHERE', 'EARLIER_SET_ASIDE']);
    expect(chair.openSteps).to.eql(['second']);
    await north.import(await chair.export());
    expect(chair.record.custody.notices).to.eql(ids);
    expect(north.record.custody.notices).to.eql(ids);
  });

  it('sets aside an answer to a task that reads differently at home', async () => {
    const approve = task('approve', { inputs: { Price: 'context.price' } });
    const { chair, north } = await shared(
      sideBySide([asking('quote', 'price', 'number')], [task('check'), approve]),
      undefined,
      {
        price: 10,
      },
    );
    await north.answer('check');
    await north.answer('approve');
    await chair.answer('quote', { price: 900 });
    await chair.import(await north.export());
    expect(chair.setAsideCodes).to.eql(['TASK_CHANGED']);
    expect(chair.openSteps).to.eql(['approve']);
  });

  it('sets aside an answer to a task that never opens at home', async () => {
    const workflow = sideBySide([asking('quote', 'price', 'number'), task('order')], [task('check'), task('cheap')]);
    Object.assign(
      workflow.edges.find(({ id }) => id === 'check-cheap'),
      { condition: 'context.price < 100' },
    );
    workflow.edges.push(edge('check', 'end', { isDefault: true }));
    const { chair, north } = await shared(workflow, undefined, { price: 10 });
    await north.answer('check');
    await north.answer('cheap');
    await chair.answer('quote', { price: 900 });
    await chair.import(await north.export());
    expect(chair.setAsideCodes).to.eql(['NOT_REACHED']);
    expect(chair.setAside[0].way.title).to.equal('cheap');
  });

  it('keeps an answer pending behind a wait that is not over by its own clock', async () => {
    const { world, chair, north } = await shared(chain(wait('cure', 'P2D'), task('inspect')));
    north.skew = 3 * DAY;
    await north.answer('inspect');
    await chair.import(await north.export());
    expect(chair.openSteps).to.eql(['cure']);
    expect(chair.record.pending).to.have.length(1);
    world.now += 2 * DAY;
    await chair.sweep();
    expect(chair.record.state.status).to.equal('completed');
  });

  it('applies an answer that it held, even if it was closed until past that task’s deadline', async () => {
    const { world, chair, north } = await shared(
      chain(task('pour'), wait('cure', 'P2D'), task('inspect', { timeout: 'P1D' })),
    );
    await north.answer('pour');
    world.now += 2 * DAY;
    await north.answer('inspect');
    await chair.import(await north.export());
    world.now += 30 * DAY;
    await chair.sweep();
    expect(chair.record.state.endNodeId).to.equal('end');
  });

  it('runs an action itself, once, when the answer before it comes home', async () => {
    const { chair, north } = await shared(chain(task('first'), call('post')));
    await north.answer('first');
    await chair.import(await north.export());
    expect(chair.token('post')).to.include({ awaits: 'effect', id: north.token('post').id });
  });
});

describe('deadlines', () => {
  /** The first vote, on Monday, starts a count that ends on Friday. */
  async function ballot(defaults) {
    const devices = await shared(vote({ count: 3, timeout: { after: 'P4D' }, defaults }));
    const { world, chair, north, south } = devices;
    await chair.answer('a', { yes: true });
    const file = await chair.export();
    await north.import(file);
    await south.import(file);
    world.now += 3 * DAY;
    await north.answer('b', { yes: true });
    return devices;
  }

  it('counts Thursday’s votes when home opens on Monday, after a deadline on Friday', async () => {
    const { world, chair, north, south } = await ballot();
    await south.answer('c', { yes: true });
    const thursday = new Date(world.now).toISOString();
    world.now += 4 * DAY;
    await chair.sweep();
    expect(chair.openSteps).to.eql(['b', 'c']);
    await chair.import([await north.export(), await south.export()]);
    expect(chair.record.state.context.result).to.equal('reached');
    expect(chair.visits('b')[0].answeredOn).to.equal(thursday);
  });

  it('takes no new answer past a held deadline, at home or on a copy, until it is closed', async () => {
    const { world, chair, north, south } = await ballot();
    world.now += 4 * DAY;
    expect((await south.answer('c', { yes: true })).refusal.code).to.equal('DEADLINE_PASSED');
    expect((await chair.answer('c', { yes: true })).refusal.code).to.equal('DEADLINE_PASSED');
    await chair.import(await north.export());
    await chair.command({ type: 'expire', subject: chair.record.state.joins[0].id });
    expect(chair.record.state.context).to.deep.include({ result: 'not_reached', votes: [true, true] });
  });

  it('does not wait for the post when deadlines are strict', async () => {
    const { world, chair, north } = await ballot({ strictDeadlines: true });
    world.now += 4 * DAY;
    await chair.import(await north.export());
    expect(chair.record.state.context.votes).to.eql([true]);
    expect(chair.setAside).to.have.length(1);
  });

  it('holds the deadline of a task that a copy reached by its own answer', async () => {
    const { world, chair, north } = await shared(chain(task('first'), task('second', { timeout: 'P2D' })));
    await north.answer('first');
    await chair.import(await north.export());
    world.now += DAY;
    await north.answer('second');
    world.now += 5 * DAY;
    await chair.import(await north.export());
    expect(chair.record.state.endNodeId).to.equal('end');
  });

  it('holds the deadline of a task that a copy reached through a wait', async () => {
    const { world, chair, north } = await shared(chain(wait('cure', 'P1D'), task('inspect', { timeout: 'P2D' })));
    world.now += 2 * DAY;
    await north.answer('inspect');
    world.now += 5 * DAY;
    await chair.import(await north.export());
    expect(chair.record.state.endNodeId).to.equal('end');
  });

  /** Steps side by side, and behind their join a signature that is due in two days. */
  function signedOff(...steps) {
    const workflow = chain(task('sign', { timeout: 'P2D' }, { join: { kind: 'matching' } }));
    const [start, ...rest] = workflow.nodes;
    const branches = steps.flatMap(({ id }) => [edge('start', id), edge(id, 'sign')]);
    return {
      ...workflow,
      nodes: [{ ...start, split: 'all' }, ...steps, ...rest],
      edges: [...branches, ...workflow.edges.slice(1)],
    };
  }

  it('holds the deadline of a task that a copy reached through a join', async () => {
    const { world, chair, north } = await shared(signedOff(task('a'), task('b')));
    await north.answer('a');
    await north.answer('b');
    await chair.import(await north.export());
    world.now += DAY;
    await north.answer('sign');
    world.now += 5 * DAY;
    await chair.sweep();
    await chair.import(await north.export());
    expect(chair.record.state.endNodeId).to.equal('end');
  });

  it('holds the deadline of a task that a copy reached through a wait and then a join', async () => {
    const { world, chair, north } = await shared(signedOff(task('a'), wait('cure', 'P1D')));
    await north.answer('a');
    await chair.import(await north.export());
    world.now += 2 * DAY;
    await north.answer('sign');
    world.now += 5 * DAY;
    await chair.sweep();
    await chair.import(await north.export());
    expect(chair.record.state.endNodeId).to.equal('end');
  });

  /** A backup marks nothing as out. */
  async function restored(workflow) {
    const world = { now: MONDAY };
    const [lost, spare, north] = ['lost', 'spare', 'north'].map((name) => new Device(name, world));
    await lost.start(workflow);
    await spare.import(await lost.backUp());
    await north.import(await lost.export());
    return { world, lost, spare, north };
  }

  it('counts what was answered in time on a restored copy that takes over after the deadline', async () => {
    const { world, spare } = await restored(chain(wait('cure', 'P1D'), task('inspect', { timeout: 'P2D' })));
    world.now += 2 * DAY;
    await spare.answer('inspect');
    world.now += 5 * DAY;
    await spare.takeOver();
    expect(spare.record.state.endNodeId).to.equal('end');
  });

  it('holds a deadline that has passed by the take-over, for copies that went out after the backup', async () => {
    const { world, spare, north } = await restored(chain(wait('cure', 'P1D'), task('inspect', { timeout: 'P2D' })));
    world.now += 2 * DAY;
    await north.answer('inspect');
    world.now += 5 * DAY;
    await spare.takeOver();
    expect(spare.token('inspect').task.held).to.equal(MONDAY + 3 * DAY);
    await spare.import(await north.export());
    expect([spare.record.state.endNodeId, spare.setAsideCodes]).to.deep.equal(['end', []]);
  });

  for (const { what, config, way } of [
    { what: 'timeout', config: { timeout: 'P1D' }, way: { isTimeout: true } },
    { what: 'timer', config: {}, way: { timer: { after: 'P1D' } } },
  ]) {
    it(`holds one too on a task that another step’s ${what} opened`, async () => {
      const workflow = chain(task('chase', { timeout: 'P2D' }));
      workflow.nodes.push({ id: 'reply', type: 'receive-event', config: { eventType: 'reply', ...config } });
      workflow.edges.splice(0, 1, edge('start', 'reply'), edge('reply', 'end'), edge('reply', 'chase', way));
      const { world, lost, spare, north } = await restored(workflow);
      world.now += 2 * DAY;
      await north.import(await lost.export());
      await north.answer('chase');
      world.now += 5 * DAY;
      await spare.takeOver();
      await spare.import(await north.export());
      expect([spare.visits('chase')[0].by, spare.setAsideCodes]).to.deep.equal(['north', []]);
    });
  }

  it('makes one firing of the repeats that were missed by the take-over', async () => {
    const workflow = chain(task('inspect', { timeout: 'P3D' }));
    workflow.nodes.push(task('chase'));
    workflow.edges.push(edge('inspect', 'chase', { timer: { after: 'P1D', every: 'P1D' } }), edge('chase', 'end'));
    const { world, spare } = await restored(workflow);
    world.now += 7 * DAY;
    await spare.takeOver();
    expect(spare.record.state.activeBranches.map(({ nodeId }) => nodeId)).to.deep.equal(['inspect', 'chase']);
  });

  it('holds a deadline that is still ahead at the take-over, for copies that went out after the backup', async () => {
    const { world, spare, north } = await restored(chain(task('inspect', { timeout: 'P2D' })));
    await spare.takeOver();
    world.now += DAY;
    await north.answer('inspect');
    world.now += 5 * DAY;
    await spare.sweep();
    await spare.import(await north.export());
    expect([spare.record.state.endNodeId, spare.setAsideCodes]).to.deep.equal(['end', []]);
  });

  it('lets the deadline of a task that opens at the new home fire on time', async () => {
    const { world, spare } = await restored(chain(task('prepare'), task('inspect', { timeout: 'P2D' })));
    await spare.takeOver();
    await spare.answer('prepare');
    world.now += 3 * DAY;
    await spare.sweep();
    expect(spare.record.state.endNodeId).to.equal('late');
  });
});
