import { expect } from 'chai';
import { writeSnapshot } from './snapshot-text.js';
import { DAY, Device, HOUR, MONDAY, shared } from './device.js';
import { call, chain, edge, sideBySide, task, vote, wait } from './workflows.js';

const ORDERS = ['012', '021', '102', '120', '201', '210'].map((order) => order.split('').map(Number));
const asking = (id, name, type = 'string') => task(id, { outputs: [{ name, type }] });
const codes = (device) => device.setAside.map(({ setAside }) => setAside.code);

describe('a copy', () => {
  it('shows its answers laid over the confirmed state, marked as not confirmed', () => {
    const { north } = shared(chain(asking('first', 'note'), task('second')));
    north.answer('first', { note: 'dry' });
    expect(north.openSteps).to.eql(['second']);
    expect(north.view.state.context).to.eql({ note: 'dry' });
    expect(north.view.unconfirmed.has(north.token('second').seq)).to.equal(true);
    expect(north.record.state.context).to.eql({});
  });

  it('counts an answer as unsent until it is exported, and as pending until home confirms it', () => {
    const { chair, north } = shared(vote());
    const { id } = north.answer('a', { yes: true });
    expect(north.record.custody).to.deep.include({ pending: 1, unsent: [id] });
    chair.import(north.export());
    expect(north.record.custody).to.deep.include({ pending: 1, unsent: [] });
    north.import(chair.export());
    expect(north.record.custody.pending).to.equal(0);
    expect(north.view.unconfirmed.size).to.equal(0);
  });

  it('refuses what the form would refuse', () => {
    const { north } = shared(vote());
    expect(north.answer('a', {}).refusal.code).to.equal('INVALID_ANSWER');
    expect(north.record.pending).to.eql([]);
  });

  it('stops at a step that is only for confirmed work', () => {
    const { chair, north } = shared(chain(task('first'), task('second', { confirmedOnly: true })));
    north.answer('first');
    expect(north.token('second').awaits).to.equal('confirmation');
    chair.import(north.export());
    north.import(chair.export());
    expect(north.answer('second')).to.have.property('id');
  });

  it('relays another copy’s answers', () => {
    const { chair, north, south } = shared(vote());
    north.answer('a', { yes: true });
    south.import(north.export());
    south.answer('b', { yes: true });
    expect(south.openSteps).to.eql(['minutes']);
    chair.import(south.export());
    expect(chair.record.state.context).to.deep.include({ result: 'reached', votes: [true, true] });
  });

  it('ends on the newest of three snapshots in any order, each imported twice (H2)', () => {
    const { world, chair, file } = shared(chain(task('first'), task('second'), task('third')));
    const files = [file];
    for (const step of ['first', 'second']) {
      world.now += HOUR;
      chair.answer(step);
      files.push(chair.export());
    }
    for (const order of ORDERS) {
      const reader = new Device('reader', world);
      for (const at of [...order, ...order]) reader.import(files[at]);
      expect(reader.openSteps).to.eql(['third']);
      expect(reader.record.custody).to.include({ head: chair.record.custody.head, news: world.now });
    }
  });
});

describe('home', () => {
  for (const order of ORDERS) {
    it(`fires a quorum once when the votes come back in the order ${order.join(', ')}`, () => {
      const { chair, north, south, west } = shared(vote());
      const voters = [north, south, west];
      for (const [at, voter] of voters.entries()) voter.answer('abc'[at], { yes: true });
      for (const at of order) chair.import(voters[at].export());
      expect(chair.visits('minutes')).to.have.length(1);
      expect(codes(chair)).to.eql(['WITHDRAWN']);
      expect(chair.setAside[0].command).to.deep.include({ by: { name: voters[order[2]].name }, output: { yes: true } });
    });
  }

  it('changes nothing when a file is imported again, or an old one comes late', () => {
    const { chair, north, file } = shared(vote());
    north.answer('a', { yes: true });
    const returned = north.export();
    const { record } = chair.import(returned);
    expect(chair.import([returned, file]).record).to.equal(record);
  });

  it('orders files that are imported together by counter and device, whatever their clocks say', () => {
    const { chair, north, south } = shared(chain(asking('only', 'from')));
    south.skew = -30 * DAY;
    north.answer('only', { from: 'north' });
    south.answer('only', { from: 'south' });
    chair.import([south.export(), north.export()]);
    expect(chair.record.state.context.from).to.equal('north');
    expect(chair.setAside[0].setAside).to.eql({
      code: 'ANSWERED_ELSEWHERE',
      message: { code: 'setAside.answered', params: { by: 'north' } },
    });
  });

  it('sets aside an answer that follows from one that was set aside, and tells its author', () => {
    const { chair, north } = shared(chain(task('first'), task('second')));
    const ids = [north.answer('first').id, north.answer('second').id];
    chair.answer('first');
    chair.import(north.export());
    expect(codes(chair)).to.eql(['ANSWERED_ELSEWHERE', 'EARLIER_SET_ASIDE']);
    expect(chair.openSteps).to.eql(['second']);
    north.import(chair.export());
    expect(chair.record.custody.notices).to.eql(ids);
    expect(north.record.custody.notices).to.eql(ids);
  });

  it('sets aside an answer to a task that reads differently at home', () => {
    const approve = task('approve', { inputs: { Price: 'context.price' } });
    const { chair, north } = shared(
      sideBySide([asking('quote', 'price', 'number')], [task('check'), approve]),
      undefined,
      {
        price: 10,
      },
    );
    north.answer('check');
    north.answer('approve');
    chair.answer('quote', { price: 900 });
    chair.import(north.export());
    expect(codes(chair)).to.eql(['TASK_CHANGED']);
    expect(chair.openSteps).to.eql(['approve']);
  });

  it('sets aside an answer to a task that never opens at home', () => {
    const workflow = sideBySide([asking('quote', 'price', 'number'), task('order')], [task('check'), task('cheap')]);
    Object.assign(
      workflow.edges.find(({ id }) => id === 'check-cheap'),
      { condition: 'context.price < 100' },
    );
    workflow.edges.push(edge('check', 'end', { isDefault: true }));
    const { chair, north } = shared(workflow, undefined, { price: 10 });
    north.answer('check');
    north.answer('cheap');
    chair.answer('quote', { price: 900 });
    chair.import(north.export());
    expect(codes(chair)).to.eql(['NOT_REACHED']);
    expect(chair.setAside[0].way.title).to.equal('cheap');
  });

  it('keeps an answer pending behind a wait that is not over by its own clock', () => {
    const { world, chair, north } = shared(chain(wait('cure', 'P2D'), task('inspect')));
    north.skew = 3 * DAY;
    north.answer('inspect');
    chair.import(north.export());
    expect(chair.openSteps).to.eql(['cure']);
    expect(chair.record.pending).to.have.length(1);
    world.now += 2 * DAY;
    chair.sweep();
    expect(chair.record.state.status).to.equal('completed');
  });

  it('applies an answer that it held, even if it was closed until past that task’s deadline', () => {
    const { world, chair, north } = shared(
      chain(task('pour'), wait('cure', 'P2D'), task('inspect', { timeout: 'P1D' })),
    );
    north.answer('pour');
    world.now += 2 * DAY;
    north.answer('inspect');
    chair.import(north.export());
    world.now += 30 * DAY;
    chair.sweep();
    expect(chair.record.state.endNodeId).to.equal('end');
  });

  it('runs an action itself, once, when the answer before it comes home', () => {
    const { chair, north } = shared(chain(task('first'), call('post')));
    north.answer('first');
    chair.import(north.export());
    expect(chair.token('post')).to.include({ awaits: 'effect', id: north.token('post').id });
  });
});

describe('deadlines', () => {
  /** The first vote, on Monday, starts a count that ends on Friday. */
  function ballot(defaults) {
    const devices = shared(vote({ count: 3, timeout: { after: 'P4D' }, defaults }));
    const { world, chair, north, south } = devices;
    chair.answer('a', { yes: true });
    const file = chair.export();
    north.import(file);
    south.import(file);
    world.now += 3 * DAY;
    north.answer('b', { yes: true });
    return devices;
  }

  it('counts Thursday’s votes when home opens on Monday, after a deadline on Friday', () => {
    const { world, chair, north, south } = ballot();
    south.answer('c', { yes: true });
    const thursday = new Date(world.now).toISOString();
    world.now += 4 * DAY;
    chair.sweep();
    expect(chair.openSteps).to.eql(['b', 'c']);
    chair.import([north.export(), south.export()]);
    expect(chair.record.state.context.result).to.equal('reached');
    expect(chair.visits('b')[0].answeredOn).to.equal(thursday);
  });

  it('takes no new answer past a held deadline, at home or on a copy, until it is closed', () => {
    const { world, chair, north, south } = ballot();
    world.now += 4 * DAY;
    expect(south.answer('c', { yes: true }).refusal.code).to.equal('DEADLINE_PASSED');
    expect(chair.answer('c', { yes: true }).refusal.code).to.equal('DEADLINE_PASSED');
    chair.import(north.export());
    chair.command({ type: 'expire', subject: chair.record.state.joins[0].id });
    expect(chair.record.state.context).to.deep.include({ result: 'not_reached', votes: [true, true] });
  });

  it('does not wait for the post when deadlines are strict', () => {
    const { world, chair, north } = ballot({ strictDeadlines: true });
    world.now += 4 * DAY;
    chair.import(north.export());
    expect(chair.record.state.context.votes).to.eql([true]);
    expect(chair.setAside).to.have.length(1);
  });

  it('holds the deadline of a task that a copy reached by its own answer', () => {
    const { world, chair, north } = shared(chain(task('first'), task('second', { timeout: 'P2D' })));
    north.answer('first');
    chair.import(north.export());
    world.now += DAY;
    north.answer('second');
    world.now += 5 * DAY;
    chair.import(north.export());
    expect(chair.record.state.endNodeId).to.equal('end');
  });

  it('holds the deadline of a task that a copy reached through a wait', () => {
    const { world, chair, north } = shared(chain(wait('cure', 'P1D'), task('inspect', { timeout: 'P2D' })));
    world.now += 2 * DAY;
    north.answer('inspect');
    world.now += 5 * DAY;
    chair.import(north.export());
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

  it('holds the deadline of a task that a copy reached through a join', () => {
    const { world, chair, north } = shared(signedOff(task('a'), task('b')));
    north.answer('a');
    north.answer('b');
    chair.import(north.export());
    world.now += DAY;
    north.answer('sign');
    world.now += 5 * DAY;
    chair.sweep();
    chair.import(north.export());
    expect(chair.record.state.endNodeId).to.equal('end');
  });

  it('holds the deadline of a task that a copy reached through a wait and then a join', () => {
    const { world, chair, north } = shared(signedOff(task('a'), wait('cure', 'P1D')));
    north.answer('a');
    chair.import(north.export());
    world.now += 2 * DAY;
    north.answer('sign');
    world.now += 5 * DAY;
    chair.sweep();
    chair.import(north.export());
    expect(chair.record.state.endNodeId).to.equal('end');
  });

  /** A backup marks nothing as out. */
  function restored(workflow) {
    const world = { now: MONDAY };
    const [lost, spare, north] = ['lost', 'spare', 'north'].map((name) => new Device(name, world));
    lost.start(workflow);
    spare.import(writeSnapshot([{ graph: lost.graph, record: lost.record, drafts: [] }], [], world.now));
    north.import(lost.export());
    return { world, lost, spare, north };
  }

  it('counts what was answered in time on a restored copy that takes over after the deadline', () => {
    const { world, spare } = restored(chain(wait('cure', 'P1D'), task('inspect', { timeout: 'P2D' })));
    world.now += 2 * DAY;
    spare.answer('inspect');
    world.now += 5 * DAY;
    spare.takeOver();
    expect(spare.record.state.endNodeId).to.equal('end');
  });

  it('holds a deadline that has passed by the take-over, for copies that went out after the backup', () => {
    const { world, spare, north } = restored(chain(wait('cure', 'P1D'), task('inspect', { timeout: 'P2D' })));
    world.now += 2 * DAY;
    north.answer('inspect');
    world.now += 5 * DAY;
    spare.takeOver();
    expect(spare.token('inspect').task.held).to.equal(MONDAY + 3 * DAY);
    spare.import(north.export());
    expect([spare.record.state.endNodeId, codes(spare)]).to.deep.equal(['end', []]);
  });

  for (const { what, config, way } of [
    { what: 'timeout', config: { timeout: 'P1D' }, way: { isTimeout: true } },
    { what: 'timer', config: {}, way: { timer: { after: 'P1D' } } },
  ]) {
    it(`holds one too on a task that another step’s ${what} opened`, () => {
      const workflow = chain(task('chase', { timeout: 'P2D' }));
      workflow.nodes.push({ id: 'reply', type: 'receive-event', config: { eventType: 'reply', ...config } });
      workflow.edges.splice(0, 1, edge('start', 'reply'), edge('reply', 'end'), edge('reply', 'chase', way));
      const { world, lost, spare, north } = restored(workflow);
      world.now += 2 * DAY;
      north.import(lost.export());
      north.answer('chase');
      world.now += 5 * DAY;
      spare.takeOver();
      spare.import(north.export());
      expect([spare.visits('chase')[0].by, codes(spare)]).to.deep.equal(['north', []]);
    });
  }

  it('makes one firing of the repeats that were missed by the take-over', () => {
    const workflow = chain(task('inspect', { timeout: 'P3D' }));
    workflow.nodes.push(task('chase'));
    workflow.edges.push(edge('inspect', 'chase', { timer: { after: 'P1D', every: 'P1D' } }), edge('chase', 'end'));
    const { world, spare } = restored(workflow);
    world.now += 7 * DAY;
    spare.takeOver();
    expect(spare.record.state.activeBranches.map(({ nodeId }) => nodeId)).to.deep.equal(['inspect', 'chase']);
  });

  it('holds a deadline that is still ahead at the take-over, for copies that went out after the backup', () => {
    const { world, spare, north } = restored(chain(task('inspect', { timeout: 'P2D' })));
    spare.takeOver();
    world.now += DAY;
    north.answer('inspect');
    world.now += 5 * DAY;
    spare.sweep();
    spare.import(north.export());
    expect([spare.record.state.endNodeId, codes(spare)]).to.deep.equal(['end', []]);
  });

  it('lets the deadline of a task that opens at the new home fire on time', () => {
    const { world, spare } = restored(chain(task('prepare'), task('inspect', { timeout: 'P2D' })));
    spare.takeOver();
    spare.answer('prepare');
    world.now += 3 * DAY;
    spare.sweep();
    expect(spare.record.state.endNodeId).to.equal('late');
  });
});
