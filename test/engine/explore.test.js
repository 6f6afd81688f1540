import { expect } from 'chai';
import { explore } from '../../src/engine/explore/explore.js';
import { step } from '../../src/engine/step.js';
import { compileWorkflow } from '../../src/workflow/compile.js';
import { all, join, otherwise, sketch, when } from '../support/sketch.js';

const graphOf = (...args) => compileWorkflow(sketch(...args)).graph;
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
      check: { config: { assignee: 'Manager', distinctFrom: ['a'] } },
      'check>f': when('context.again'),
      'check>end': otherwise,
    };
    expect(explore(graphOf('start>f f>a>check f>b>check check>f check>end', members))).to.include({
      finding: undefined,
      stoppedAt: undefined,
    });
  });

  it('says which bound stopped it', () => {
    const graph = graphOf('start>a>end start>b>end start>c>end');
    expect(explore(graph, { maxStates: 3 })).to.include({ states: 3, stoppedAt: 'states' });
    expect(explore(graph, { maxDepth: 2 }).stoppedAt).to.equal('depth');
    const picky = asking({ name: 'code', required: true, validIf: "form.code.startsWith('X')" });
    expect(explore(graphOf('start>a>end', { a: picky })).stoppedAt).to.equal('answers');
  });
});
