import { expect } from 'chai';
import { explore } from './explore-in-words.js';
import { step } from '../../src/engine/step.js';
import { compileWorkflow } from '../../src/workflow/compile.js';
import { all, join, otherwise, sketch, vote, when } from '../support/sketch.js';

const graphOf = (...args) => compileWorkflow(sketch(...args)).graph;
const untriedIn = (...args) => explore(...args).untried.map(({ kind }) => kind);
const asking = (...outputs) => ({ config: { outputs } });

describe('exploring', () => {
  it('finds the one answer that stalls a wait_all, behind a wide fork, as a run that can be replayed', () => {
    const wide = Array.from({ length: 25 }, (_, i) => `start>w${i}>gate`).join(' ');
    const b = asking(
      { name: 'cost', label: 'Cost', type: 'number', required: true },
      { name: 'photo', type: 'object', widget: 'photo', required: true },
    );
    const graph = graphOf(`${wide} gate>s s>a>j s>b>j b>end2 j>end`, {
      s: all,
      j: join('wait_all'),
      b,
      'b>end2': when('context.cost > 500'),
      'b>j': otherwise,
    });
    const { finding } = explore(graph);
    expect(finding).to.include({ kind: 'incident', nodeId: 'j' });
    expect(finding.steps.at(-1)).to.equal('“b” is completed with Cost: 501.');
    const end = finding.commands.reduce((state, command) => step(graph, state, command).state, undefined);
    expect(end.incidents[0].code).to.equal('BRANCH_LEFT');
  });

  it('finds what only a timer brings about', () => {
    const members = { s: all, j: join('wait_all'), b: { config: { timeout: 'P1D' } }, 'b>end2': { isTimeout: true } };
    expect(explore(graphOf('start>s s>a>j s>b>j b>end2 j>end', members)).finding.steps.at(-1)).to.include(
      'Time passes',
    );
  });

  it('finds a failure and a dead end', () => {
    const a = asking({ name: 'ok', type: 'boolean', required: true });
    expect(explore(graphOf('start>a>end', { a, 'a>end': when('context.ok') })).finding.kind).to.equal('failure');
    const trap = graphOf('start>a>end a>b>c>b', { a, 'a>end': when('context.ok'), 'a>b': otherwise });
    expect(explore(trap).finding).to.include({ kind: 'dead-end', nodeId: 'b' });
  });

  it('sees that a rework loop comes round, and says that it tried everything', () => {
    const members = {
      check: { config: { candidateGroups: 'Managers', distinctFrom: ['a'] } },
      'check>f': when('context.again'),
      'check>end': otherwise,
    };
    expect(explore(graphOf('start>f f>a>check f>b>check check>f check>end', members))).to.deep.include({
      finding: undefined,
      untried: [],
    });
  });

  it('says which bound stopped it', () => {
    const graph = graphOf('start>a>end start>b>end start>c>end');
    expect(explore(graph, { maxStates: 3 }).states).to.equal(3);
    expect(untriedIn(graph, { maxStates: 3 })).to.include('states');
    expect(untriedIn(graph, { maxDepth: 2 })).to.include('depth');
    const picky = asking({ name: 'code', required: true, validIf: "form.code.startsWith('X')" });
    expect(untriedIn(graphOf('start>a>end', { a: picky }))).to.include('values');
    const impossible = asking({ name: 'code', required: true, validIf: 'false' });
    expect(untriedIn(graphOf('start>a>end', { a: impossible }))).to.include('answers');
  });

  /** A form, and two paths out of it with no "otherwise". */
  const twoWays = (first, second, ...fields) =>
    graphOf('start>a>end a>end2', { a: asking(...fields), 'a>end': when(first), 'a>end2': when(second) });
  const stallOf = (...args) => explore(twoWays(...args)).finding?.steps.at(-1);
  const amount = { name: 'amount', label: 'Amount', type: 'number', required: true };

  it('tries the gap between two limits, unless only whole numbers are taken', () => {
    const limits = ['context.amount <= 1000', 'context.amount >= 1001'];
    expect(stallOf(...limits, amount)).to.include('Amount: 1000.5');
    expect(explore(twoWays(...limits, { ...amount, integer: true }))).to.deep.include({
      finding: undefined,
      untried: [],
    });
    expect(stallOf('context.amount < -2.5', 'context.amount > -2.5', amount)).to.include('Amount: -2.5');
  });

  it('tries an answer that is hidden', () => {
    const costs = { name: 'costs', label: 'Any cost?', type: 'boolean', required: true };
    const limits = ['context.amount <= 1000', 'context.amount > 1000'];
    expect(stallOf(...limits, costs, { ...amount, showIf: 'form.costs' })).to.include(
      'Any cost?: No, Amount: not asked',
    );
  });

  it('tries a date on either side', () => {
    const day = { name: 'day', label: 'Day', widget: 'date', required: true };
    expect(stallOf("context.day == '2027-03-01'", "context.day > '2027-03-01'", day)).to.include('Day: 2027-02-28');
    expect(stallOf("context.day <= '2027-03-01'", "context.day > '2027-03-02'", day)).to.include('Day: 2027-03-02');
  });

  it('tries two answers that are compared with each other', () => {
    const budget = { ...amount, name: 'budget' };
    expect(stallOf('context.amount < context.budget', 'context.amount > context.budget', amount, budget)).to.be.a(
      'string',
    );
  });

  it('tries a compared answer around the other’s bounds, in another step too', () => {
    const members = { a: asking({ ...amount, min: 100 }), b: asking({ ...amount, name: 'granted' }) };
    const graph = graphOf('start>a>b>end', { ...members, 'b>end': when('context.granted < context.amount') });
    expect(explore(graph).finding.kind).to.equal('failure');
  });

  it('takes jobs that are each asked for separately for no rival outcomes', () => {
    const wanted = (name) => ({ name, type: 'boolean', required: true });
    const paths = { 'a>it': when('context.it'), 'a>hr': when('context.hr'), 'a>end3': otherwise };
    const graph = graphOf('start>a>it>end a>hr>end2 a>end3', {
      a: { ...asking(wanted('it'), wanted('hr')), split: 'all' },
      ...paths,
    });
    expect(explore(graph)).to.deep.include({ finding: undefined, untried: [] });
  });

  it('is not green where a condition calculates with an answer', () => {
    expect(untriedIn(twoWays('context.amount * 3 < 1000', 'context.amount * 3 >= 1000', amount))).to.include('values');
  });

  it('finds a task that nobody may answer', () => {
    const forAnn = (more) => ({ config: { assignee: 'Ann', ...more } });
    for (const a of [forAnn(), {}]) {
      const { finding } = explore(graphOf('start>a>b>end', { a, b: forAnn({ distinctFrom: ['a'] }) }));
      expect(finding).to.include({ kind: 'nobody', nodeId: 'b' });
      expect(finding.steps.at(-1)).to.equal('“a” is completed by Ann.');
    }
    const named = graphOf('start>a>b>end', {
      a: asking({ name: 'owner' }),
      b: { config: { assignee: 'context.owner' } },
    });
    expect(explore(named).finding.kind).to.equal('nobody');
  });

  it('finds a path that is never taken', () => {
    const members = {
      a: asking(amount),
      'a>b': when('context.amount > 10'),
      'a>c': when('context.amount > 20'),
      'a>end': otherwise,
    };
    const { finding } = explore(graphOf('start>a>b>end a>c>end a>end', members));
    expect(finding.kind).to.equal('never-taken');
    expect(finding.message).to.include('from “a” to “c”');
  });

  const approvals = (refusal) => {
    const members = { s: all, j: join('matching'), ask: { join: { kind: 'immediate' } } };
    for (const id of ['a', 'b']) {
      members[id] = asking({ name: id, type: 'boolean', required: true });
      members[`${id}>j`] = when(`context.${id}`);
      members[`${id}>${refusal}`] = otherwise;
    }
    return graphOf(`start>ask>s s>a>j s>b>j a>${refusal} b>${refusal} j>pay>end`, members);
  };

  it('finds an instance that is sent back, or refused, while it also goes on', () => {
    expect(explore(approvals('ask')).finding.message).to.include('back to “ask”');
    expect(explore(approvals('end2')).finding).to.include({ kind: 'two-outcomes' });
  });

  it('takes side work with an end of its own for no second outcome', () => {
    const members = { start: { config: { inputs: [amount] } }, s: all, 's>tell': when('context.amount > 5') };
    expect(explore(graphOf('start>s s>a>end s>tell>end2', members))).to.deep.include({
      finding: undefined,
      untried: [],
    });
  });

  it('finds a loop that no answer can leave', () => {
    const members = { a: asking(amount), 'b>c': when('context.amount > 5'), 'b>end': otherwise };
    expect(explore(graphOf('start>a>b>c>b b>end', members)).finding).to.include({ kind: 'dead-end' });
  });

  it('tries an answer at the last moment, where that changes which timer is first', () => {
    const j = join('wait_all', { timeout: { after: 'P3D', action: 'incident' } });
    const members = { s: all, j, w: { type: 'wait', config: { duration: 'P2D' } } };
    const limit = { a: { config: { timeout: 'P2D' } }, 'a>j': { isTimeout: true } };
    const { finding } = explore(graphOf('start>s s>j>end s>a>w>j a>j', { ...members, ...limit }));
    expect(finding.steps[1]).to.equal('Just before the next timer: “a” is completed.');
  });

  it('follows a very wide vote to its end, and says that it tried only some orders', () => {
    const ballots = Array.from({ length: 60 }, (_, i) => `s>v${i}>j`).join(' ');
    const members = { s: all, j: vote({ majority: true }), 'j>end': when("context.result == 'reached'") };
    expect(explore(graphOf(`start>s ${ballots} j>end`, members)).finding.kind).to.equal('failure');
    expect(untriedIn(graphOf(`start>s ${ballots} j>end`, { ...members, 'j>end': {} }), { maxStates: 200 })).to.include(
      'orders',
    );
  });
});
