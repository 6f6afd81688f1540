import { expect } from 'chai';
import fc from 'fast-check';
import { explore } from './explore-in-words.js';
import { step } from '../../src/engine/step.js';
import { compileWorkflow } from '../../src/workflow/compile.js';
import { checkProperty } from '../support/property.js';
import { scopedWorkflow } from '../support/random-scopes.js';
import { action, all, otherwise, sketch, when } from '../support/sketch.js';

function search(...args) {
  const { graph, problems } = compileWorkflow(sketch(...args));
  expect(problems.filter(({ severity }) => severity === 'error')).to.deep.equal([]);
  return { graph, ...explore(graph, { startAt: Date.UTC(2040, 0, 1) }) };
}

const asking = (...outputs) => ({ config: { outputs } });
const starting = (...inputs) => ({ config: { inputs } });
const yesNo = (name) => ({ name, type: 'boolean', required: true });
const people = (more) => ({ name: 'people', label: 'People', type: 'object', widget: 'lines', ...more });
const findings = (...fields) => ({ name: 'findings', label: 'Findings', type: 'object', widget: 'repeat', fields });
const isSound = ({ finding, untried }) => expect([finding, untried]).to.deep.equal([undefined, []]);

/** A group whose start and ends have ids of their own. */
function group(text, members) {
  const { nodes, edges } = sketch(text, { begin: { type: 'start' }, ...members });
  return { type: 'subflow', config: { workflow: { nodes, edges } } };
}

describe('exploring a for-each step', () => {
  const twoOf = { forEach: { in: 'context.people', join: { kind: 'threshold', count: 2 } } };

  it('finds the list that is too short for its rule, and says how long the lists were', () => {
    const { finding, graph } = search('start>a>end', { start: starting(people({ required: true })), a: twoOf });
    const end = finding.commands.reduce((state, command) => step(graph, state, command).state, undefined);
    expect([end.context.people.length, end.incidents[0].code]).to.deep.equal([1, 'THRESHOLD_NOT_MET']);

    const mended = search('start>a>end', { start: starting(people({ required: true, minItems: 2 })), a: twoOf });
    isSound(mended);
    expect(mended.limits).to.deep.equal(['“People” was tried with up to 3 items.']);
  });

  it('tries an empty list where the field may be left blank', () => {
    const { finding } = search('start>a>end', { start: starting(people({ minItems: 2 })), a: twoOf });
    expect(finding.steps[0]).to.include('People: blank');
  });

  it('tries each side of a condition on a part of an item', () => {
    const start = starting(findings({ name: 'cost', type: 'number', required: true }));
    const inside = (condition) => ({
      ...group('begin>g g>small>end2 g>large>end3', {
        g: { type: 'gateway', split: 'first' },
        'g>small': when('each.item.cost <= 100'),
        'g>large': when(condition),
      }),
      forEach: { in: 'context.findings' },
    });
    isSound(search('start>a>end', { start, a: inside('each.item.cost > 100') }));
    expect(search('start>a>end', { start, a: inside('each.item.cost >= 101') }).finding.kind).to.equal('incident');
    const calculated = search('start>a>end', { start, a: inside('each.item.cost * 1 > 100') });
    expect(calculated.untried.map(({ kind }) => kind)).to.include('values');
  });

  it('finds the item whose person is left blank, and takes no two people for one', () => {
    const a = { forEach: { in: 'context.findings', distinct: true }, config: { assignee: 'each.item.owner' } };
    const withOwner = (required) =>
      search('start>a>end', { start: starting(findings({ name: 'owner', required })), a });
    isSound(withOwner(true));
    expect(withOwner(false).finding).to.include({ nodeId: 'a' });
  });

  it('reaches both results of a vote, and its closing date', () => {
    const join = { kind: 'quorum', majority: true, condition: 'branch.ok', resultKey: 'result' };
    const members = {
      start: starting(people({ required: true }), { name: 'closes', type: 'string', widget: 'date', required: true }),
      a: {
        ...asking(yesNo('ok')),
        forEach: { in: 'context.people', join: { ...join, timeout: { at: 'context.closes' } } },
      },
      'a>end': when("context.result == 'reached'"),
      'a>end2': otherwise,
    };
    isSound(search('start>a>end a>end2', members));
    members.a.forEach.join.timeout.action = 'incident';
    expect(search('start>a>end a>end2', members).finding.kind).to.equal('incident');
  });
});

describe('exploring interruptions', () => {
  it('finds what only one answer to a button leads to', () => {
    const { finding } = search('start>a>end a>g g>end2', {
      a: group('begin>b>end3'),
      'a>g': { on: { button: 'Stop', outputs: [yesNo('hurt')], candidateGroups: ['Safety'] } },
      g: { type: 'gateway', split: 'first' },
      'g>end2': when('context.hurt'),
    });
    expect(finding.steps.at(-1)).to.equal('“Stop” is pressed at “a” with hurt: No.');
  });

  it('comes to an end with a stop that leads back, and with a button that keeps its step open', () => {
    const found = search('start>a>end a>check>a a>note>end2', {
      a: { ...group('begin>b>c>end3'), join: { kind: 'immediate' } },
      'a>check': { on: { button: 'Stop' } },
      'a>note': { on: { button: 'Report', keepOpen: true } },
    });
    isSound(found);
    expect(found.limits).to.deep.equal(['“Report” was tried up to 2 times in a run.']);
  });

  it('finds an error that nothing takes, and searches behind a path for any error', () => {
    const raising = group('begin>b>end2 b>end3', {
      b: asking(yesNo('ok')),
      'b>end2': when('context.ok'),
      'b>end3': otherwise,
      end3: { config: { error: 'LOCKED' } },
    });
    expect(search('start>a>end', { a: raising }).finding.kind).to.equal('failure');
    isSound(search('start>a>end a>end4', { a: raising, 'a>end4': { on: { error: 'LOCKED' } } }));
    const trapped = search('start>a>end a>x>y>x', { a: group('begin>b>end2'), 'a>x': { on: { error: '*' } } });
    expect(trapped.finding).to.include({ kind: 'dead-end', nodeId: 'x' });
  });

  it('takes an event from outside, or only from the step that sends it', () => {
    const off = { 'a>end2': { on: { event: 'off', match: ['event.lot > 5'] } } };
    isSound(search('start>a>end a>end2', off));
    const late = search('start>a>tell>end a>end2', {
      'a>end2': { on: { event: 'off' } },
      tell: action('signal', { inputs: { type: "'off'" } }),
    });
    expect(late.finding.kind).to.equal('never-taken');
  });

  it('is not green for an event that it could not make up', () => {
    const { finding, untried } = search('start>a>end a>end2', {
      'a>end2': { on: { event: 'off', match: ["event.lot.code.startsWith('x')"] } },
    });
    expect(finding).to.equal(undefined);
    expect(untried.map(({ kind }) => kind)).to.include('paths');
  });
});

describe('exploring a call', () => {
  const called = (condition) =>
    sketch(
      'start>g g>end g>end2',
      {
        start: starting({ name: 'sum', type: 'number', required: true }),
        g: { type: 'gateway', split: 'first' },
        'g>end': when('context.sum <= 10'),
        'g>end2': when(condition),
      },
      { id: 'check' },
    );
  const call = { type: 'subflow', config: { call: 'check', inputs: { sum: 'context.amount' } } };
  const searchWith = (condition, required = true) =>
    search(
      'start>s s>p>end s>q>end',
      { start: starting({ name: 'amount', type: 'number', required }), s: all, p: call, q: call },
      { workflows: [called(condition)] },
    );

  it('tries the caller’s answers on both sides of the called workflow’s conditions', () => {
    isSound(searchWith('context.sum > 10'));
    expect(searchWith('context.sum >= 11').finding.steps[0]).to.include('amount: 10.5');
  });

  it('finds a blank answer that the called workflow requires', () => {
    expect(searchWith('context.sum > 10', false).finding.steps[0]).to.include('amount: blank');
  });
});

describe('exploring any workflow with lists, groups and calls', () => {
  it('reports only runs that the engine repeats', () => {
    const property = fc.property(scopedWorkflow, (workflow) => {
      const { graph } = compileWorkflow(workflow);
      const { finding } = explore(graph, { maxStates: 100 });
      const end = finding?.commands.reduce((state, command) => {
        const stepped = step(graph, state, command);
        expect(stepped.refusal).to.equal(undefined);
        return stepped.state;
      }, undefined);
      if (finding?.kind === 'incident') expect(end.incidents[0].nodeId).to.equal(finding.nodeId);
      if (finding?.kind === 'failure') expect(end.status).to.equal('failed');
    });
    return checkProperty(property, 40);
  });
});
