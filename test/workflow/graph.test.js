import { expect } from 'chai';
import { wordProblem } from '../../src/messages/word-problem.js';
import fc from 'fast-check';
import { WorkflowEngine } from '../../src/engine/index.js';
import { findDominators } from '../../src/workflow/graph/dominators.js';
import { LIMITS } from '../../src/workflow/limits.js';
import { validateWorkflow } from '../../src/workflow/validate.js';
import { checkProperty } from '../support/property.js';
import { tangle } from '../support/random-workflow.js';
import { join, otherwise, sketch, when } from '../support/sketch.js';

describe('graph analysis', () => {
  it('finds the dominators that cutting each vertex out finds', () => {
    const graphs = fc.array(fc.array(fc.nat(11), { maxLength: 3 }), { minLength: 12, maxLength: 12 });
    const property = fc.property(graphs, (successors) => {
      const reachedWithout = (cut) => {
        const seen = new Set([0]);
        for (const vertex of seen) if (vertex !== cut) for (const next of successors[vertex]) seen.add(next);
        return seen;
      };
      const cuts = successors
        .map((_, cut) => ({ cut, left: reachedWithout(cut) }))
        .toSorted((a, b) => b.left.size - a.left.size);
      for (const { item, dominator } of findDominators(0, (vertex) => successors[vertex])) {
        expect(dominator).to.equal(cuts.find(({ left }) => !left.has(item))?.cut);
      }
    });
    return checkProperty(property, 300);
  });

  it('gives problems, never a throw, for any wiring', () => {
    return checkProperty(
      fc.property(tangle, (workflow) =>
        validateWorkflow(workflow).every(({ message }) => !wordProblem(message).includes('undefined')),
      ),
      500,
    );
  });

  it('refuses what is past its limits', () => {
    const codes = (workflow) => validateWorkflow(workflow).map(({ code }) => code);
    expect(codes({ nodes: Array(LIMITS.nodes + 1), edges: [] })).to.deep.equal(['WORKFLOW_TOO_LARGE']);
    expect(
      codes({ ...sketch('start>end'), extra: JSON.parse(`${'['.repeat(1000)}${']'.repeat(1000)}`) }),
    ).to.deep.equal(['WORKFLOW_TOO_LARGE']);
  });
});

describe('10,000 nodes', () => {
  const each = (count, make) => Array.from({ length: count }, (_, i) => make(i, i + 1));
  const members = (count, make) => Object.assign({}, ...each(count, make));
  const written = (count) => members(count, (i) => ({ [`f${i}`]: { split: 'all' }, [`j${i}`]: join('matching') }));
  const nested = [
    'start>f0 j0>end f3333>j3333',
    ...each(3333, (i, next) => `f${i}>a${i}>j${i} f${i}>f${next} j${next}>j${i}`),
  ];
  const pairs = each(2500, (i, next) => `f${i}>a${i}>j${i} f${i}>b${i}>j${i} j${i}>f${next}`);
  const looped = { 'f2500>f0': when('false'), 'f2500>end': otherwise };

  for (const [shape, chains, more] of [
    ['in a row', ['start>n0 n10000>end', ...each(10_000, (i, next) => `n${i}>n${next}`)]],
    ['side by side', each(10_000, (i) => `start>n${i}>end`)],
    ['in nested inferred forks', nested],
    ['in nested written splits', nested, written(3333)],
    ['in a loop of inferred forks', ['start>f0 f2500>f0 f2500>end', ...pairs], looped],
    ['in a loop of written splits', ['start>f0 f2500>f0 f2500>end', ...pairs], { ...written(2500), ...looped }],
    [
      'with side work at every step',
      ['start>f0 f5000>end', ...each(5000, (i, next) => `f${i}>a${i}>end f${i}>f${next}`)],
      members(5000, (i) => ({ [`f${i}`]: { split: 'all' } })),
    ],
  ]) {
    it(`are checked and run ${shape}`, async () => {
      const workflow = sketch(chains.join(' '), more);
      for (const node of workflow.nodes) {
        if (node.type === 'human-task') Object.assign(node, { type: 'action', config: { actionType: 'set' } });
      }
      const { status, history } = await new WorkflowEngine().startWorkflow(workflow);
      expect(status).to.equal('completed');
      expect(new Set(history.map(({ nodeId }) => nodeId)).size).to.equal(workflow.nodes.length);
    });
  }
});
