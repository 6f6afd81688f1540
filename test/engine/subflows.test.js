import { expect } from 'chai';
import { earlierAnswers } from '../../src/engine/earlier/answers.js';
import { action, all, button, call, drawn, join, otherwise, sketch, when } from '../support/sketch.js';
import { DAY } from '../support/time.js';
import { asks, collect, device, drive, each, over } from './scoped-driver.js';

const line = (v, more) => sketch('start>v>next>end', { v }, more);
const again = { 'next>v': when('context.again'), 'next>end': otherwise };

describe('a drawn subflow', () => {
  it('shares `branch` in both directions', async () => {
    const v = drawn('start1>a>end1', { a: { config: { title: 'branch.first' } } });
    const j = join('wait_all', collect('seen', 'branch.second'));
    const run = await drive(sketch('start>s>pre>v>j s>b>j j>end', { s: all, v, j }));
    await run.complete('pre', { first: 'Hello' });
    await run.answer('Hello', { second: 1 });
    await run.complete('b');
    expect(run.instance.context.seen).to.deep.equal([1, null]);
  });

  it('waits for its last token, and is cancelled if none but a reminder reached an end', async () => {
    const v = drawn('start1>a>end1 a>nudge>end2', { 'a>nudge': { timer: { after: 'P1D' } } });
    const workflow = sketch('start>s>v>j s>b>j j>end', { s: all, v, j: join('wait_all') });
    const done = await drive(workflow);
    await done.advance(1);
    for (const id of ['a', 'b']) await done.complete(id);
    expect(done.open).to.deep.equal(['nudge']);

    const cancelled = await drive(workflow);
    await cancelled.advance(1);
    await cancelled.complete('nudge');
    await cancelled.cancel('a');
    expect([cancelled.incidents, cancelled.visits('v')[0].outcome]).to.deep.equal([
      ['j: BRANCH_CANCELLED'],
      'cancelled',
    ]);
  });

  it('sends no further branch of a split once the first has terminated it', async () => {
    const v = drawn('start1>s>end1 s>a>end2', { s: all, end1: { config: { terminate: true } } });
    const run = await drive(line(v));
    expect([run.open, run.visits('a')]).to.deep.equal([['next'], []]);
  });

  it('can be cancelled as a whole, but not completed from outside', async () => {
    const run = await drive(line(drawn('start1>a>end1')));
    expect((await run.refusal('completeNode', 'v', { status: 'completed' })).code).to.equal('INVALID_COMMAND');
    await run.cancel('v');
    expect(run.instance.status).to.equal('cancelled');
  });

  it('is closed by an error handler’s jump out of it, and cannot be jumped into', async () => {
    const workflow = sketch('start>pre>v>next>end', { v: drawn('start1>a>end1 start1>b>end1') });
    const jumpTo = (targetNodeId) =>
      drive(workflow, {}, { errorHandler: () => ({ action: 'transition', targetNodeId }) });
    const out = await jumpTo('next');
    await out.complete('pre');
    await out.fail('a');
    expect(out.open).to.deep.equal(['next']);
    const into = await jumpTo('a');
    await into.fail('pre');
    expect(into.instance.status).to.equal('failed');
  });

  it('loses its answers of an earlier round when this round goes past it', async () => {
    const members = {
      v: drawn('start1>a>end1'),
      c: { type: 'gateway' },
      'c>v': when('!context.again'),
      'c>next': otherwise,
      'next>c': when('context.again'),
      'next>end': otherwise,
    };
    const run = await drive(sketch('start>c>v>next>c c>next>end', members, { defaults: { freshRounds: true } }));
    await run.complete('a', { ok: true });
    await run.complete('next', { again: true });
    expect(run.instance.context.ok).to.equal(null);
  });

  it('clears an earlier round inside one item alone', async () => {
    const inner = {
      ask: { config: { title: 'each.item' } },
      'ask>boss': when('context.big'),
      'ask>check': otherwise,
      'check>ask': when('context.redo'),
      'check>end1': otherwise,
    };
    const v = over(drawn('start1>ask>boss>check>ask ask>check>end1', inner), {
      join: { kind: 'wait_all', ...collect('oks', 'context.ok') },
    });
    const run = await drive(line(v, { defaults: { freshRounds: true } }), { list: ['x', 'y'] });
    for (const [item, redo] of [
      ['x', false],
      ['y', true],
    ]) {
      await run.answer(item, { big: true });
      await run.complete('boss', { ok: true });
      await run.complete('check', { redo });
    }
    await run.answer('y', { big: false });
    await run.complete('check', { redo: false });
    expect(run.instance.context.oks).to.deep.equal([true, null]);
  });

  it('holds its timeout for a task inside that is out on a copy, and takes only a timely answer', () => {
    const v = drawn('start1>a>end1', {}, { timeout: 'P1D' });
    const home = device(sketch('start>v>next>end v>late>end', { v, 'v>late': { isTimeout: true } }));
    home.take({ type: 'send' });
    home.tickOn(3);
    expect(home.token('a').task).to.include({ due: DAY, held: DAY });
    expect(home.answer('a', {}, { answeredAt: 2 * DAY }).refusal.code).to.equal('DEADLINE_PASSED');
    home.answer('a', {}, { answeredAt: DAY - 1 });
    expect(home.open()).to.deep.equal(['next']);
  });

  it('gives a visit the same id in every order', () => {
    const workflow = line(over(drawn('start1>a>b>end1', { a: { config: { title: 'each.item' } } })));
    const [one, other] = [
      ['x', 'y'],
      ['y', 'x'],
    ].map((order) => {
      const home = device(workflow, { list: ['x', 'y'] });
      for (const title of [...order, 'b', 'b']) home.answer(title);
      return home.history.map(({ id }) => id).toSorted((a, b) => a.localeCompare(b));
    });
    expect(one).to.deep.equal(other);
    expect(new Set(one).size).to.equal(one.length);
  });
});

describe('a called workflow', () => {
  const start = {
    config: {
      inputs: [
        { name: 'n', type: 'number', required: true },
        { name: 'unit', defaultValue: 'bar' },
      ],
    },
  };
  const measure = sketch(
    'start>read>end',
    { start, read: { config: { title: 'context.n += context.unit += branch.outer' } } },
    { id: 'measure' },
  );
  const outputs = [{ contextKey: 'half', expression: 'context.value / 2' }];
  const calling = (v, more) =>
    sketch(
      'start>pre>v>next>end',
      { v, pre: action('set', { inputs: { outer: "'!'" } }) },
      { workflows: [measure], ...more },
    );

  it('gets its inputs and defaults and nothing else, once for each item', async () => {
    const v = over(call('measure', { inputs: { n: 'each.item' }, outputs }), {
      join: { kind: 'wait_all', ...collect('halves', 'branch.half') },
    });
    const run = await drive(calling(v), { list: [1, 2] });
    expect(run.open).to.deep.equal(['v/read', 'v/read']);
    await run.answer('2bar', { value: 8 });
    await run.answer('1bar', { value: 6 });
    expect(run.instance.context).to.deep.equal({ list: [1, 2], outer: '!', halves: [3, 4] });
  });

  it('is known to executors and listeners by the ids that the calls take', async () => {
    const seen = [];
    const executors = { send: ({ node }) => ({ status: 'pending', output: { at: node.id } }) };
    const listeners = [
      { onNodeEntered: (_, { id }) => seen.push(id), onEdgeFollowed: (_, { target }) => seen.push(target) },
    ];
    const workflows = [sketch('start>ask>end', { ask: action('send') }, { id: 'sub' })];
    const v = call('sub', { outputs: [{ contextKey: 'at', expression: 'context.at' }] });
    const run = await drive(line(v, { workflows }), {}, { executors, listeners });
    expect(seen).to.deep.equal(['start', 'v', 'v', 'v/start', 'v/ask', 'v/ask']);
    await run.complete('v/ask');
    expect(run.instance.context).to.deep.equal({ at: 'v/ask' });
  });

  it('does not start on inputs that its fields refuse', async () => {
    const { instance } = await drive(calling(call('measure', { inputs: { n: 'context.missing' } })));
    expect(instance.failureReason).to.match(/“v” could not start “Sketch”.* n: /);
  });

  it('is not run again to correct an output', async () => {
    const run = await drive(
      calling(call('measure', { inputs: { n: 1 }, outputs }), { defaults: { onError: 'incident' } }),
    );
    await run.complete('v/read', { value: 'high' });
    expect(run.incidents).to.deep.equal(['v: OUTPUT_MAPPING']);
    await run.resolve('retry', { value: 10 });
    expect([run.instance.context, run.visits('v/read').length]).to.deep.equal([{ outer: '!', half: 5 }, 1]);
  });
});

describe('earlier answers in items and subflows', () => {
  function earlierAt(home, title) {
    const { answers, prefill } = earlierAnswers(
      home.graph,
      home.history,
      home.history[home.token(title).seq],
      home.state.context,
    );
    return {
      prefill,
      shown: answers.map(({ step, values, round }) => `${step} ${Object.values(values).map(String).join()} ${round}`),
    };
  }
  const note = (title) => ({ config: { title, outputs: [{ name: 'note' }] } });

  it('shows an item its own steps and those before, and the step behind every item', () => {
    const v = over(drawn('start1>a>b>end1', { a: note('each.item'), b: { config: { title: "'b' += each.item" } } }));
    const home = device(sketch('start>pre>v>next>end', { v, pre: asks('site') }), { list: ['x', 'y'] });
    home.answer('pre', { site: 'quay' });
    home.answer('x', { note: 'one' });
    home.answer('y', { note: 'two' });
    expect(earlierAt(home, 'by').shown).to.deep.equal(['pre quay this', 'a two this']);
    for (const title of ['bx', 'by']) home.answer(title);
    expect(earlierAt(home, 'next').shown).to.deep.equal(['pre quay this', 'x one this', 'y two this']);
  });

  it('fills an item’s form from that item’s last round, wherever it now stands in the list', () => {
    const next = {
      config: {
        outputs: [
          { name: 'again', type: 'boolean' },
          { name: 'list', type: 'object' },
        ],
      },
    };
    const home = device(sketch('start>v>next>v next>end', { v: each({}, note('each.item').config), next, ...again }), {
      list: ['x', 'y'],
    });
    home.answer('x', { note: 'one' });
    home.answer('y', { note: 'two' });
    home.answer('next', { again: true, list: ['z', 'x'] });
    expect(earlierAt(home, 'x').prefill).to.deep.equal({ note: 'one' });
    expect(earlierAt(home, 'z').prefill).to.equal(undefined);
    expect(earlierAt(home, 'z').shown.join()).not.to.match(/one|two/);
  });

  it('fills the forms of a step that is taken up again, even after a second stop', () => {
    const v = drawn('start1>a>b>c>end1', {
      a: note(),
      b: { config: { outputs: [{ name: 'more' }, { name: 'counted', type: 'boolean' }] } },
    });
    const home = device(sketch('start>v>end v>held>v', { v, 'v>held': button('Stop') }));
    home.answer('a', { note: 'one' });
    home.answer('b', { more: 'two', counted: true });
    for (let stops = 0; stops < 2; stops++) {
      home.press('v-held');
      home.answer('held');
      expect(earlierAt(home, 'a').prefill).to.deep.equal({ note: 'one' });
    }
    home.answer('a', { note: 'new' });
    expect(earlierAt(home, 'b')).to.deep.equal({ prefill: { more: 'two', counted: true }, shown: ['a new this'] });
  });
});
