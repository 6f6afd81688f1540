import { expect } from 'chai';
import { cellsOf } from '../../src/app/instances/cells.js';
import { explore } from '../../src/engine/explore/explore.js';
import { validateWorkflow, WorkflowEngine } from '../../src/engine/index.js';
import { compileWorkflow } from '../../src/workflow/compile.js';
import { checkAnswer } from '../../src/workflow/fields/check-answer.js';
import { otherwise, sketch, when } from '../support/sketch.js';
import { picker, TOWER } from './fixtures.js';

const columns = [
  { name: 'site', label: 'Site' },
  { name: 'height', label: 'Height', type: 'number' },
];
const asks = (...outputs) => ({ config: { outputs } });
const errorsIn = (workflow) =>
  validateWorkflow(workflow)
    .filter(({ severity }) => severity === 'error')
    .map(({ code }) => code);

describe('A picker’s answer', () => {
  const faultsOf = (members, value) =>
    checkAnswer([picker('p', 'l', members)], { p: value }, { context: {} }).problems.map(({ message }) => message.code);

  it('is one whole row, or a list of different ones', () => {
    expect([faultsOf({}, TOWER), faultsOf({ multiple: true }, [TOWER])]).to.deep.equal([[], []]);
    for (const value of [[TOWER], { key: 'a' }, { ...TOWER, site: {} }])
      expect(faultsOf({}, value)).to.deep.equal(['field.notRow']);
    expect(faultsOf({ multiple: true }, [TOWER, TOWER])).to.deep.equal(['field.optionTwice']);
    expect(faultsOf({ multiple: true, minItems: 2 }, [TOWER])).to.deep.equal(['field.tooFew']);
    expect(faultsOf({ rows: [{ key: 'a', label: 'A' }] }, TOWER)).to.deep.equal(['field.notRow']);
  });

  it('gives a task to the person that it names, and a task each to several', async () => {
    const [ann, ben] = ['Ann', 'Ben'].map((label, at) => ({ key: String(at), label }));
    const workflow = sketch('start>lead>each>end', {
      start: { config: { inputs: [picker('lead', 'people'), picker('crew', 'people', { multiple: true })] } },
      lead: { config: { assignee: 'context.lead' } },
      each: { forEach: { in: 'context.crew' }, config: { assignee: 'each.item' } },
    });
    expect(errorsIn(workflow)).to.deep.equal([]);
    const engine = new WorkflowEngine();
    const people = ({ activeBranches }) => activeBranches.map(({ task }) => task.audience.person);
    const started = await engine.startWorkflow(workflow, { lead: ben, crew: [ann, ben] });
    expect(people(started)).to.deep.equal(['Ben']);
    expect(
      people(await engine.completeNode(workflow, started, 'lead', { status: 'completed' }, { by: { name: 'Ben' } })),
    ).to.deep.equal(['Ann', 'Ben']);
  });

  it('has a spreadsheet column for itself and for each of its own', () => {
    const cells = cellsOf({ fields: [picker('p', 'l', { label: 'Scaffold', columns })], values: { p: TOWER } });
    expect(cells.map(([, ...cell]) => cell)).to.deep.equal([
      ['Scaffold', 'North tower (SC-1)'],
      ['Scaffold: Site', 'Harbour'],
      ['Scaffold: Height', 12.5],
    ]);
  });
});

describe('A workflow with a picker', () => {
  it('needs a list, while another field may have any “rows”', () => {
    expect(errorsIn(sketch('start>a>end', { a: asks(picker('p')) }))).to.deep.equal(['FIELD_MISSING_OPTIONS']);
    expect(errorsIn(sketch('start>a>end', { a: asks({ name: 'note', widget: 'textarea', rows: 5 }) }))).to.deep.equal(
      [],
    );
  });

  it('is explored with rows that pass its narrowing, on both sides of a column’s boundary', () => {
    const scaffold = picker('scaffold', 'l', { columns, required: true, rowIf: 'row.site == form.site' });
    const explored = (low) =>
      explore(
        compileWorkflow(
          sketch('start>a a>end a>end2', {
            a: asks({ name: 'site', required: true }, scaffold),
            'a>end': when('context.scaffold.height > 10'),
            'a>end2': low,
          }),
        ).graph,
      );
    expect(JSON.stringify(explored(when('context.scaffold.height < 10')).finding)).to.contain('Height 10');
    expect(explored(otherwise).finding).to.equal(undefined);
  });
});
