import { expect } from 'chai';
import { earlierAnswers } from '../../src/engine/earlier/answers.js';
import { versionOf } from '../../src/engine/move/versions.js';
import { action, all, button, call, drawn, join, otherwise, sketch, vote, when } from '../support/sketch.js';
import { DAY } from '../support/time.js';
import { completed, START } from './driver.js';
import { asks, collect, device, drive, each, graphOf, over } from './scoped-driver.js';

const board = (text = 'start>s>a>j s>b>j s>c>j j>next>end', members) =>
  sketch(text, { s: all, j: vote({ count: 2 }), ...members });
const idsOf = ({ instance }) => instance.activeBranches.map(({ id }) => id);

describe('moving to another version', () => {
  it('carries visits and a tally to renamed steps, and leaves the history as it was written', async () => {
    const run = await drive(board());
    await run.complete('a', { vote: 'yes' });
    const [ids, { workflowHash: first }] = [idsOf(run), run.instance];
    const next = board('start>fork>x>count fork>y>count fork>c>count count>minutes>end', {
      fork: all,
      count: vote({ count: 2 }),
    });
    await run.migrate(next, { s: 'fork', a: 'x', b: 'y', j: 'count' });
    expect([idsOf(run), run.open]).to.deep.equal([ids, ['c', 'y']]);
    await run.complete('y', { vote: 'yes' });
    expect(run.open).to.deep.equal(['minutes']);
    expect(['a', 'y'].map((id) => versionOf(run.instance, run.visits(id)[0]))).to.deep.equal([
      first,
      run.instance.workflowHash,
    ]);
    const refusal = await run.engine.fireDueTimers(board(), run.instance).catch((error) => error);
    expect(refusal.code).to.equal('WORKFLOW_CHANGED');
  });

  it('follows branches that have gained or lost a step', async () => {
    const run = await drive(board('start>s>a>j s>b0>b>j s>c>j j>next>end'));
    await run.complete('a', { vote: 'yes' });
    await run.complete('b0');
    await run.migrate(board('start>s>a0>a>a1>j s>b>j s>c>c1>j j>next>end'));
    await run.complete('c', { vote: 'yes' });
    await run.complete('c1');
    expect(run.instance.context.result).to.equal('reached');
  });

  it('counts again under a mended condition, from answers that the old version never read', async () => {
    const run = await drive(
      board(undefined, { j: vote({ count: 2, waitForAll: true, condition: "branch.voet == 'yes'" }) }),
    );
    for (const id of ['a', 'b']) await run.complete(id, { vote: 'yes', why: id });
    await run.migrate(board(undefined, { j: vote({ count: 2, ...collect('whys', 'branch.why') }) }));
    expect(run.instance.context).to.deep.include({ result: 'reached', whys: ['a', 'b'] });
  });

  it('carries items, their own values and who answered them', async () => {
    const steps = (config) => drawn('start1>a>b>end1', { a: { config: { title: 'each.item' } }, b: { config } });
    const run = await drive(sketch('start>v>end', { v: over(steps(), { oneAtATime: true }) }), {
      list: ['x', 'y', 'z'],
    });
    await run.answer('x', { n: 1 }, 'Ida');
    await run.answer('b', {}, 'Ida');
    await run.answer('y', { n: 2 }, 'Jo');
    const v2 = over(steps({ distinctFrom: ['a'] }), {
      distinct: true,
      join: { kind: 'wait_all', ...collect('ns', 'branch.n') },
    });
    await run.migrate(sketch('start>v2>end', { v2 }), { v: 'v2' });
    expect(run.titles()).to.deep.equal(['b', 'z']);
    for (const by of ['Ida', 'Jo'])
      expect((await run.refusal('completeNode', 'b', completed(), { by })).code).to.equal('NOT_DISTINCT');
    await run.answer('b', {}, 'Kim');
    await run.answer('z', { n: 3 }, 'Lu');
    await run.answer('b', {}, 'Mo');
    expect(run.instance.context.ns).to.deep.equal([1, 2, 3]);
  });

  it('takes the steps of a called workflow along with the step that calls it', async () => {
    const workflows = [sketch('start>ask>end', {}, { id: 'check' })];
    const run = await drive(sketch('start>p>end', { p: call('check') }, { workflows }));
    await run.migrate(sketch('start>q>end', { q: call('check') }, { workflows }), { p: 'q' });
    await run.complete('q/ask');
    expect(run.instance.status).to.equal('completed');
  });

  it('keeps running timers at their instants, and starts new ones', async () => {
    const timed = (timeout, more = '') =>
      sketch(`start>s>a>j s>b>j j>end a>late>j ${more}`, {
        s: all,
        a: { config: { timeout } },
        j: join('matching', { timeout: { after: timeout } }),
        'a>late': { isTimeout: true },
        'a>nudge': { timer: { after: 'P1D' } },
      });
    const run = await drive(timed('P5D'));
    await run.complete('b');
    await run.advance(2);
    await run.migrate(timed('P9D', 'a>nudge>end2'));
    const deadlines = (await run.ask('getDeadlines')).map(({ kind, due }) => `${kind} ${(due - START) / DAY}`);
    expect(deadlines).to.deep.equal(['edge 3', 'timeout 5', 'join-timeout 5']);
  });

  it('lets a step that is stuck be retried under the mended version', async () => {
    const sum = (total) => sketch('start>v>end', { v: action('set', { inputs: { total } }, { onError: 'incident' }) });
    const run = await drive(sum('context.name * 2'), { name: 'Ida', n: 4 });
    await run.migrate(sum('context.n * 2'));
    await run.resolve('retry');
    expect(run.instance.context.total).to.equal(8);
  });

  it('keeps a stopped instance stopped', async () => {
    const permit = (id) => sketch(`start>${id}>end ${id}>held>${id}`, { [`${id}>held`]: button('Stop') });
    const run = await drive(permit('v'));
    await run.press('v-held');
    await run.migrate(permit('w'), { v: 'w' });
    expect(run.instance.stops[0]).to.include({ nodeId: 'w', edgeId: 'w-held' });
  });

  it('takes an answer from the old version only if its task reads the same', () => {
    const version = (label, end) => sketch(`start>a>${end}`, { a: { config: { outputs: [{ name: 'ok', label }] } } });
    const codes = ['Safe?', 'Unsafe?'].map((label) => {
      const home = device(version('Safe?', 'end'));
      home.take({ type: 'assign', visit: home.token('a').id, to: 'Ida' });
      const { seen } = home.token('a').task;
      const next = graphOf(version(label, 'end2'));
      home.take(
        { type: 'migrate', from: home.graph.hash, to: next.hash, nodeMap: {} },
        { move: { next, history: home.history } },
      );
      expect(Object.assign(home, { graph: next }).token('a').task.assignee).to.equal('Ida');
      return home.answer('a', {}, { seen, by: { name: 'Ida' } }).refusal?.code;
    });
    expect(codes).to.deep.equal([undefined, 'TASK_CHANGED']);
  });
});

describe('answers from before a move', () => {
  it('are shown under the questions that they answered, and fill no form that now asks another', () => {
    const version = (id, label) =>
      sketch(`start>${id}>b>${id} b>end`, {
        [id]: { config: { outputs: [{ name: 'n', label }, { name: 'place' }] } },
        [`b>${id}`]: when('true'),
        'b>end': otherwise,
      });
    const home = device(version('a', 'Metres'));
    home.answer('a', { n: '3', place: 'quay' });
    const [old, next] = [home.graph, graphOf(version('x', 'Feet'))];
    home.take(
      { type: 'migrate', from: old.hash, to: next.hash, nodeMap: { a: 'x' } },
      { move: { next, history: home.history } },
    );
    home.graph = next;
    const earlierAt = (title) =>
      earlierAnswers(
        next,
        home.history,
        home.history[home.token(title).seq],
        {},
        { state: home.state, earlier: [old] },
      );
    expect(earlierAt('b').answers[0].fields[0].label).to.equal('Metres');
    home.answer('b');
    expect(earlierAt('x').prefill).to.deep.equal({ place: 'quay' });
  });
});

describe('a move that cannot be made', () => {
  const cases = {
    'a step is gone': [board('start>s>a>j s>x>j s>c>j j>next>end'), /has no “b”/],
    'a step is of another type': [board(undefined, { b: action('set') }), /“b” is another kind/],
    'a step runs for each item': [board(undefined, { b: each() }), /“b” is another kind/],
    'a step has left its join': [board('start>s>a>j s>c>j j>b>end'), /“b” lies elsewhere/],
    'a step has gone into a subflow': [
      board('start>s>a>j s>v>j s>c>j j>end', { v: drawn('start1>b>end1') }),
      /“b” lies elsewhere/,
    ],
    'two steps now share a branch': [board('start>s>a>j s>b>c>j j>end'), /“c” lies elsewhere/],
    'a counted branch is gone': [board('start>s>b>j s>c>j j>end'), /has counted a branch/],
    'it is another workflow': [{ ...board(), id: 'other' }, /another workflow/],
  };
  for (const [name, [next, reason]] of Object.entries(cases)) {
    it(`is refused with its reason when ${name}`, async () => {
      const run = await drive(board());
      await run.complete('a', { vote: 'yes' });
      const { code, message } = await run.refusal('migrate', next);
      expect(code).to.equal('CANNOT_MOVE');
      expect(message).to.match(reason);
    });
  }

  it('offers the steps that could take the place of one that is gone, and says what would carry over', async () => {
    const run = await drive(sketch('start>a>end'));
    const next = sketch('start>set>x>end', { set: action('set'), x: asks('note') });
    expect((await run.ask('planMigration', next)).obstacles[0]).to.deep.include({ nodeId: 'a', candidates: ['x'] });
    expect(await run.ask('planMigration', next, { a: 'x' })).to.deep.equal({
      carried: [{ nodeId: 'a', to: 'x', kind: 'task', count: 1 }],
      obstacles: [],
    });
    expect((await run.refusal('migrate', next, { a: 'y' })).message).to.contain('“y”, which is no node');
  });
});
