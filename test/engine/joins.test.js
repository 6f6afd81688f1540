import { expect } from 'chai';
import { all, join, otherwise, sketch, vote, when } from '../support/sketch.js';
import { begin, refusalOf } from './driver.js';

const THREE = 'start>s s>a>j s>b>j s>c>j j>next>end';
const collect = [{ contextKey: 'all', expression: 'branch.v' }];
const yes = { vote: 'yes' };
const no = { vote: 'no' };

describe('branches', () => {
  it('one branch arriving twice does not stand in for another', async () => {
    const timer = { after: 'P1D', every: 'P1D' };
    const run = await begin(
      sketch('start>r r>m>j r>d>j j>next>end', { 'r>m': { timer }, j: join('threshold', { count: 2 }) }),
    );
    for (let i = 0; i < 2; i++) {
      await run.advance(1);
      await run.complete('m');
    }
    expect(run.open).to.deep.equal(['r']);
    await run.complete('r');
    await run.complete('d');
    expect(run.open).to.deep.equal(['next']);
  });

  it('counts a branch that arrives twice by its last vote', async () => {
    const timer = { after: 'P1D', every: 'P1D', times: 2 };
    const run = await begin(sketch('start>r r>m>j r>d>j j>next>end', { 'r>m': { timer }, j: vote({ count: 2 }) }));
    await run.advance(1);
    await run.advance(1);
    await run.complete('m', yes);
    await run.complete('m', no);
    expect(run.instance.context.result).to.equal('not_reached');
  });

  it('knows that two tokens of one branch can bring only one vote', async () => {
    const timer = { after: 'P1D', every: 'P1D' };
    const run = await begin(sketch('start>r r>m>j r>d>j j>next>end', { 'r>m': { timer }, j: vote({ count: 2 }) }));
    await run.advance(1);
    await run.advance(1);
    await run.complete('r');
    await run.complete('d', no);
    expect([run.open, run.instance.context.result]).to.deep.equal([['next'], 'not_reached']);
  });

  it('counts a loop through a split that sends work on as one branch', async () => {
    const members = { s: all, c: { split: 'all' }, 'c>c': when('context.again'), j: join('threshold', { count: 2 }) };
    const run = await begin(sketch('start>s s>a>j s>c>j c>c j>next>end', members));
    await run.complete('c', { again: true });
    await run.complete('c', { again: false });
    expect(run.open).to.deep.equal(['a']);
  });

  it('needs fresh votes in every round', async () => {
    const members = { s: all, j: vote({ count: 2 }), 'next>s': when('context.again'), 'next>end': otherwise };
    const run = await begin(sketch(`${THREE} next>s`, members));
    await run.complete('a', yes);
    await run.complete('b', yes);
    await run.complete('next', { again: true });
    await run.complete('a');
    await run.complete('b');
    expect(run.instance.context.result).to.equal('not_reached');
  });

  it('does not count what was written before the split as a vote', async () => {
    const run = await begin(sketch(THREE, { s: { split: 'all' }, j: vote({ count: 1 }) }));
    await run.complete('s', yes);
    await run.complete('a');
    expect(run.open).to.deep.equal(['b', 'c']);
  });

  it('gives an edge all that was written on its own token’s way, and nothing of a sibling’s', async () => {
    const members = {
      s: { split: 'all' },
      j: join('matching'),
      'a>x': when("branch.before == 1 and branch.v == 'a' and branch.other == null"),
      'a>j': otherwise,
    };
    const run = await begin(sketch('start>s s>a>x>j a>j s>b>j j>end', members));
    await run.complete('s', { before: 1 });
    await run.complete('b', { v: 'b', other: 1 });
    await run.complete('a', { v: 'a' });
    expect(run.open).to.deep.equal(['x']);
  });

  it('lays an inner join’s arrivals, then its own values, over what came before it', async () => {
    const inner = join('wait_all', { resultKey: 'inner' });
    const outer = join('wait_all', {
      collect: [{ contextKey: 'all', expression: '[branch.before, branch.v, branch.inner]' }],
    });
    const run = await begin(
      sketch('start>s s>a>j s>c c>x>k c>y>k k>j>end', { s: all, c: { split: 'all' }, k: inner, j: outer }),
    );
    await run.complete('c', { before: 1, v: 'c' });
    await run.complete('y', { v: 'y' });
    await run.complete('x', { v: 'x' });
    await run.complete('a');
    expect(run.instance.context.all).to.deep.equal([
      [null, null, null],
      [1, 'x', 'reached'],
    ]);
  });

  it('keeps every answer with its author, in all six orders', async () => {
    for (const order of ['abc', 'acb', 'bac', 'bca', 'cab', 'cba']) {
      const run = await begin(sketch(THREE, { s: all, j: join('wait_all', { collect }) }));
      for (const id of order) await run.complete(id, { v: id }, { by: `Author ${id}` });
      expect(run.instance.context.all).to.deep.equal(['a', 'b', 'c']);
      for (const id of order) expect(run.visits(id)[0]).to.deep.include({ output: { v: id }, by: `Author ${id}` });
    }
  });

  it('collects a timed step’s branches in the order of the edges that were taken', async () => {
    const members = {
      's>a': when('false'),
      's>r': { timer: { after: 'P1D' } },
      's>b': otherwise,
      j: join('matching', { collect }),
    };
    const run = await begin(sketch('start>s s>a>j s>r>j s>b>j j>end', members));
    await run.advance(1);
    for (const id of 'sbr') await run.complete(id, { v: id });
    expect(run.instance.context.all).to.deep.equal(['r', 'b']);
  });

  it('rounds a percentage up, but not for an error of binary arithmetic', async () => {
    const voters = Array.from({ length: 375 }, (_, i) => `s>v${i}>j`).join(' ');
    for (const [percent, needed] of [
      [8.8, 33],
      [8.81, 34],
    ]) {
      const run = await begin(sketch(`start>s ${voters} j>end`, { s: all, j: vote({ percent }) }));
      expect((await run.ask('getJoins'))[0].needed).to.equal(needed);
    }
  });
});

describe('several joins', () => {
  const STAGES = 'start>s s>a>k s>b>k k>x>j s>c>j j>next>end';

  it('closes one split in stages, an inner join counting as one branch', async () => {
    const run = await begin(sketch(STAGES, { s: all, k: join('threshold', { count: 1 }), j: vote({ percent: 100 }) }));
    await run.complete('c', yes);
    await run.complete('b', yes);
    expect(run.open).to.deep.equal(['x']);
    await run.complete('x');
    expect(run.visits('j')[0].join).to.include({ result: 'reached', needed: 2, votes: 2 });
  });

  it('does not wait for a straggler of an inner join that has fired', async () => {
    const k = join('threshold', { count: 1, whenFired: 'ignore' });
    const run = await begin(sketch(STAGES, { s: all, k, j: join('wait_all') }));
    for (const id of ['a', 'x', 'c']) await run.complete(id);
    expect(run.open).to.deep.equal(['b', 'next']);
    await run.cancel('b');
    expect(run.incidents).to.deep.equal([]);
  });

  it('tells the outer join when an inner one closes without firing', async () => {
    const run = await begin(sketch(STAGES, { s: all, k: join('matching'), j: join('wait_all') }));
    await run.cancel('a');
    expect(run.incidents).to.deep.equal([]);
    await run.cancel('b');
    expect(run.incidents).to.deep.equal(['j: BRANCH_LEFT']);
  });

  it('cancels an open inner join, with its tasks and its incident, when the outer one fires', async () => {
    const run = await begin(sketch(STAGES, { s: all, k: join('wait_all'), j: join('threshold', { count: 1 }) }));
    await run.cancel('a');
    await run.complete('c');
    expect([run.open, run.incidents, run.instance.joins]).to.deep.equal([['next'], [], []]);
    expect(run.visits('b')[0]).to.include({ outcome: 'cancelled', reason: '“j” went on without it.' });
  });

  it('keeps the join that a `cancel_split` leads to, and closes the pass’s others', async () => {
    const k = join('threshold', { count: 1, whenFired: 'cancel_split' });
    const run = await begin(
      sketch(`${STAGES} s>d>o s>e>o o>end2`, { s: all, k, j: join('matching'), o: join('wait_all') }),
    );
    await run.complete('a');
    expect([run.open, run.instance.joins.map(({ nodeId }) => nodeId)]).to.deep.equal([['x'], ['j']]);
  });

  it('leaves a rework loop inside an inner region to the inner join', async () => {
    const members = {
      s: all,
      c: all,
      k: join('threshold', { count: 1 }),
      j: join('wait_all'),
      'y>c': when('context.again'),
      'y>k': otherwise,
    };
    const run = await begin(sketch('start>s s>a>j s>c c>x>k c>y>k y>c k>j>next>end', members));
    await run.complete('x');
    await run.complete('a');
    expect([run.open, run.incidents]).to.deep.equal([['next'], []]);
  });

  it('runs two passes at once without mixing them', async () => {
    const members = { o: all, s: { ...all, join: { kind: 'immediate' } }, j: join('wait_all', { collect }) };
    const run = await begin(sketch('start>o o>p>s o>q>s s>a>j s>b>j j>next>end', members));
    await run.complete('p');
    await run.complete('q');
    const [a1, b1, a2, b2] = run.instance.activeBranches.map(({ id }) => id);
    await run.complete(a1, { v: 'a1' });
    await run.complete(b2, { v: 'b2' });
    expect(run.visits('j')).to.have.length(0);
    await run.complete(a2, { v: 'a2' });
    await run.complete(b1, { v: 'b1' });
    expect(run.visits('j').map((visit) => visit.join.output.all)).to.deep.equal([
      ['a2', 'b2'],
      ['a1', 'b1'],
    ]);
  });
});

describe('a join’s incidents', () => {
  it('names the token, the edge and the node', async () => {
    const run = await begin(sketch(THREE, { s: all, j: join('wait_all') }));
    await run.cancel('b');
    await run.cancel('c');
    expect(run.instance.incidents.map(({ message }) => message)).to.deep.equal([
      '“j” waits for every path, but the branch at “b” was cancelled before it took the path to “j” (edge b-j).',
    ]);
  });

  it('writes not_reached when an operator fires, and offers nothing but fire and cancel', async () => {
    const run = await begin(sketch(THREE, { s: all, j: join('wait_all', { resultKey: 'result' }) }));
    await run.cancel('b');
    expect((await refusalOf(run.resolve('skip'))).message).to.include('fire, cancel');
    await run.resolve('fire');
    expect([run.open, run.instance.context.result]).to.deep.equal([['next'], 'not_reached']);
  });

  it('misses a branch whose step times out and leads away', async () => {
    const members = { s: all, j: join('wait_all'), b: { config: { timeout: 'P1D' } }, 'b>end2': { isTimeout: true } };
    const run = await begin(sketch(`${THREE} b>end2`, members));
    await run.advance(1);
    expect(run.incidents).to.deep.equal(['j: BRANCH_LEFT']);
  });

  it('closes quietly when only timers that never fired led there', async () => {
    const timer = { after: 'P1D' };
    const run = await begin(
      sketch('start>r>end r>m>j r>n>j j>end2', { 'r>m': { timer }, 'r>n': { timer }, j: join('wait_all') }),
    );
    await run.complete('r');
    expect([run.instance.status, run.visits('j')]).to.deep.equal(['completed', []]);
  });

  it('lets an inferred fork time out without its join missing anything', async () => {
    const members = { f: { config: { timeout: 'P1D' } }, 'f>end2': { isTimeout: true } };
    const run = await begin(sketch('start>f f>a>j f>b>j j>end f>end2', members));
    await run.advance(1);
    expect(run.instance.status).to.equal('completed');
  });

  it('treats a condition that throws as an error, never as a no', async () => {
    const j = vote({ count: 1, condition: 'branch.score * context.weight > 1' });
    const failing = await begin(sketch(THREE, { s: all, j }), { weight: 'heavy' });
    await failing.complete('a', { score: 2 });
    expect(failing.instance.failureReason).to.include('could not test its condition on the branch from “a”');

    const run = await begin(sketch(THREE, { s: all, j: { ...j, onError: 'incident' } }), { weight: 'heavy' });
    await run.complete('a', { score: 2 });
    expect(run.incidents).to.deep.equal(['j: JOIN_EXPRESSION']);
    await run.resolve('retry', { weight: 1 });
    expect([run.open, run.instance.context.result]).to.deep.equal([['next'], 'reached']);
  });

  it('lets an operator fire past a value that cannot be collected', async () => {
    const j = {
      ...join('matching', { collect: [{ contextKey: 'all', expression: 'branch.v * 2' }] }),
      onError: 'incident',
    };
    const run = await begin(sketch(THREE, { s: all, j }));
    for (const [id, v] of Object.entries({ a: 1, b: 'two', c: 3 })) await run.complete(id, { v });
    expect(run.incidents).to.deep.equal(['j: JOIN_EXPRESSION']);
    await run.resolve('fire');
    expect(run.instance.context.all).to.deep.equal([2, null, 6]);
  });

  it('cancels the instance when every token is cancelled and none reached an end', async () => {
    const run = await begin(sketch(THREE, { s: all, j: join('matching') }));
    for (const id of 'abc') await run.cancel(id);
    expect(run.instance.status).to.equal('cancelled');
  });
});
