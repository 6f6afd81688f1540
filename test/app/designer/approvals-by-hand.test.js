import { expect } from 'chai';
import { duplicating } from '../../../src/app/designer/selection-edits.js';
import { connect } from '../../../src/app/designer/edits/edges.js';
import { followedUp } from '../../../src/app/designer/edits/follow-up.js';
import { updateEdge } from '../../../src/app/designer/edits/members.js';
import { mendOf } from '../../../src/app/designer/mends.js';
import { problemsOf } from '../../../src/app/designer/problems.js';
import { selectNodes } from '../../../src/app/designer/selection.js';
import { wordProblem } from '../../../src/messages/word-problem.js';
import { edgeOf, sketch } from './sketch.js';
import { engine, REQUEST, routesRightly } from './purchases.js';

const told = (workflow) => problemsOf(workflow).map(({ severity, code }) => `${severity} ${code}`);

describe('approvals drawn by hand', () => {
  const asks = (name, more) => ({
    config: { outputs: [{ name, label: 'Approved?', type: 'boolean', required: true }] },
    ...more,
  });
  const is = (key, value) => ({ condition: `context.${key} == ${value}` });
  const otherwise = { isDefault: true };
  const choosing = { split: 'first' };
  const BOTH = { approvers: ['Manager', 'Finance'], amounts: [5] };
  const SIDE_BY_SIDE = ['start > Request > parallel > Manager > join > Pay > end', 'parallel > Finance > join'];
  const noPaths = (target, members, lines = SIDE_BY_SIDE, meeting = 'join') =>
    sketch([...lines, `Manager > ${target}`, `Finance > ${target}`], {
      Request: REQUEST,
      Manager: asks('m', choosing),
      Finance: asks('f', choosing),
      [`Manager>${meeting}`]: is('m', true),
      [`Finance>${meeting}`]: is('f', true),
      [`Manager>${target}`]: otherwise,
      [`Finance>${target}`]: otherwise,
      ...members,
    });

  /** Takes each offer in turn, from a drawing that cannot be published. */
  function advised(drawn) {
    expect(problemsOf(drawn)[0]?.severity).to.equal('error');
    let workflow = drawn;
    for (let turn = 0; turn < 8; turn++) {
      const mend = problemsOf(workflow)
        .map((problem) => mendOf(workflow, problem))
        .find(Boolean);
      if (mend) workflow = followedUp(workflow, mend.apply());
    }
    return workflow;
  }

  it('refuses a way back from inside a branch, and gives no other advice', () => {
    expect(told(noPaths('Request'))).to.deep.equal(['error REFUSAL_LEAVES_BRANCH']);
  });

  const DRAWINGS = {
    'a No path from each approver': [noPaths('Request')],
    'those paths, with a join that waits only for those that come': [
      noPaths('Request', { join: { join: { kind: 'matching' } } }),
    ],
    'those paths, with the request as the split and the next task as the join': [
      noPaths(
        'Request',
        { Request: { ...REQUEST, split: 'all' }, Pay: { join: { kind: 'wait_all' } } },
        ['start > Request > Manager > Pay > end', 'Request > Finance > Pay'],
        'Pay',
      ),
    ],
    'those paths, before any has been given a condition': [
      noPaths('Request', { 'Manager>join': {}, 'Finance>join': {} }),
    ],
    'No paths to one rework task': [
      noPaths('Rework', { Rework: { join: { kind: 'wait_all' } } }, [...SIDE_BY_SIDE, 'Rework > Request']),
      { rework: 'Rework' },
    ],
    'No paths that are taken beside the way on': [
      noPaths(
        'Rework',
        {
          Manager: asks('m', { split: 'all' }),
          'Manager>join': {},
          'Manager>Rework': is('m', false),
          Rework: { join: { kind: 'matching' } },
        },
        [...SIDE_BY_SIDE, 'Rework > Request'],
      ),
      { rework: 'Rework' },
    ],
    'No paths to an end': [noPaths('endRefused'), { refusedAt: 'endRefused' }],
    'a choice behind each approver': [
      sketch(
        [
          'start > Request > parallel > Manager > choiceM > join > Pay > end',
          'parallel > Finance > choiceF > join',
          'choiceM > Request',
          'choiceF > Request',
        ],
        {
          Request: REQUEST,
          Manager: asks('m'),
          Finance: asks('f'),
          'choiceM>Request': is('m', false),
          'choiceF>Request': is('f', false),
          'choiceM>join': otherwise,
          'choiceF>join': otherwise,
        },
      ),
    ],
    'approvals in sequence whose No paths are taken beside the way on': [
      sketch(['start > Request > Manager > Finance > Pay > end', 'Manager > Rework > Request', 'Finance > Rework'], {
        Request: REQUEST,
        Manager: asks('m', { split: 'all' }),
        Finance: asks('f', { split: 'all' }),
        Rework: { join: { kind: 'matching' } },
        'Manager>Rework': is('m', false),
        'Finance>Rework': is('f', false),
      }),
      { rework: 'Rework' },
    ],
    'a choice behind the join that tests only one of two approvals': [
      sketch(
        [
          'start > Request > parallel > Manager > join > choice > Pay > end',
          'parallel > Finance > join',
          'choice > Request',
        ],
        {
          Request: REQUEST,
          Manager: asks('m'),
          Finance: asks('f'),
          'choice>Pay': is('m', true),
          'choice>Request': otherwise,
        },
      ),
      { withdraws: false },
    ],
  };
  for (const [name, [drawn, meaning]] of Object.entries(DRAWINGS)) {
    it(`does not publish ${name}, and routes rightly once the offers are taken`, () =>
      routesRightly(advised(drawn), { ...BOTH, ...meaning }));
  }

  describe('with a director above 1,000', () => {
    const ALL = { approvers: ['Manager', 'Finance'], director: 'Director' };
    const ABOVE = { 'choiceLarge>Director': { condition: 'context.amount > 1000' } };

    it('publishes one choice that tests every answer as it is drawn, and routes rightly', () => {
      const drawn = sketch(
        [
          'start > Request > parallel > Manager > join > choiceLarge > Director > choiceRefused > Pay > end',
          'parallel > Finance > join',
          'choiceLarge > choiceRefused > Request',
        ],
        {
          ...ABOVE,
          Request: REQUEST,
          Manager: asks('m'),
          Finance: asks('f'),
          Director: asks('d'),
          'choiceLarge>choiceRefused': otherwise,
          'choiceRefused>Request': { condition: 'context.m == false || context.f == false || context.d == false' },
          'choiceRefused>Pay': otherwise,
        },
      );
      return routesRightly(drawn, { ...ALL, withdraws: false });
    });

    it('publishes approvals in sequence as they are drawn, and routes rightly', () => {
      const drawn = sketch(
        [
          'start > Request > Manager > Finance > choiceLarge > Director > Pay > end',
          'choiceLarge > Pay',
          ...['Manager', 'Finance', 'Director'].map((approver) => `${approver} > Request`),
        ],
        {
          ...ABOVE,
          Request: REQUEST,
          Manager: asks('m', choosing),
          Finance: asks('f', choosing),
          Director: asks('d', choosing),
          'Manager>Finance': is('m', true),
          'Finance>choiceLarge': is('f', true),
          'Director>Pay': is('d', true),
          'choiceLarge>Pay': otherwise,
          'Manager>Request': otherwise,
          'Finance>Request': otherwise,
          'Director>Request': otherwise,
        },
      );
      return routesRightly(drawn, ALL);
    });
  });

  it('does not publish a No that ends its branch before a join that goes on, unless its end is a good one', async () => {
    const ending = (config) => noPaths('endRefused', { join: { join: { kind: 'matching' } }, endRefused: { config } });
    expect(told(ending({}))).to.deep.equal(['error REFUSAL_LEAVES_BRANCH']);
    expect(wordProblem(problemsOf(ending({}))[0].message)).to.include('set “Ending here is” to “A good result”');
    expect(told(ending({ good: true }))).to.deep.equal([]);
    await routesRightly(advised(ending({})), { ...BOTH, refusedAt: 'endRefused' });
  });

  describe('with a shortcut for small amounts that does not test the decision', () => {
    const LINES = ['start > Request > Manager > Director > Pay > end', 'Director > Request'];
    const DIRECTOR = {
      Director: asks('d', choosing),
      'Director>Pay': is('d', true),
      'Director>Request': otherwise,
      Pay: { join: { kind: 'immediate' } },
    };
    const alone = (members) =>
      sketch([...LINES, 'Manager > Request'], {
        Request: REQUEST,
        Manager: asks('m', choosing),
        ...DIRECTOR,
        ...members,
      });
    const voting = advised(
      noPaths('Request', DIRECTOR, [
        'start > Request > parallel > Manager > join > Director > Pay > end',
        'parallel > Finance > join',
        'Director > Request',
      ]),
    );
    const DECISIONS = {
      'a vote': [voting, 'join', ['Manager', 'Finance']],
      'one approver': [
        alone({ 'Manager>Director': is('m', true), 'Manager>Request': otherwise }),
        'Manager',
        ['Manager'],
      ],
      'one approver whose No is tested': [
        alone({ 'Manager>Director': otherwise, 'Manager>Request': is('m', false) }),
        'Manager',
        ['Manager'],
      ],
    };
    for (const [name, [decided, source, approvers]] of Object.entries(DECISIONS)) {
      it(`does not publish it from ${name}, and routes rightly once the offer is taken`, () => {
        const { workflow, edgeId } = connect(decided, source, 'Pay');
        const drawn = updateEdge(workflow, edgeId, { condition: 'context.amount <= 1000', priority: -1 });
        expect(told(drawn)).to.deep.equal(['error PATH_IGNORES_REFUSAL']);
        return routesRightly(advised(drawn), { approvers, director: 'Director', rounds: 1 });
      });
    }

    it('also finds it when it is tried last, where only a refused request would take it', () => {
      const { workflow, edgeId } = connect(voting, 'join', 'Pay');
      const drawn = updateEdge(workflow, edgeId, { condition: 'context.amount <= 1000' });
      expect(told(drawn)).to.deep.equal(['error PATH_IGNORES_REFUSAL']);
      return routesRightly(advised(drawn), { approvers: BOTH.approvers, director: 'Director', rounds: 1 });
    });
  });

  it('warns of approvals in sequence that save one answer by accident, and offers to part them', () => {
    const inSequence = (Finance) => sketch('start > Manager > Finance > end', { Manager: asks('ok'), Finance });
    const drawn = inSequence(asks('ok'));
    const [problem] = problemsOf(drawn);
    expect(wordProblem(problem.message)).to.include('“Finance: Approved?” replaces the answer to “Manager: Approved?”');
    expect(told(mendOf(drawn, problem).apply())).to.deep.equal([]);
    for (const meant of [{ defaultFrom: 'context.ok' }, { contextKey: 'ok' }]) {
      expect(told(inSequence({ config: { outputs: [{ name: 'ok', type: 'boolean', ...meant }] } }))).to.deep.equal([]);
    }
  });

  it('lets a step that stands in for another, or only corrects it, save the same answer', () => {
    const workflow = sketch(
      ['start > Request > Manager > end', 'Manager > Rework > Manager', 'Manager > Deputy > end'],
      {
        Request: REQUEST,
        Rework: REQUEST,
        Manager: { ...choosing, config: { ...asks('m').config, timeout: 'P1D' } },
        Deputy: asks('m'),
        'Manager>end': is('m', true),
        'Manager>Rework': otherwise,
        'Manager>Deputy': { isTimeout: true },
      },
    );
    expect(told(workflow)).not.to.include('warning ANSWER_REPLACED');
  });

  it('sends each refusal where its own path led', async () => {
    const workflow = advised(
      sketch([...SIDE_BY_SIDE, 'Manager > Request', 'Finance > Rework > Request'], {
        Manager: asks('m', choosing),
        Finance: asks('f', choosing),
        'Manager>join': is('m', true),
        'Finance>join': is('f', true),
        'Manager>Request': otherwise,
        'Finance>Rework': otherwise,
      }),
    );
    const opened = [];
    let instance = await engine.startWorkflow(workflow, {});
    for (const [id, output] of [
      ['Request'],
      ['Finance', { f: false }],
      ['Rework'],
      ['Request'],
      ['Manager', { m: false }],
    ]) {
      instance = await engine.completeNode(workflow, instance, id, { status: 'completed', output });
      opened.push(instance.activeBranches.map(({ nodeId }) => nodeId).join());
    }
    expect(opened).to.deep.equal(['Manager,Finance', 'Rework', 'Request', 'Manager,Finance', 'Request']);
    expect(told(workflow)).to.deep.equal([]);
  });

  it('duplicates an approver with both of its paths, which then test its own answer', async () => {
    const mended = advised(noPaths('Request'));
    const workflow = followedUp(mended, duplicating(mended, selectNodes('Finance')).workflow);
    await routesRightly(workflow, { ...BOTH, approvers: ['Manager', 'Finance', 'Finance 2'] });
  });

  it('takes in a way back that is drawn after the offer was taken', () => {
    const drawn = noPaths('Request');
    const first = advised({ ...drawn, edges: drawn.edges.filter(({ id }) => id !== 'Finance>Request') });
    return routesRightly(advised(connect(first, 'Finance', 'Request').workflow), BOTH);
  });

  it('leaves alone a loop within one branch, and a way back beside a mere notice', () => {
    const inner = sketch(['start > parallel > work > Manager > join > end', 'parallel > b > join', 'Manager > work'], {
      Manager: asks('m', choosing),
      'Manager>join': is('m', true),
      'Manager>work': otherwise,
    });
    const beside = sketch(
      ['start > Request > parallel > Manager > end', 'parallel > action > end2', 'Manager > Request'],
      {
        Manager: asks('m', choosing),
        'Manager>end': is('m', true),
        'Manager>Request': otherwise,
      },
    );
    expect([...told(inner), ...told(beside)]).to.deep.equal([]);
  });

  it('makes the plain path of a choice the last resort when the other gets its condition', () => {
    const before = sketch(['start > Request > Manager > end', 'Manager > Request'], { Manager: asks('m', choosing) });
    const after = followedUp(before, updateEdge(before, 'Manager>Request', is('m', false)));
    expect(edgeOf(after, 'Manager', 'end').isDefault).to.equal(true);
  });
});
