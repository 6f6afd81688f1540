import { expect } from 'chai';
import { describeJoins } from '../../src/engine/queries.js';
import { LIMITS } from '../../src/workflow/limits.js';
import { action, all, drawn, join, otherwise, sketch, when } from '../support/sketch.js';
import { completed } from './driver.js';
import { asks, collect, device, drive, each, over } from './scoped-driver.js';

const list = ['pump', 'valve', 'hose'];
const line = (v, more, defaults) => sketch('start>v>next>end', { v, ...more }, { defaults });
const ballot = (settings) => ({ kind: 'quorum', condition: 'branch.ok', resultKey: 'result', ...settings });

describe('a for-each step', () => {
  it('gives each item its value, position and count, and its own audience and due date', async () => {
    const config = {
      title: "each.job.who += ' ' += each.index += '/' += each.count",
      assignee: 'each.job.who',
      due: 'each.job.by',
    };
    const jobs = [
      { who: 'Ida', by: '2027-02-01T08:00Z' },
      { who: 'Jo', by: '2027-03-01T08:00Z' },
    ];
    const run = await drive(line(each({ as: 'job' }, config)), { list: jobs });
    expect(await run.ask('getHumanTaskInfo', 'v')).to.include({ title: 'Ida 0/2', assignee: 'Ida' });
    expect(await run.ask('getHumanTaskInfo', run.titled('Jo 1/2'))).to.include({ due: '2027-03-01T08:00:00.000Z' });
  });

  it('lets only what its join collects get out, which reads each item as it was inside', async () => {
    const v = each({ join: { kind: 'wait_all', ...collect('lines', "each.item += ': ' += context.note") } });
    const run = await drive(line(v), { list, note: 'none' });
    await run.answer('hose', { note: 'leaks' });
    await run.answer('pump', {});
    await run.answer('valve', { note: 'stuck' });
    expect(run.instance.context).to.deep.equal({
      list,
      note: 'none',
      lines: ['pump: none', 'valve: stuck', 'hose: leaks'],
    });
  });

  it('keeps the names of outer items, and counts by the innermost list', async () => {
    const inner = each(
      { in: 'each.room.lamps', as: 'lamp' },
      { title: 'each.room.name += each.lamp += each.index += each.count' },
    );
    const rooms = [
      { name: 'A', lamps: ['x', 'y'] },
      { name: 'B', lamps: ['z'] },
    ];
    const run = await drive(line(over(drawn('start1>inner>end1', { inner }), { as: 'room' })), { list: rooms });
    expect(run.titles()).to.deep.equal(['Ax02', 'Ay12', 'Bz01']);
    for (const title of run.titles()) await run.answer(title);
    expect(run.open).to.deep.equal(['next']);
    expect(run.instance.passes).to.deep.equal([]);
  });

  it('reads its list once, and takes null for an empty one', async () => {
    const v = each({ oneAtATime: true });
    const run = await drive(sketch('start>v>end start>edit>end', { v }), { list: ['a', 'b'] });
    await run.complete('edit', { list: [] });
    await run.answer('a');
    expect(run.titles()).to.deep.equal(['b']);
    expect((await drive(line(v), { list: null })).open).to.deep.equal(['next']);
  });

  it('finds a vote among nobody not reached, and a count among nobody not met', async () => {
    const voted = await drive(line(each({ join: ballot({ majority: true }) })), { list: [] });
    expect(voted.instance.context.result).to.equal('not_reached');
    const counted = await drive(line(each({ join: { kind: 'threshold', count: 1 } })), { list: [] });
    expect(counted.incidents).to.deep.equal(['v: THRESHOLD_NOT_MET']);
  });

  it('stops at a value that is no list, and begins once an operator has given one', async () => {
    const run = await drive(line(each({}, {}, { onError: 'incident' })), { list: 'pump' });
    expect(run.instance.incidents[0].message).to.contain('context.list: "pump" is not a list');
    await run.resolve('retry', { list });
    expect(run.open).to.have.length(3);
  });

  it('refuses a list past the limit before it opens an item', async () => {
    const { instance } = await drive(line(each()), { list: Array.from({ length: LIMITS.items + 1 }, () => 0) });
    expect(instance.failureReason).to.contain(`the limit is ${LIMITS.items}`);
    expect(instance.history).to.have.length(2);
  });

  it('runs actions, waits and receivers for each item', async () => {
    const executors = { double: async ({ inputs }) => completed({ twice: inputs.n * 2 }) };
    const v = over(action('double', { inputs: { n: 'each.item' } }), {
      join: { kind: 'wait_all', ...collect('list', 'branch.twice') },
    });
    const pause = over({ type: 'wait', config: { duration: 'P1D' } }, { oneAtATime: true });
    const hear = over({ type: 'receive-event', config: { eventType: 'seen', match: ['event.n == each.item'] } });
    const run = await drive(sketch('start>v>pause>hear>end', { v, pause, hear }), { list: [1, 2] }, { executors });
    await run.advance(1);
    expect(run.open).to.deep.equal(['pause']);
    await run.advance(1);
    await run.call('deliverEvent', { type: 'seen', n: 4 });
    expect(run.instance.activeBranches.map(({ seq }) => run.instance.history[seq].item.value)).to.deep.equal([2]);
  });

  it('opens the next item when one is cancelled, and counts those not yet open as on their way', async () => {
    const run = await drive(line(each({ oneAtATime: true, join: ballot({ count: 2 }) })), { list });
    await run.cancel('v');
    expect(run.titles()).to.deep.equal(['valve']);
    await run.answer('valve', { ok: true });
    await run.answer('hose', { ok: true });
    expect(run.instance.context.result).to.equal('reached');
  });

  it('lets the other items run on under "ignore", those not yet open too, and drops them', async () => {
    const v = each({ oneAtATime: true, join: { kind: 'threshold', count: 1, whenFired: 'ignore' } });
    const run = await drive(line(v), { list });
    for (const title of ['pump', 'next', 'valve']) await run.answer(title);
    expect([run.titles(), run.instance.status]).to.deep.equal([['hose'], 'waiting']);
    await run.answer('hose');
    expect([run.instance.status, run.visits('next').length]).to.deep.equal(['completed', 1]);
  });

  it('is a branch that left, to an outer join, once all items of a matching join are cancelled', async () => {
    const members = { s: all, v: each({ join: { kind: 'matching' } }), j: join('wait_all') };
    const run = await drive(sketch('start>s>v>j s>a>j j>end', members), { list: ['pump'] });
    await run.cancel('v');
    expect(run.incidents).to.deep.equal(['j: BRANCH_LEFT']);
  });

  it('is withdrawn with its items by an outer join', async () => {
    const members = { s: all, v: each({ oneAtATime: true }), j: join('threshold', { count: 1 }) };
    const run = await drive(sketch('start>s>v>j s>a>j j>next>end', members), { list });
    await run.complete('a');
    expect(run.open).to.deep.equal(['next']);
    expect(run.instance).not.to.have.any.keys('queued', 'containers');
  });

  it('fires a timer edge once for the whole', async () => {
    const run = await drive(sketch('start>v>end v>nudge>end2', { v: each(), 'v>nudge': { timer: { after: 'P1D' } } }), {
      list,
    });
    await run.advance(1);
    expect(run.open).to.deep.equal(['nudge', 'v', 'v', 'v']);
  });

  it('counts every ballot until its closing date, and reminds those who are missing', async () => {
    const timeout = { at: 'context.closes', remindAfter: ['P1D'] };
    const v = each({ join: ballot({ majority: true, waitForAll: true, timeout }) });
    const run = await drive(line(v), { list, closes: '2027-01-03' });
    await run.answer('pump', { ok: true });
    await run.answer('hose', { ok: true });
    await run.advance(2);
    expect(run.instance.activeBranches.map(({ task }) => 'reminded' in task)).to.deep.equal([true]);
    await run.advance(1);
    expect(run.visits('v')[0].tally).to.include({ cause: 'timeout', result: 'reached', votes: 2 });
  });

  it('corrects one item for a join that failed on it, and nothing else', async () => {
    const v = each({ join: ballot({ count: 1, condition: 'branch.price * 1 < 100' }) });
    const run = await drive(line(v, {}, { onError: 'incident' }), { list });
    await run.answer('valve', { price: 'about 90' });
    expect(run.instance.incidents[0].message).to.contain('item 2');
    await run.resolve('retry', { price: 90 });
    expect(run.instance.context).to.deep.equal({ list, result: 'reached' });
  });

  it('takes an added item last, only while it is open', async () => {
    const run = await drive(
      line(each({ oneAtATime: true, join: { kind: 'wait_all', ...collect('done', 'each.item') } })),
      { list: ['a'] },
    );
    await run.call('addItem', 'v', 'b');
    expect(run.titles()).to.deep.equal(['a']);
    await run.answer('a');
    await run.answer('b');
    expect(run.instance.context.done).to.deep.equal(['a', 'b']);
    expect((await run.refusal('addItem', 'v', 'c')).code).to.equal('NOT_OPEN');
    expect((await run.refusal('addItem', 'next', 'c')).code).to.equal('INVALID_COMMAND');
  });

  it('tells later steps which items were added, answered or not', async () => {
    const workflow = line(each({ addedKey: 'added', join: { kind: 'threshold', count: 1 } }));
    for (const added of [[], ['b', { who: 'c' }]]) {
      const run = await drive(workflow, { list: ['a'] });
      for (const item of added) await run.call('addItem', 'v', item);
      await run.answer('a');
      expect(run.instance.context).to.deep.equal({ list: ['a'], added });
    }
  });

  it('adds an item to its open visit, though items of the round before are still at work', async () => {
    const v = each({ join: { kind: 'threshold', count: 1, whenFired: 'ignore' } });
    const run = await drive(
      sketch('start>v>next>v next>end', { v, 'next>v': when('context.again'), 'next>end': otherwise }),
      { list: ['a', 'b'] },
    );
    await run.answer('a');
    await run.complete('next', { again: true, list: ['c'] });
    await run.call('addItem', 'v', 'd');
    await run.answer('d');
    expect(run.titles()).to.deep.equal(['b', 'c', 'next']);
  });

  it('tells how its items stand', () => {
    const home = device(
      line(each({ oneAtATime: true, join: ballot({ count: 2 }) }, { outputs: [{ name: 'ok', type: 'boolean' }] })),
      { list: [...list, 'tap'] },
    );
    home.answer('pump', { ok: true });
    home.take({ type: 'cancel-branch', visit: home.token('valve').id });
    const [described] = describeJoins(home.graph, home.state);
    expect(described).to.include({ branches: 1, onTheirWay: 2, votes: 1, needed: 2 });
    expect(described.list).to.include({ count: 4, unopened: 1 });
  });
});

describe('who answers items', () => {
  it('keeps one person to one item of a visit, under any name, and lets them answer its next step', async () => {
    const v = over(drawn('start1>a>b>end1', { a: { config: { title: 'each.item' } } }), { distinct: true });
    const run = await drive(line(v), { list });
    await run.answer('pump', {}, { name: 'Ida', id: '1' });
    await run.answer('b', {}, { name: 'Ida', id: '1' });
    for (const by of [' ida', { name: 'Ida Berg', id: '1' }, undefined]) {
      expect((await run.refusal('completeNode', 'a', completed(), { by })).code).to.equal('NOT_DISTINCT');
    }
  });

  it('lets the same people answer in the next round', async () => {
    const run = await drive(
      sketch('start>v>next>v next>end', {
        v: each({ distinct: true }),
        'next>v': when('context.again'),
        'next>end': otherwise,
      }),
      { list: ['a'] },
    );
    await run.answer('a', {}, 'Ida');
    await run.complete('next', { again: true });
    await run.answer('a', {}, 'Ida');
    expect(run.open).to.deep.equal(['next']);
  });

  it('ties steps by their authors within each item', async () => {
    const titled = (verb, config) => ({ config: { title: `'${verb} ' += each.item`, ...config } });
    const steps = {
      fix: titled('fix'),
      check: titled('check', { distinctFrom: ['fix'] }),
      file: titled('file', { assigneeFrom: 'fix' }),
    };
    const run = await drive(line(over(drawn('start1>fix>check>file>end1', steps))), { list });
    await run.answer('fix pump', {}, 'Ida');
    await run.answer('fix hose', {}, 'Jo');
    expect((await run.refusal('completeNode', run.titled('check pump'), completed(), { by: 'Ida' })).code).to.equal(
      'NOT_DISTINCT',
    );
    await run.answer('check pump', {}, 'Jo');
    expect((await run.ask('getHumanTaskInfo', 'file')).assignee).to.equal('Ida');
  });
});

describe('a long list', () => {
  const many = Array.from({ length: 100 }, (_, i) => `item ${i}`);
  const inner = {
    a: { config: { title: 'each.item', timeout: 'P1D', ...asks('n').config } },
    'a>b': { isTimeout: true },
  };
  const workflow = line(
    over(drawn('start1>a>end1 a>b>end1', inner), { join: { kind: 'matching', ...collect('all', 'branch.n') } }),
  );

  it('changes only the records of the item that is answered', () => {
    const home = device(workflow, { list: many }, { restarts: false });
    const before = home.state;
    const { state, left, parked } = home.answer('item 50', { n: '5' });
    const added = ['activeBranches', 'containers', 'passes', 'joins', 'arrivals'].flatMap((name) =>
      state[name].filter((record) => !before[name].includes(record)),
    );
    expect([added.length, left.length, parked.length]).to.deep.equal([1, 1, 0]);
  });

  it('runs the same with and without a restart after each command, refused ones included', () => {
    const [kept, restarted] = [false, true].map((restarts) => {
      const home = device(workflow, { list: many }, { restarts });
      for (const i of [70, 3, 41]) home.answer(`item ${i}`, { n: `${i}` });
      home.take({ type: 'answer', visit: 'none', output: {}, at: 1e12 });
      home.take({ type: 'cancel-branch', visit: home.token('item 9').id });
      home.take({ type: 'send', visits: [home.token('item 8').id] });
      home.tickOn(2);
      home.answer('item 8', { n: '8' }, { answeredAt: 1 });
      while (home.token('b')) home.answer('b');
      return home;
    });
    expect(kept.open()).to.deep.equal(['next']);
    expect([kept.state, kept.history]).to.deep.equal([restarted.state, restarted.history]);
  });

  it('can be stepped from twice', () => {
    const home = device(workflow, { list: many }, { restarts: false });
    const { state } = home;
    home.answer('item 1');
    expect(Object.assign(home, { state }).answer('item 1').state.arrivals).to.have.length(1);
  });
});
