import { expect } from 'chai';
import { addApprovals } from '../../../src/app/designer/approvals/add-approvals.js';
import { amountsAt, refusalsAt } from '../../../src/app/designer/approvals/choices.js';
import { adding, stepsFor } from '../../../src/app/designer/catalogue.js';
import { deleting, duplicating } from '../../../src/app/designer/selection-edits.js';
import { placesFor } from '../../../src/app/designer/edits/add.js';
import { connect } from '../../../src/app/designer/edits/edges.js';
import { followedUp } from '../../../src/app/designer/edits/follow-up.js';
import { updateConfig, updateEdge } from '../../../src/app/designer/edits/members.js';
import { problemsOf } from '../../../src/app/designer/problems.js';
import { selectNodes } from '../../../src/app/designer/selection.js';
import { sketch } from './sketch.js';
import { AMOUNT, REQUEST, routesRightly } from './purchases.js';

const idOf = (workflow, name) => workflow.nodes.find((node) => node.name === name).id;

describe('the Approvals pattern', () => {
  const by = (name) => `Approval by ${name}`;
  const LINE = sketch('start > Request > Pay > end', { Request: REQUEST });
  const DIRECTOR = by('Director');

  function approvals(names, { rule = 'all', refusal = 0, director = true, workflow = LINE } = {}) {
    const place = { on: 'edge', edgeId: workflow.edges.find(({ target }) => target === 'Pay').id };
    const above = { amount: amountsAt(workflow, place)[0], limit: 1000 };
    const approvers = [...(director ? [{ name: 'Director', above }] : []), ...names.map((name) => ({ name }))];
    return addApprovals(workflow, place, { approvers, rule, refusal: refusalsAt(workflow, place).at(refusal) })
      .workflow;
  }

  for (const rule of ['all', 'any', 'most']) {
    it(`goes on when ${rule} of three approve, and the director does above the amount`, () =>
      routesRightly(approvals(['A', 'B', 'C'], { rule }), {
        approvers: ['A', 'B', 'C'].map(by),
        director: DIRECTOR,
        rule,
        rounds: 1,
      }));
  }

  it('counts only the present round, over three rounds', () =>
    routesRightly(approvals(['A']), { approvers: [by('A')], director: DIRECTOR, rounds: 3 }));

  it('goes on when nobody is asked', () => routesRightly(approvals([]), { approvers: [], director: DIRECTOR }));

  it('asks the director when the amount is left blank', () => {
    const workflow = sketch('start > Request > Pay > end', {
      Request: { config: { outputs: [{ ...AMOUNT, required: false }] } },
    });
    return routesRightly(approvals([], { workflow }), {
      approvers: [],
      director: DIRECTOR,
      amounts: [undefined, 5],
      rounds: 1,
    });
  });

  it('can end a refused request at an end that is not good', async () => {
    const workflow = approvals(['A', 'B'], { refusal: -1 });
    expect(workflow.nodes.find(({ name }) => name === 'Refused').config.good).to.equal(false);
    await routesRightly(workflow, { approvers: ['A', 'B'].map(by), director: DIRECTOR, refusedAt: 'Refused' });
  });

  it('has a request that was made on the start form corrected in a task', () => {
    const workflow = sketch('start > Pay > end', { start: { config: { inputs: [AMOUNT] } } });
    return routesRightly(approvals(['A'], { workflow }), {
      approvers: [by('A')],
      director: DIRECTOR,
      rework: 'Correct the request',
    });
  });

  it('gives refused work back to whoever asked', () => {
    const fromStart = approvals(['A'], {
      workflow: sketch('start > Pay > end', { start: { config: { inputs: [AMOUNT] } } }),
    });
    const sourceAt = (workflow, name) => workflow.nodes.find((node) => node.name === name).config.assigneeFrom;
    expect([sourceAt(fromStart, 'Correct the request'), sourceAt(approvals(['A']), 'Request')]).to.deep.equal([
      'start',
      'Request',
    ]);
  });

  it('follows the start form and the limit when they are edited', () => {
    const before = approvals(['A'], {
      workflow: sketch('start > Pay > end', { start: { config: { inputs: [AMOUNT] } } }),
    });
    const inputs = [
      { ...AMOUNT, label: 'Cost', required: false },
      { name: 'supplier', label: 'Supplier' },
    ];
    const after = followedUp(before, updateConfig(before, 'start', { inputs }));
    const { outputs } = after.nodes.find(({ name }) => name === 'Correct the request').config;
    expect(outputs.map(({ label }) => label)).to.deep.equal(['Cost', 'Supplier']);
    const { id, source, condition } = after.edges.find(({ target }) => target === idOf(after, DIRECTOR));
    expect(condition).to.equal('empty context.amount || context.amount > 1000');
    const raised = followedUp(after, updateEdge(after, id, { condition: 'context.amount > 50' }));
    expect(idOf(raised, 'Above 50?')).to.equal(source);
  });

  it('offers no way back out of a parallel branch', () => {
    const workflow = sketch(['start > Request > parallel > a > b > join > end', 'parallel > c > join']);
    const offered = (edgeId) => refusalsAt(workflow, { on: 'edge', edgeId }).map(({ nodeId, to }) => nodeId ?? to);
    expect(['parallel>a', 'a>b', 'join>end'].map(offered)).to.deep.equal([['end'], ['a', 'end'], ['Request', 'end']]);
  });

  it('takes a group that is listed twice as two of its members', () => {
    const board = { name: 'Board', isGroup: true };
    const { fragment } = addApprovals(
      LINE,
      { on: 'edge', edgeId: 'Request>Pay' },
      { approvers: [board, board], rule: 'all', refusal: { to: 'end' } },
    );
    const [first, second] = fragment.nodes.filter(({ type }) => type === 'human-task');
    expect(second.config).to.deep.include({ candidateGroups: ['Board'], distinctFrom: [first.id] });
  });

  describe('edited afterwards', () => {
    const TWO = approvals(['A', 'B'], { director: false });
    const edited = (command, name, workflow = TWO) =>
      followedUp(workflow, command(workflow, selectNodes(idOf(workflow, name))).workflow);

    it('counts a duplicated approver, under a key of their own', async () => {
      const workflow = edited(duplicating, by('A'));
      const keys = workflow.nodes.flatMap(
        ({ config }) => config?.outputs?.map(({ name, contextKey }) => contextKey ?? name) ?? [],
      );
      expect(new Set(keys).size).to.equal(7);
      await routesRightly(workflow, { approvers: [by('A'), by('A 2'), by('B')], amounts: [5] });
    });

    it('makes an approver of a task that is added to its split', () => {
      const addTask = (workflow, selection) =>
        adding(workflow, stepsFor(workflow)[0], placesFor(workflow, selection)[0].place);
      return routesRightly(edited(addTask, 'Ask for approval'), {
        approvers: [by('A'), by('B'), 'Task'],
        amounts: [5],
      });
    });

    it('counts again when an approver is added to the last one, or that one is duplicated', async () => {
      const one = edited(deleting, by('B'));
      const addTask = (workflow, selection) =>
        adding(workflow, stepsFor(workflow)[0], placesFor(workflow, selection)[0].place);
      await routesRightly(edited(addTask, 'Ask for approval', one), { approvers: [by('A'), 'Task'], amounts: [5] });
      await routesRightly(edited(duplicating, by('A'), one), { approvers: [by('A'), by('A 2')], amounts: [5] });
    });

    it('refuses a way back that is drawn from an approver, since the count sends a refusal there', () => {
      const { workflow } = connect(TWO, idOf(TWO, by('A')), 'Request');
      const problem = problemsOf(workflow).find(({ code }) => code === 'REFUSAL_LEAVES_BRANCH');
      return routesRightly(problem.mend.apply(), { approvers: [by('A'), by('B')], amounts: [5] });
    });

    it('does without a deleted approver, down to the last one', async () => {
      const two = edited(deleting, by('B'), approvals(['A', 'B', 'C'], { director: false }));
      await routesRightly(two, { approvers: [by('A'), by('C')] });
      await routesRightly(edited(deleting, by('A'), two), { approvers: [by('C')] });
    });
  });
});
