import { expect } from 'chai';
import fc from 'fast-check';
import { wordProblem } from '../../src/messages/word-problem.js';
import { compileWorkflow } from '../../src/workflow/compile.js';
import { expressionsOf, rewriteExpressions } from '../../src/workflow/expressions.js';
import { callsOf, stepsOf, withCalled } from '../../src/workflow/subflows.js';
import { validateWorkflow } from '../../src/workflow/validate.js';
import { checkProperty } from '../support/property.js';
import { call, drawn, sketch, vote } from '../support/sketch.js';
import { caller, caught, each, inner, named, problemsOf } from './scope-sketches.js';

describe('a definition with subflows', () => {
  const check = named('check', 'start>a>b>end', { b: { config: { distinctFrom: ['a'], assigneeFrom: 'start' } } });
  const workflow = sketch(
    'start>v>q>end',
    { v: drawn('start1>p>end1', { p: call('check') }), q: call('check') },
    { workflows: [check] },
  );

  it('compiles to one graph, with a called workflow once for each call', () => {
    const { nodes, edges } = compileWorkflow(workflow).graph;
    expect([...nodes.keys()]).to.deep.equal([...stepsOf(workflow).keys()]);
    expect(nodes.get('p/b').parent.parent.id).to.equal('v');
    expect(nodes.get('q').body.start.id).to.equal('q/start');
    expect(nodes.get('q/b').distinctFrom.map(({ id }) => id)).to.deep.equal(['q/a']);
    expect(nodes.get('p/b').assigneeFrom.id).to.equal('p/start');
    expect(edges.get('q/a-b').target.id).to.equal('q/b');
  });

  it('is filled with all that it calls, the published one before the one that it carried', () => {
    const published = new Map([['a', { ...caller('a', 'b'), workflows: [named('b')] }]]);
    const draft = { ...caller('top', 'a'), workflows: [named('a'), named('unused')] };
    const filled = withCalled(draft, (id) => published.get(id));
    expect(callsOf(draft)).to.deep.equal(['a']);
    expect(filled.workflows).to.deep.equal([caller('a', 'b'), named('b')]);
    expect(problemsOf(filled)).to.deep.equal([]);
  });

  it('has its expressions found and rewritten at every depth', () => {
    const stop = { on: { event: 'recall', match: ['event.lot == context.a'] } };
    const nested = caught(stop, {
      v: { ...inner({ a: { config: { title: 'context.a' } } }), ...each({ in: 'context.a' }) },
    });
    const renamed = rewriteExpressions(nested, ({ text }) => text.replace('context.a', 'context.b'));
    expect(expressionsOf(renamed).map(({ text, roots }) => [text, roots.includes('each')])).to.deep.equal([
      ['context.b', false],
      ['context.b', true],
      ['event.lot == context.b', false],
    ]);
    expect(rewriteExpressions(nested, ({ text }) => text)).to.equal(nested);
  });
});

describe('a definition in which any one value is replaced', () => {
  const stop = { on: { button: 'Stop', outputs: [{ name: 'why' }], candidateGroups: ['Crew'], keepOpen: true } };
  const p = call('check', {
    inputs: { site: 'each.item' },
    outputs: [{ contextKey: 'got', expression: 'context.site' }],
  });
  const check = named('check', 'start>a>end a>end2', {
    start: { config: { inputs: [{ name: 'site', required: true }] } },
    'a>end2': { on: { event: 'recall', match: ['event.lot == 1'] } },
    end2: { config: { error: 'LOCKED' } },
  });
  const list = each({
    as: 'item',
    join: vote({ majority: true, waitForAll: true, timeout: { at: 'context.closes' } }).join,
  });
  const members = {
    v: { ...drawn('start1>p>end1', { p }), ...list },
    'v>held': stop,
    'v>end2': { on: { error: 'LOCKED' } },
  };
  const defaults = { freshRounds: true };
  const whole = sketch('start>v>end v>held>end v>end2', members, { defaults, workflows: [{ ...check, defaults }] });

  const pathsIn = (value) =>
    Object.entries(typeof value === 'object' ? value : {}).flatMap(([key, member]) => [
      [key],
      ...pathsIn(member).map((path) => [key, ...path]),
    ]);

  it('gets problems that can be put into words, and never an exception', () => {
    const values = fc.constantFrom(null, '', 'v', 'check', 7, true, [], [null], [{}], {}, { nodes: [], edges: [] });
    const property = fc.property(fc.constantFrom(...pathsIn(whole)), values, (path, value) => {
      const workflow = structuredClone(whole);
      path.slice(0, -1).reduce((owner, key) => owner[key], workflow)[path.at(-1)] = value;
      for (const { message } of validateWorkflow(workflow))
        expect(wordProblem(message)).not.to.match(/undefined|\[object/);
    });
    return checkProperty(property, 400);
  });
});
