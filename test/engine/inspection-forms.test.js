import { expect } from 'chai';
import { explore } from '../../src/engine/explore/explore.js';
import { step } from '../../src/engine/step.js';
import { word } from '../../src/messages/word.js';
import { wordProblem } from '../../src/messages/word-problem.js';
import { compileWorkflow } from '../../src/workflow/compile.js';
import { checkAnswer } from '../../src/workflow/fields/check-answer.js';
import { KINDS } from '../../src/workflow/fields/field.js';
import { validateWorkflow } from '../../src/workflow/validate.js';
import { sketch, when } from '../support/sketch.js';

const checked = (fields, values) => checkAnswer(fields, values, { context: {} });
const faults = (...args) => checked(...args).problems.map(({ field, message }) => `${field}: ${word(message)}`);
const number = (name, more) => ({ name, type: 'number', ...more });
const asking = (...outputs) => ({ config: { outputs } });
const errorsOf = (...outputs) =>
  validateWorkflow(sketch('start>a>end', { a: asking(...outputs) })).filter(({ severity }) => severity === 'error');

const CHECKS = {
  name: 'checks',
  ...KINDS.checklist,
  required: true,
  options: ['rails', 'ties', 'boards', 'net'].map((value) => ({ value, label: value.toUpperCase() })),
  fields: [
    { name: 'problem', required: true },
    { name: 'where', showIf: "item.item == 'ties'" },
  ],
};

/** Starts `start>a>…`, answers `a`, and gives the state. */
function answered(workflow, output, { at = 0, timeZone, ...more } = {}) {
  const { graph } = compileWorkflow(workflow);
  const { state } = step(graph, undefined, { type: 'start', id: '1', instanceId: 'i', context: {}, at: 0 });
  const taken = step(
    graph,
    state,
    { type: 'answer', id: '2', at, visit: state.activeBranches[0].id, output, ...more },
    { timeZone },
  );
  expect(taken.refusal).to.equal(undefined);
  return taken.state;
}

describe('a checklist', () => {
  const results = { rails: 'pass', ties: 'fail', boards: 'pass', net: 'na' };

  it('is scored by the engine, which takes nothing but results and follow-up answers', () => {
    const failures = [
      { item: 'rails', problem: 'A slip' },
      { item: 'ties', label: 'Forged', problem: 'Loose', where: 'Top', extra: 1 },
    ];
    const state = answered(sketch('start>a>end', { a: asking(CHECKS) }), { checks: { results, failures, score: 100 } });
    expect(state.context.checks).to.deep.equal({
      results,
      failures: [{ item: 'ties', label: 'TIES', problem: 'Loose', where: 'Top' }],
      passed: 2,
      failed: 1,
      score: 66.7,
    });
    expect(checked([CHECKS], state.context)).to.deep.equal({ values: state.context, problems: [] });
  });

  it('names each missing result and follow-up answer, in the order of the items', () => {
    expect(faults([CHECKS], { checks: { results: { ties: 'fail', net: 'na' } } })).to.deep.equal([
      'checks[rails]: Pass, Fail or N/A is required.',
      'checks[ties].problem: An answer is required.',
      'checks[boards]: Pass, Fail or N/A is required.',
    ]);
  });

  it('refuses an unknown item or result, and two entries for one failure', () => {
    const twice = { results, failures: [{ item: 'ties' }, { item: 'ties' }] };
    for (const checks of [{ results: { roof: 'pass' } }, { results: { ties: 'Fail' } }, twice, ['ties'], 'pass']) {
      expect(checked([CHECKS], { checks }).problems.map(({ field }) => field)).to.deep.equal(['checks']);
    }
  });

  it('is blank with no result, and has no score where nothing applies', () => {
    const optional = [{ ...CHECKS, required: false }];
    expect(checked(optional, { checks: { results: {} } }).values.checks).to.equal(null);
    expect(checked(optional, { checks: { results: { net: 'na' } } }).values.checks.score).to.equal(null);
  });

  it('gives for-each a task for each failure', () => {
    const fix = { forEach: { in: 'context.checks.failures' }, config: { title: "'Fix ' += each.item.label" } };
    const workflow = sketch('start>a>fix>end', { a: asking(CHECKS), fix });
    expect(validateWorkflow(workflow).filter(({ severity }) => severity === 'error')).to.deep.equal([]);
    const failures = ['net', 'ties'].map((item) => ({ item, problem: 'Torn' }));
    const { activeBranches: tokens } = answered(workflow, {
      checks: { results: { ...results, net: 'fail' }, failures },
    });
    expect(tokens.filter(({ task }) => task)).to.have.length(2);
  });

  it('needs items, and follow-up names that a failure does not use itself', () => {
    expect(errorsOf({ ...CHECKS, options: [] })[0].code).to.equal('FIELD_MISSING_OPTIONS');
    expect(errorsOf({ ...CHECKS, fields: [{ name: 'label' }] })[0].code).to.equal('INVALID_FIELD_GROUP');
  });
});

describe('a calculated field', () => {
  it('reads others in any order, and ignores what the answer says', () => {
    const fields = [number('c', { calculate: 'form.b + 0.2' }), number('b', { calculate: 'form.a / 10' }), number('a')];
    expect(checked(fields, { a: 1, b: 7, c: 9 }).values).to.deep.equal({ a: 1, b: 0.1, c: 0.3 });
  });

  it('sees no hidden value, and decides what is shown', () => {
    const fields = [
      { name: 'why', showIf: 'form.total > 10', required: true },
      number('total', { calculate: 'form.a + form.b' }),
      number('a'),
      number('b', { showIf: 'form.a > 1' }),
    ];
    expect(checked(fields, { a: 1, b: 50 })).to.deep.equal({ values: { a: 1, total: 1 }, problems: [] });
    expect(faults(fields, { a: 2, b: 50 })).to.deep.equal(['why: An answer is required.']);
  });

  it('works out each entry’s share of its own group’s total', () => {
    const inner = [
      number('share', { calculate: 'item.cost / form.total' }),
      number('cost', { calculate: 'item.n * 5' }),
      number('n'),
    ];
    const fields = [
      number('total', { calculate: 'form.rows.map(r -> r.cost).sum()' }),
      { name: 'rows', ...KINDS.repeat, fields: inner },
    ];
    expect(errorsOf(...fields)).to.deep.equal([]);
    expect(checked(fields, { rows: [{ n: 1 }, { n: 3 }] }).values.rows.map(({ share }) => share)).to.deep.equal([
      0.25, 0.75,
    ]);
  });

  it('is blank where it fails, which only a required one refuses', () => {
    expect(checked([number('x', { calculate: '1 / 0' })], { x: 5 })).to.deep.equal({
      values: { x: null },
      problems: [],
    });
    expect(faults([number('x', { calculate: '1 / 0', required: true })], {})[0]).to.include('cannot be worked out');
  });

  it('holds a copy when it gives the form itself', () => {
    const { values } = checked(
      [{ name: 'all', type: 'object', calculate: 'form' }, number('n', { calculate: '2' })],
      {},
    );
    expect(values).to.deep.equal({ all: { all: null, n: 2 }, n: 2 });
  });

  it('is an error in a circle, which is named without those that only read it', () => {
    const reading = (name, other) => number(name, { calculate: `form.${other} + 1` });
    const [{ code, message }] = errorsOf(reading('c', 'a'), reading('a', 'b'), reading('b', 'a'));
    expect(code).to.equal('CALCULATION_CIRCLE');
    expect(wordProblem(message)).to.include('is calculated from itself: a → b → a.');
    expect(errorsOf(reading('a', 'a'))[0].code).to.equal('CALCULATION_CIRCLE');
    expect(errorsOf({ name: 'p', ...KINDS.photo, calculate: '1' })[0].code).to.equal('INVALID_CALCULATION');
  });

  it('has the person’s date as today, wherever and whenever home hears of it', () => {
    const workflow = sketch('start>a>end', { a: asking({ name: 'day', widget: 'date', calculate: 'today' }) });
    const answeredAt = Date.parse('2027-01-05T20:00Z');
    const late = { at: Date.parse('2027-01-09T12:00Z'), answeredAt, timeZone: 'America/Lima' };
    expect(answered(workflow, { $today: '2027-01-06' }, late).context).to.deep.equal({ day: '2027-01-06' });
    expect(answered(workflow, { $today: '2027-01-04' }, late).context).to.deep.equal({ day: '2027-01-05' });
    expect(answered(workflow, {}, { at: answeredAt, timeZone: 'Asia/Tokyo' }).context.day).to.equal('2027-01-06');
  });
});

describe('sections, notes and times', () => {
  const fields = [
    { name: 'hasRoof', type: 'boolean' },
    { name: 'roof', widget: 'section', showIf: 'form.hasRoof' },
    { name: 'tiles', required: true },
    { name: 'end', widget: 'section', required: true },
    { name: 'hint', widget: 'note', body: 'Thanks' },
    { name: 'left', widget: 'time', min: '07:00' },
  ];

  it('hides a section’s fields up to the next, and saves nothing for a section or a note', () => {
    const given = { hasRoof: false, tiles: 'Old', roof: 'x', hint: 'y', left: '07:00' };
    expect(checked(fields, given)).to.deep.equal({ values: { hasRoof: false, left: '07:00' }, problems: [] });
    expect(faults(fields, { hasRoof: true })).to.deep.equal(['tiles: An answer is required.']);
  });

  it('clears last round’s answers in a section that is now hidden', () => {
    const { graph } = compileWorkflow(
      sketch('start>a>b>a b>end', { a: asking(...fields), 'b>a': when('true'), 'b>end': { isDefault: true } }),
    );
    let { state } = step(graph, undefined, { type: 'start', id: 's', instanceId: 'i', context: {}, at: 0 });
    for (const [at, output] of [{ hasRoof: true, tiles: 'Cracked' }, {}, { hasRoof: false }].entries()) {
      ({ state } = step(graph, state, { type: 'answer', id: `${at}`, at, visit: state.activeBranches[0].id, output }));
    }
    expect(state.context).to.deep.equal({ hasRoof: false, tiles: null });
  });

  it('takes only a real time of day, within its limits', () => {
    for (const left of ['24:00', '7:30', '12:60', 730, '06:59']) expect(faults(fields, { left })).to.have.length(1);
  });
});

describe('exploring such a form', () => {
  const stalls = (fields, condition) =>
    explore(compileWorkflow(sketch('start>a>end', { a: asking(...fields), 'a>end': when(condition) })).graph).finding;

  it('finds the score, the calculated value, the time and the hidden section that have no path', () => {
    expect(stalls([CHECKS], 'context.checks.score != 50')).to.be.an('object');
    expect(stalls([CHECKS], 'context.checks.failed >= 0')).to.equal(undefined);
    const doubled = [number('n', { required: true }), number('twice', { calculate: 'form.n * 2' })];
    expect(stalls(doubled, 'context.twice < 100')).to.be.an('object');
    expect(
      stalls([{ name: 't', widget: 'time', required: true }], "context.t < '09:00' || context.t > '09:00'"),
    ).to.be.an('object');
    const sectioned = [
      { name: 'on', type: 'boolean', required: true },
      { name: 's', widget: 'section', showIf: 'form.on' },
      number('n', { required: true }),
    ];
    expect(stalls(sectioned, 'context.n != null')).to.be.an('object');
  });
});

describe('an operator’s correction', () => {
  it('carries over to what the form calculated from it, and to nothing else', () => {
    const a = asking(
      CHECKS,
      number('width', { contextKey: 'across' }),
      number('area', { calculate: 'form.width * 2' }),
      number('score', { calculate: 'form.checks.score' }),
      { name: 'day', type: 'string', widget: 'date', calculate: 'today' },
    );
    const workflow = sketch('start>a>end', { a, 'a>end': when('context.area > 10 && context.score == 100') });
    workflow.defaults = { onError: 'incident' };
    const results = { rails: 'pass', ties: 'pass', boards: 'pass', net: 'pass' };
    const checks = { results: { ...results, net: 'fail' }, failures: [{ item: 'net', problem: 'Torn' }] };
    const stuck = answered(workflow, { width: 1, checks });
    expect(stuck.context).to.include({ area: 2, score: 75, day: '1970-01-01' });

    const values = { across: 6, checks: { results, failures: [] } };
    const retry = {
      type: 'resolve',
      id: '3',
      at: 5 * 86_400_000,
      incident: stuck.incidents[0].id,
      resolution: 'retry',
    };
    const { state } = step(compileWorkflow(workflow).graph, stuck, { ...retry, values });
    expect(state.context).to.include({ across: 6, area: 12, score: 100, day: '1970-01-01' });
    expect(state.status).to.equal('completed');
  });
});
