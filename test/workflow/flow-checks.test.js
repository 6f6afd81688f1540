import { expect } from 'chai';
import { wordProblem } from '../../src/messages/word-problem.js';
import { regionOf } from '../../src/workflow/compile.js';
import { validateWorkflow } from '../../src/workflow/validate.js';
import { all, join, otherwise, sketch, vote, when } from '../support/sketch.js';

const errors = (...args) =>
  validateWorkflow(sketch(...args)).flatMap(({ severity, code, nodeId }) =>
    severity === 'error' ? `${nodeId}: ${code}` : [],
  );
const warned = (wanted, ...args) =>
  validateWorkflow(sketch(...args)).flatMap(({ code, nodeId }) => (code === wanted ? nodeId : []));
const maybe = when('context.x');
const timer = { timer: { after: 'P1D' } };

describe('inferred forks', () => {
  const PAIR = 'start>f f>a>j f>b>j j>end';
  for (const [shape, [text, members, expected]] of Object.entries({
    'branches that never meet or end': [
      'start>f start>end f>a>a2>a f>b>b2>b',
      { 'start>f': maybe, 'start>end': otherwise },
      ['FORK_WITHOUT_JOIN'],
    ],
    'a branch that can end around the join': [
      `${PAIR} a>end2`,
      { 'a>j': maybe, 'a>end2': otherwise },
      ['PARALLEL_BRANCH_REACHES_END'],
    ],
    'a branch that returns to the fork': [`${PAIR} a>f`, { 'a>j': maybe, 'a>f': otherwise }, ['PARALLEL_REGION_CYCLE']],
    'two edges of one branch into the join': [
      `${PAIR} a>x>j`,
      { 'a>j': maybe, 'a>x': otherwise },
      ['UNBALANCED_PARALLEL'],
    ],
    'branches that share a step': [
      'start>f f>a>m f>b>m m>j f>c>j j>end',
      {},
      ['UNBALANCED_PARALLEL', 'CROSSING_PARALLEL_REGIONS'],
    ],
    'a loop from behind the join into a branch': [
      `${PAIR} j>a`,
      { 'j>a': maybe, 'j>end': otherwise },
      ['CROSSING_PARALLEL_REGIONS'],
    ],
    'a reminder that leaves a branch': [`${PAIR} a>m>end2`, { 'a>m': timer }, []],
    'a reminder that rejoins its branch': [
      'start>f f>a>k>j a>m>k f>b>j j>end',
      { 'a>m': timer, k: join('matching') },
      [],
    ],
    'a written region inside a branch': [
      'start>f f>c c>x>k c>y>k k>j f>b>j j>end',
      { c: all, k: join('threshold', { count: 1 }) },
      [],
    ],
    'a fork in a loop with no end': [
      'start>f start>end f>a>j f>b>j j>f',
      { 'start>f': maybe, 'start>end': otherwise },
      [],
    ],
    'a side exit under a written join': [
      `${PAIR} a>end2`,
      { 'a>j': maybe, 'a>end2': otherwise, j: join('matching') },
      [],
    ],
    'an inner fork whose timeout goes around its join': [
      'start>o o>f f>a>j f>b>j j>m f>m m>k o>c>k k>end',
      { f: { config: { timeout: 'P1D' } }, 'f>m': { isTimeout: true } },
      [],
    ],
  })) {
    it(`${expected.length > 0 ? 'refuses' : 'accepts'} ${shape}`, () => {
      expect(errors(text, members)).to.deep.equal(expected.map((code) => `f: ${code}`));
    });
  }

  it('refuses a timer from outside into a branch', () => {
    expect(errors('start>r>f f>a>j f>b>j j>end r>a', { 'r>a': timer })).to.include('f: CROSSING_PARALLEL_REGIONS');
  });

  it('offers the way out in the message', () => {
    const { message } = validateWorkflow(sketch('start>a>end start>b>end2')).find(
      ({ severity }) => severity === 'error',
    );
    expect(wordProblem(message))
      .to.include('set its “Take” to “Every path that applies, at once”')
      .and.to.include('choose how to “Continue”');
  });
});

describe('written joins', () => {
  const PAIR = 'start>s s>a>j s>b>j';
  const waitAll = join('wait_all');
  const counting = (count) => join('threshold', { count });
  const CHOICE = `${PAIR} b>c c>x>j c>y>j j>end`;
  const choice = { c: all, 'b>j': maybe, 'b>c': otherwise };
  for (const [shape, [text, members, expected]] of Object.entries({
    'a loop from behind into a branch': [
      `${PAIR} j>x>a x>end`,
      { 'x>a': maybe, 'x>end': otherwise },
      ['j: JOIN_PATH_AVOIDS_SPLIT'],
    ],
    'two joins that wait for each other': [
      `${PAIR} s>c>k j>k k>j k>end`,
      { k: waitAll, 'k>j': maybe, 'k>end': otherwise },
      ['j: JOIN_PATH_AVOIDS_SPLIT', 'k: JOIN_PATH_AVOIDS_SPLIT'],
    ],
    'a waiting join behind a closed split': [
      'start>s start>j s>a>k s>b>k k>j>end',
      { k: waitAll, 'start>s': maybe, 'start>j': otherwise },
      ['j: JOIN_WITHOUT_SPLIT'],
    ],
    'an edge of a shared split that leads both ways': [
      'start>s s>a>k s>b>k b>j k>j>end',
      { k: waitAll, b: { split: 'all' } },
      ['j: JOIN_BYPASSES_INNER_JOIN'],
    ],
    'two joins of an inner split that both lead on': [
      'start>s s>a>j s>c c>p>k c>q>k c>x>l c>y>l k>j l>j j>end',
      { c: all, k: waitAll, l: waitAll },
      ['j: JOIN_BYPASSES_INNER_JOIN'],
    ],
    'an inner split closed in stages': [
      'start>s s>a>j s>c c>p>k c>q>k k>l c>x>l l>j j>end',
      { c: all, k: waitAll, l: waitAll },
      [],
    ],
    'a count that a choice’s wider way can meet': [CHOICE, { ...choice, j: counting(3) }, []],
    'a count that takes in an inner join of timers': [
      'start>r>j>end r>m>k r>n>k k>j',
      { 'r>m': timer, 'r>n': timer, k: join('matching'), j: counting(2) },
      [],
    ],
    'a count that needs both ways of a choice': [CHOICE, { ...choice, j: counting(4) }, ['j: JOIN_COUNT_UNREACHABLE']],
    'a count that needs a timer to fire twice': [
      'start>r>j r>m>j j>end',
      { 'r>m': { timer: { after: 'P1D', every: 'P1D' } }, j: counting(3) },
      ['j: JOIN_COUNT_UNREACHABLE'],
    ],
    'a count that needs a loop to come round twice': [
      `${PAIR} b>b j>end`,
      { b: { split: 'all' }, 'b>b': maybe, j: counting(3) },
      ['j: JOIN_COUNT_UNREACHABLE'],
    ],
    'a share of branches that a timer sends': [
      'start>r>j r>m>j j>end',
      { 'r>m': timer, j: vote({ percent: 50 }) },
      ['j: QUORUM_SHARE_UNKNOWN'],
    ],
    'a share where a reminder only leaves': [`${PAIR} a>m>end2 j>end`, { 'a>m': timer, j: vote({ percent: 50 }) }, []],
    'a timer’s branch that meets the step’s own': ['start>r>d>end r>m>d', { 'r>m': timer }, ['d: JOIN_NOT_DECLARED']],
    'a branch that meets an inner join’s token': [`${PAIR} j>m s>c>m m>end`, {}, ['m: JOIN_NOT_DECLARED']],
    'two branches that can both loop back': [
      'start>p>s s>a>j s>b>j a>p b>p j>end',
      { 'a>p': maybe, 'b>p': maybe, 'a>j': otherwise, 'b>j': otherwise },
      ['p: JOIN_NOT_DECLARED'],
    ],
    'a choice that merges inside a branch': [
      'start>s s>a>x>m a>y>m m>j s>b>j j>end',
      { 'a>x': maybe, 'a>y': otherwise },
      [],
    ],
    'branches that meet only at an end': ['start>s s>a>end s>b>end', {}, []],
  })) {
    it(`${expected.length > 0 ? 'refuses' : 'accepts'} ${shape}`, () => {
      expect(errors(text, Object.assign({ s: all, j: waitAll }, members))).to.have.members(expected);
    });
  }

  it('warns of a wait_all behind a timeout that leads away, but not behind a timer', () => {
    const members = { s: all, j: waitAll, a: { config: { timeout: 'P1D' } }, 'a>end2': { isTimeout: true } };
    expect(warned('WAIT_ALL_MAY_STALL', `${PAIR} j>end a>end2`, members)).to.deep.equal(['j']);
    expect(warned('WAIT_ALL_MAY_STALL', `${PAIR} j>end a>end2`, { s: all, j: waitAll, 'a>end2': timer })).to.deep.equal(
      [],
    );
  });

  it('gives a join’s split and all that lies between', () => {
    const region = regionOf(sketch(`${PAIR} s>side>end2 j>end`, { s: all, j: waitAll }), 'j');
    expect(region).to.deep.equal({ splitId: 's', nodeIds: ['a', 'b'], edgeIds: ['a-j', 'b-j', 's-a', 's-b'] });
  });
});

describe('parallel writes', () => {
  const writes = { config: { outputs: [{ name: 'v' }] } };
  const shows = { config: { inputs: { Value: 'context.v' } } };
  const conflicts = (members) =>
    warned('PARALLEL_WRITE_CONFLICT', 'start>before before>a>a2>j before>b>j j>after>end', members);

  it('warns where a concurrent step shows the key', () => {
    expect(conflicts({ a2: writes, b: shows })).to.deep.equal(['a2']);
    expect(conflicts({ a: writes, b: { config: { body: 'So far: ${context.v}' } } })).to.deep.equal(['a']);
  });

  it('warns of two concurrent writers only if the key is read from the context later', () => {
    expect(conflicts({ a: writes, b: writes, after: shows })).to.deep.equal(['a', 'b']);
    expect(
      conflicts({ a: writes, b: writes, before: shows, after: { config: { inputs: { Value: 'branch.v' } } } }),
    ).to.deep.equal([]);
  });

  it('warns behind a join that does not wait', () => {
    const behind = (j) => conflicts({ before: { split: 'all' }, a: writes, j, after: shows });
    expect([behind(join('immediate')), behind(join('matching'))]).to.deep.equal([['a'], []]);
  });

  it('says nothing of steps that follow each other', () => {
    expect(
      conflicts({ before: writes, a: writes, a2: { config: { ...writes.config, ...shows.config } }, after: shows }),
    ).to.deep.equal([]);
  });
});
