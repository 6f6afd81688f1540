import { expect } from 'chai';
import { action, all, join, otherwise, sketch, when } from '../support/sketch.js';
import { DAY } from '../support/time.js';
import { begin, completed, refusalOf, START } from './driver.js';

const wait = (duration) => ({ type: 'wait', config: { duration } });
const day = (count) => new Date(START + count * DAY).toISOString();
const PAIR = 'start>s s>a>j s>b>j j>next>end';
const TIMEOUT = { r: { config: { timeout: 'P2D' } }, 'r>late': { isTimeout: true } };

describe('timers', () => {
  it('counts a timer from the due time of the one that started it, and keeps both times', async () => {
    const run = await begin(sketch('start>w1>w2>task>end', { w1: wait('P1D'), w2: wait('P2D') }));
    await run.advance(10);
    expect(run.visits('w2')[0]).to.include({ dueOn: day(1), closeDueOn: day(3), completedOn: day(10) });
    expect(run.visits('task')[0]).to.include({ dueOn: day(3), enteredOn: day(10) });
  });

  it('parks a wait of no length, and lets the host end a wait early or late', async () => {
    for (const [duration, days] of [
      ['PT0S', 0],
      ['-PT1S', 0],
      ['P2D', 1],
      ['P2D', 3],
    ]) {
      const run = await begin(sketch('start>w>end', { w: wait(duration) }));
      expect(run.open).to.deep.equal(['w']);
      run.now += days * DAY;
      await run.complete('w', { woken: true });
      expect(run.instance).to.deep.include({ status: 'completed', context: { woken: true } });
    }
  });

  it('breaks ties: a step’s timer edges, then its timeout, then a join’s timeout', async () => {
    const members = {
      ...TIMEOUT,
      s: all,
      'r>m': { timer: { after: 'P2D' } },
      j: join('matching', { timeout: { after: 'P2D' } }),
    };
    const run = await begin(sketch('start>s s>j s>r>j r>late>j r>m>end2 j>next>end', members));
    await run.advance(2);
    expect(run.instance.history.slice(-4).map(({ nodeId }) => nodeId)).to.deep.equal(['m', 'late', 'j', 'next']);
  });

  it('fires due timers before an answer, which then comes too late', async () => {
    const run = await begin(sketch('start>r>end r>late>end', TIMEOUT));
    run.now += 2 * DAY;
    expect((await refusalOf(run.complete('r'))).code).to.equal('NOT_OPEN');
    await run.complete('late');
    expect(run.instance.status).to.equal('completed');
  });

  it('does not let a late answer land on the next lap’s visit', async () => {
    const run = await begin(sketch('start>r>end r>r', { r: TIMEOUT.r, 'r>r': { isTimeout: true } }));
    run.now += 2 * DAY;
    expect((await refusalOf(run.complete('r'))).code).to.equal('NOT_OPEN');
  });

  it('refuses a bad answer before timers run their actions, and hands their work back if it must refuse after', async () => {
    let calls = 0;
    const executors = { count: () => completed({ calls: ++calls }) };
    const r = { config: { timeout: 'P2D', outputs: [{ name: 'ok', type: 'boolean' }] } };
    const run = await begin(
      sketch('start>r>end r>late>end', { ...TIMEOUT, r, late: action('count') }),
      {},
      { executors },
    );
    run.now += 2 * DAY;
    expect([(await refusalOf(run.complete('r', { ok: 'maybe' }))).code, calls]).to.deep.equal(['INVALID_ANSWER', 0]);
    expect((await refusalOf(run.complete('r'))).instance).to.deep.include({
      status: 'completed',
      context: { calls: 1 },
    });
  });

  it('catches up to the same end whether actions answer at once or by promise', async () => {
    const j = join('wait_all', { timeout: { after: 'P2D' }, resultKey: 'result' });
    const members = { s: all, a: action('work'), w: wait('P1D'), x: action('work'), j, v: wait('P1D') };
    for (const work of [() => completed(), async () => completed()]) {
      const run = await begin(sketch('start>s s>a>j s>w>x>j j>v>end', members), {}, { executors: { work } });
      await run.advance(3);
      expect(run.instance).to.deep.include({ status: 'completed', context: { result: 'reached' } });
    }
  });

  it('returns from a call while two loops poll', async () => {
    const poll = (id, pause) => ({
      [id]: action('poll'),
      [pause]: wait('PT0S'),
      [`${id}>j`]: when('context.done'),
      [`${id}>${pause}`]: otherwise,
    });
    const executors = { poll: async () => completed() };
    const run = await begin(
      sketch('start>p>w>p p>j start>q>v>q q>j j>end', { ...poll('p', 'w'), ...poll('q', 'v') }),
      {},
      { executors },
    );
    expect(run.open).to.deep.equal(['v', 'w']);
  });

  it('times out an action whose promise outlasts its step', async () => {
    let now = START;
    const slow = async () => ((now += 3 * DAY), completed());
    const members = { ...TIMEOUT, r: action('slow', TIMEOUT.r.config) };
    const run = await begin(sketch('start>r>end r>late>end', members), {}, { executors: { slow }, now: () => now });
    expect(run.open).to.deep.equal(['late']);
  });

  it('leaves a wait with no duration to the host, and lets it end one that a timer has ended', async () => {
    const run = await begin(sketch('start>a>j start>u>j start>w>j j>end', { u: wait(), w: wait('PT0S') }));
    await run.complete('a');
    await run.complete('w');
    expect(run.open).to.deep.equal(['u']);
  });

  it('collapses missed slots into one firing, and spends them', async () => {
    const timer = { after: 'PT1H', every: 'PT1H', times: 73 };
    const run = await begin(sketch('start>r>end r>m>end2', { 'r>m': { timer } }));
    await run.advance(3);
    expect(run.open).to.deep.equal(['m', 'r']);
    await run.advance(3);
    await run.advance(3);
    expect(run.open).to.deep.equal(['m', 'm', 'r']);
  });

  it('takes a duration past the last date', async () => {
    const run = await begin(sketch('start>w>end', { w: wait('P999999999D') }));
    await run.advance(100_000);
    expect(run.open).to.deep.equal(['w']);
  });

  it('catches up on a loop of waits with a fresh budget for each, and in bounded work', async () => {
    const members = { w: wait('PT0.001S'), 'w>w': when('true'), 'w>end': otherwise };
    const run = await begin(sketch('start>w>w w>end', members), {}, { maxTransitions: 10 });
    await run.advance(365);
    expect(run.open).to.deep.equal(['w']);
    expect(run.visits('w').length).to.be.within(10_000, 10_010);
  });

  it('ends a loop of waits in which no time passes', async () => {
    const members = { w: wait('PT0S'), 'w>w': when('true'), 'w>end': otherwise };
    const run = await begin(sketch('start>w>w w>end', members), {}, { maxTransitions: 10 });
    await run.advance(0);
    expect(run.instance.failureReason).to.include('transition limit');
  });
});

describe('a join’s timeout', () => {
  it('reminds, marks the awaited tasks, and says until when it waits', async () => {
    const timeout = { after: 'P7D', remindAfter: ['P5D', 'P2D'] };
    const run = await begin(sketch(PAIR, { s: all, j: join('wait_all', { timeout }) }));
    await run.complete('a');
    await run.advance(2);
    expect(run.instance.activeBranches[0].task.reminded).to.equal(START + 2 * DAY);
    expect((await run.ask('getJoins'))[0]).to.deep.include({ branches: 1, onTheirWay: 1, deadline: START + 7 * DAY });
    expect((await run.ask('getDeadlines')).map(({ kind }) => kind)).to.deep.equal(['reminder', 'join-timeout']);
    await run.advance(9);
    expect(run.notes('reminder').map(({ dueOn }) => dueOn)).to.deep.equal([day(2), day(5)]);
    expect(run.visits('j')).to.have.length(1);
    expect(run.visits('b')[0].reason).to.equal('The deadline of “j” passed.');
  });

  it('gives way to any other incident', async () => {
    const run = await begin(
      sketch(PAIR, { s: all, j: join('wait_all', { timeout: { after: 'P1D', action: 'incident' } }) }),
    );
    await run.complete('a');
    await run.advance(1);
    expect(run.incidents).to.deep.equal(['j: JOIN_TIMED_OUT']);
    await run.cancel('b');
    expect(run.incidents).to.deep.equal(['j: BRANCH_CANCELLED']);
  });
});
