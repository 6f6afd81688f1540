// The workflow control-flow patterns that docs/joins.md says are supported, each under its number and name.
import { expect } from 'chai';
import { action, all, button, drawn, join, otherwise, sketch, when } from '../support/sketch.js';
import { begin, refusalOf } from './driver.js';

/** Plays moves, each a step to complete or a function of the run, and expects after each the steps that are open. */
async function play(workflow, first, ...moves) {
  const run = await begin(workflow, { people: ['Ann', 'Ben', 'Cy'] });
  const open = () => run.open.join(' ');
  expect(open()).to.equal(first);
  for (const [move, expected, output = {}] of moves) {
    await (typeof move === 'string' ? run.complete(move, output) : move(run));
    expect(open(), `after ${String(move)}`).to.equal(expected);
  }
  expect(run.incidents).to.deep.equal([]);
  return run;
}

const press = (edgeId) => (run) => run.call('press', edgeId, {});
const event = (type) => (run) => run.call('deliverEvent', { type });
const receiver = (eventType, lookback) => ({ type: 'receive-event', config: { eventType, lookback } });
const three = (j, members) => sketch('start>s>a>j>next>end s>b>j s>c>j', { s: all, j, ...members });
const some = { 's>a': when('true'), 's>b': when('true'), 's>c': when('false') };
const each = (settings, list = 'context.people') => ({ forEach: { in: list, join: settings?.join } });
const listed = (v) => sketch('start>v>next>end', { v });
const choice = sketch('start>ask>a>next>end ask>b>next', { 'ask>a': when('context.go'), 'ask>b': otherwise });
const stoppable = (v) => sketch('start>v>next>end v>held>end', { v, 'v>held': button('Stop') });

describe('control-flow patterns', () => {
  it('1 Sequence', () => play(sketch('start>a>b>end'), 'a', ['a', 'b'], ['b', '']));

  it('2 Parallel Split', () => play(three(join('wait_all')), 'a b c'));

  it('3 Synchronization', () => play(three(join('wait_all')), 'a b c', ['c', 'a b'], ['a', 'b'], ['b', 'next']));

  it('4 Exclusive Choice', async () => {
    await play(choice, 'ask', ['ask', 'a', { go: true }]);
    await play(choice, 'ask', ['ask', 'b', { go: false }]);
  });

  it('5 Simple Merge', async () => {
    await play(choice, 'ask', ['ask', 'a', { go: true }], ['a', 'next']);
    await play(choice, 'ask', ['ask', 'b', { go: false }], ['b', 'next']);
  });

  it('6 Multi-Choice', () => play(three(join('matching'), some), 'a b'));

  it('7 Structured Synchronizing Merge', () => play(three(join('matching'), some), 'a b', ['b', 'a'], ['a', 'next']));

  it('8 Multi-Merge', () => play(three(join('immediate')), 'a b c', ['a', 'b c next'], ['b', 'c next next']));

  it('9 Structured Discriminator', () => {
    const workflow = three(join('threshold', { count: 1, whenFired: 'ignore' }));
    return play(workflow, 'a b c', ['b', 'a c next'], ['a', 'c next'], ['c', 'next']);
  });

  it('10 Arbitrary Cycles', () => {
    const go = when('context.go');
    // The loop of a and b has two ways in, and two ways out.
    const members = { 'ask>a': go, 'ask>b': otherwise, 'a>b': go, 'a>end': otherwise, 'b>a': go, 'b>end': otherwise };
    const workflow = sketch('start>ask>a>b>a ask>b a>end b>end', members);
    return play(
      workflow,
      'ask',
      ['ask', 'b', { go: false }],
      ['b', 'a', { go: true }],
      ['a', 'b'],
      ['b', '', { go: false }],
    );
  });

  it('11 Implicit Termination', async () => {
    const run = await play(sketch('start>s>a>end s>b>end2', { s: all }), 'a b', ['a', 'b'], ['b', '']);
    expect(run.instance.status).to.equal('completed');
  });

  it('12 Multiple Instances without Synchronization', () => {
    const workflow = sketch('start>s>v>end s>a>next>end2', { s: all, v: each() });
    return play(workflow, 'a v v v', ['a', 'next v v v'], ['v', 'next v v']);
  });

  it('13 Multiple Instances with a Priori Design-Time Knowledge', () =>
    play(listed(each(undefined, '[1, 2]')), 'v v', ['v', 'v'], ['v', 'next']));

  it('14 Multiple Instances with a Priori Run-Time Knowledge', () => {
    const workflow = sketch('start>ask>v>next>end', { v: each() });
    return play(workflow, 'ask', ['ask', 'v v', { people: ['Di', 'Ed'] }], ['v', 'v'], ['v', 'next']);
  });

  it('15 Multiple Instances without a Priori Run-Time Knowledge', () => {
    const add = (run) => run.call('addItem', 'v', 3);
    return play(listed(each(undefined, '[1, 2]')), 'v v', ['v', 'v'], [add, 'v v'], ['v', 'v'], ['v', 'next']);
  });

  it('16 Deferred Choice', async () => {
    const workflow = sketch('start>r>a>end r>b>end', { r: receiver('paid'), 'r>b': { on: { event: 'refused' } } });
    await play(workflow, 'r', [event('paid'), 'a']);
    await play(workflow, 'r', [event('refused'), 'b']);
  });

  it('18 Milestone', async () => {
    const workflow = sketch('start>v>next>end v>ask>end2', { 'v>ask': button('Ask', { keepOpen: true }) });
    const run = await play(workflow, 'v', [press('v-ask'), 'ask v'], ['ask', 'v'], ['v', 'next']);
    expect(await refusalOf(press('v-ask')(run))).to.have.property('code', 'NOT_OPEN');
  });

  it('19 Cancel Task', () => play(stoppable({}), 'v', [press('v-held'), 'held']));

  it('20 Cancel Case', async () => {
    const run = await play(three(join('wait_all')), 'a b c', [(it) => it.call('cancelWorkflow'), '']);
    expect(run.instance.status).to.equal('cancelled');
  });

  it('21 Structured Loop', () => {
    const workflow = sketch('start>a>check>a check>next>end', {
      'check>a': when('context.again'),
      'check>next': otherwise,
    });
    const rounds = [
      ['a', 'check'],
      ['check', 'a', { again: true }],
      ['a', 'check'],
      ['check', 'next', { again: false }],
    ];
    return play(workflow, 'a', ...rounds);
  });

  const signalled = (lookback) =>
    sketch('start>tell>a>r>next>end', {
      tell: action('signal', { inputs: { type: "'paid'" } }),
      r: receiver('paid', lookback),
    });

  it('23 Transient Trigger', () => play(signalled('none'), 'a', ['a', 'r'], [event('paid'), 'next']));

  it('24 Persistent Trigger', () => play(signalled('run-start'), 'a', ['a', 'next']));

  it('25 Cancel Region', () => {
    const off = { on: { event: 'off' } };
    const workflow = sketch('start>s>v>end s>c>end s>d>tell>end s>e>end v>end2 c>end2', {
      s: all,
      v: drawn('start1>s1>a>end1 s1>b>end1', { s1: all }),
      tell: action('signal', { inputs: { type: "'off'" } }),
      'v>end2': off,
      'c>end2': off,
    });
    return play(workflow, 'a b c d e', ['d', 'e']);
  });

  it('26 Cancel Multiple Instance Task', () =>
    play(stoppable(each()), 'v v v', ['v', 'v v'], [press('v-held'), 'held']));

  it('27 Complete Multiple Instance Task', () => {
    const workflow = listed(each(join('wait_all', { timeout: { after: 'P1D' } })));
    return play(workflow, 'v v v', ['v', 'v v'], [(run) => run.advance(1), 'next']);
  });

  it('29 Cancelling Discriminator', () => play(three(join('threshold', { count: 1 })), 'a b c', ['b', 'next']));

  it('30 Structured Partial Join', () => {
    const workflow = three(join('threshold', { count: 2, whenFired: 'ignore' }));
    return play(workflow, 'a b c', ['b', 'a c'], ['c', 'a next'], ['a', 'next']);
  });

  it('32 Cancelling Partial Join', () =>
    play(three(join('threshold', { count: 2 })), 'a b c', ['b', 'a c'], ['c', 'next']));

  it('34 Static Partial Join for Multiple Instances', () => {
    const workflow = listed(each(join('threshold', { count: 2, whenFired: 'ignore' })));
    return play(workflow, 'v v v', ['v', 'v v'], ['v', 'next v'], ['v', 'next']);
  });

  it('35 Cancelling Partial Join for Multiple Instances', () =>
    play(listed(each(join('threshold', { count: 2 }))), 'v v v', ['v', 'v v'], ['v', 'next']));

  it('43 Explicit Termination', async () => {
    const run = await play(sketch('start>s>a>end s>b>end2', { s: all, end: { config: { terminate: true } } }), 'a b', [
      'a',
      '',
    ]);
    expect(run.instance.status).to.equal('completed');
  });
});
