import { expect } from 'chai';
import { all, join, otherwise, sketch, vote, when } from '../support/sketch.js';
import { begin } from './driver.js';
import RELEASED from './fixtures/instance-v1.json' with { type: 'json' };

const FRESH = { defaults: { freshRounds: true } };
const choice = { type: 'gateway', split: 'first' };
const again = { 'check>s': when('context.again'), 'check>end': otherwise };

async function play(workflow, ...answers) {
  const run = await begin(workflow);
  for (const [step, output] of answers) await run.complete(step, output);
  return run;
}

describe('a join that goes on without a branch', () => {
  const inspection = (j) => sketch('start>s s>a>j s>b>c>j j>check>s check>end', { s: all, j, ...again });
  const firstRound = [
    ['a', { roof: 1 }],
    ['b', { sound: true }],
    ['c', { tested: true }],
    ['check', { again: true }],
  ];

  it('clears what that branch answered in an earlier round, and says so', async () => {
    const run = await play(inspection(join('wait_all')), ...firstRound, ['a', { roof: 2 }]);
    await run.cancel('b');
    await run.resolve('fire');
    expect(run.instance.context).to.include({ roof: 2, sound: null, tested: null });
    expect(run.notes('cleared')[0].changes).to.deep.equal([
      { key: 'sound', from: true, nodeId: 'b' },
      { key: 'tested', from: true, nodeId: 'c' },
    ]);
  });

  it('keeps what the branch answered in this round before it was withdrawn', async () => {
    const timed = join('wait_all', { timeout: { after: 'P1D' } });
    const run = await play(inspection(timed), ...firstRound, ['b', { sound: false }], ['a', {}]);
    await run.advance(2);
    expect(run.instance.context).to.include({ sound: false, tested: null });
  });

  it('keeps a key that another step has written since', async () => {
    const run = await play(inspection(join('matching')), ...firstRound, ['a', { sound: 'new' }]);
    await run.cancel('b');
    expect(run.instance.context).to.include({ sound: 'new', tested: null });
  });

  it('takes it out of `branch` too', async () => {
    const members = { s: all, j: join('matching'), ...again, check: { config: { inputs: { Sound: 'branch.sound' } } } };
    const run = await play(sketch('start>s s>a>j s>b>c>j j>check>s check>end', members), ...firstRound, ['a', {}]);
    await run.cancel('b');
    expect(run.visits('check').map(({ input }) => input.Sound)).to.deep.equal([true, null]);
  });

  it('does so for an instance that version 0.1 left in its second round', async () => {
    const run = await begin(RELEASED.workflow);
    run.instance = RELEASED.instance;
    await run.complete('a');
    await run.resolve('fire');
    expect(run.open).to.deep.equal(['check']);
    expect(run.instance.context.sound).to.equal(null);
    const closed = RELEASED.instance.history.filter(({ note, completedOn }) => note ?? completedOn);
    expect(run.instance.history).to.deep.include.members(closed);
  });
});

describe('fresh rounds', () => {
  const purchase = (more, members) =>
    sketch(
      'start>ask>c c>boss>m c>m m>redo>c m>pay>end redo>end',
      {
        c: choice,
        m: choice,
        'c>boss': when('context.amount > 1000'),
        'c>m': otherwise,
        'm>redo': when('context.ok == false'),
        'm>pay': otherwise,
        'redo>end': when('context.withdrawn'),
        'redo>c': otherwise,
        ...members,
      },
      more,
    );
  const lowered = [
    ['ask', { amount: 5000 }],
    ['boss', { ok: false }],
    ['redo', { amount: 800, why: 'Less' }],
  ];

  it('forget a bypassed refusal, and keep what was corrected on the way back', async () => {
    const run = await play(purchase(FRESH), ...lowered);
    expect(run.open).to.deep.equal(['pay']);
    expect(run.instance.context).to.deep.equal({ amount: 800, ok: null, why: 'Less' });
  });

  it('leave the answer of a step with keepAnswer, and of a workflow that does not ask for them', async () => {
    for (const workflow of [purchase(), purchase(FRESH, { boss: { config: { keepAnswer: true } } })]) {
      expect((await play(workflow, ...lowered)).open).to.deep.equal(['redo']);
    }
  });

  it('forget the refusal of a bypassed step that sends the work back itself', async () => {
    const members = {
      'ask>boss': when('context.amount > 1000'),
      'ask>pay': otherwise,
      'boss>ask': when('!context.ok'),
      'boss>pay': otherwise,
    };
    const workflow = sketch('start>ask>boss>pay>end boss>ask ask>pay', members, FRESH);
    const run = await play(workflow, ['ask', { amount: 5000 }], ['boss', { ok: false }], ['ask', { amount: 800 }]);
    expect(run.instance.context).to.deep.equal({ amount: 800, ok: null });
  });

  it('forget such a refusal where the two ways have ends of their own', async () => {
    const paths = {
      'ask>boss': when('context.amount > 1000'),
      'ask>small': otherwise,
      'boss>ask': when('!context.ok'),
      'boss>big': otherwise,
    };
    const workflow = sketch('start>ask>boss>big>end boss>ask ask>small>end2', paths, FRESH);
    const run = await play(workflow, ['ask', { amount: 5000 }], ['boss', { ok: false }], ['ask', { amount: 800 }]);
    expect(run.instance.context).to.deep.equal({ amount: 800, ok: null });
  });

  it('keep a bypassed step’s correction of an answer from before the loop', async () => {
    const amount = { config: { outputs: [{ name: 'amount', type: 'number' }] } };
    const paths = { 's>adjust': when('context.amount > 1000'), 's>check': otherwise, ...again };
    const workflow = sketch(
      'start>ask>s>adjust>check>s s>check>end',
      { ask: amount, adjust: amount, s: choice, ...paths },
      FRESH,
    );
    const run = await play(
      workflow,
      ['ask', { amount: 5000 }],
      ['adjust', { amount: 900 }],
      ['check', { again: true }],
    );
    expect(run.instance.context.amount).to.equal(900);
  });

  it('forget the answer of a branch that a split does not send this time', async () => {
    const members = {
      s: all,
      j: vote({ percent: 100 }),
      's>b': when('context.big'),
      'check>ask': when('context.again'),
      'check>end': otherwise,
    };
    const workflow = sketch('start>ask>s s>a>j s>b>j j>check>ask check>end', members, FRESH);
    const run = await play(workflow, ['ask', { big: true }], ['a', { vote: 'yes' }], ['b', { why: 'Dear' }]);
    await run.complete('check', { again: true });
    await run.complete('ask', { big: false });
    expect(run.instance.context).to.include({ why: null });
  });

  it('do not pass a task that timed out on its earlier answer', async () => {
    const members = { s: { config: { timeout: 'P1D' } }, 's>late': { isTimeout: true }, late: choice, ...again };
    const workflow = sketch('start>s>check>s s>late>check>end', members, FRESH);
    const run = await play(workflow, ['s', { ok: true }], ['check', { again: true }]);
    await run.advance(2);
    expect(run.instance.context.ok).to.equal(null);
  });
});
