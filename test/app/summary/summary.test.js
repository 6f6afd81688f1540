import { expect } from 'chai';
import { html } from 'lit';
import Papa from 'papaparse';
import { eachItem } from '../../../src/app/bridge/pages.js';
import { readColumns, writeColumns } from '../../../src/app/instances/columns.js';
import { exportCsv } from '../../../src/app/instances/csv-export.js';
import '../../../src/app/report/report-page.js';
import { periodsOf } from '../../../src/app/summary/periods.js';
import { readSummary } from '../../../src/app/summary/read-summary.js';
import '../../../src/app/summary/summary-page.js';
import { expectAccessible } from '../../support/accessible.js';
import { useEngine } from '../../support/engine.js';
import { edge } from '../../support/nodes.js';
import { failure, inspect } from '../../support/site-inspection.js';
import { DAY } from '../../support/time.js';
import { DOUBLING } from '../instance/workflows.js';
import { mount, sees } from '../screen.js';

const JANUARY = { from: '2027-01-01', to: '2027-01-31' };
const LAST_MINUTE = new Date(2027, 0, 30, 23, 59).getTime();

const checklist = (name, ...items) => ({
  name,
  label: name,
  type: 'object',
  widget: 'checklist',
  options: items.map((value) => ({ value, label: value })),
});

/** It is checked again until nothing in the yard fails. */
const rechecked = (...more) => ({
  id: 'check',
  name: 'Check',
  nodes: [
    { id: 'start', type: 'start' },
    {
      id: 'check',
      type: 'human-task',
      name: 'Check',
      config: { outputs: [checklist('yard', 'gate', 'fence', 'lamp'), checklist('shed', 'gate'), ...more] },
    },
    { id: 'end', type: 'end' },
  ],
  edges: [
    edge('start', 'check'),
    { ...edge('check', 'end'), condition: 'context.yard.failed == 0' },
    { ...edge('check', 'check'), isDefault: true },
  ],
});

const found = (gate) => ({
  yard: { results: { gate, fence: 'pass', lamp: 'pass' } },
  shed: { results: { gate: 'fail' } },
});

describe('a summary', () => {
  const device = useEngine({ frozenAt: LAST_MINUTE });
  const summarise = (workflowId) =>
    readSummary(device.engine, { workflowId, ...JANUARY }, new AbortController().signal);
  const scoresOf = ({ tally }) => [...tally.scores].map(([unit, periods]) => [unit, ...periods.values()]);

  it('counts what was first found, over all of a form’s checklists, while the report has every round', async () => {
    const id = await device.start(rechecked());
    for (const gate of ['fail', 'pass']) await device.answer(id, 'check', found(gate));
    const summary = await summarise('check');
    expect(scoresOf(summary)).to.deep.equal([['%', { count: 1, sum: 50, lowest: 50 }]]);
    expect(summary.failing).to.deep.equal([
      { label: 'yard: gate', failed: 1, checked: 1 },
      { label: 'shed: gate', failed: 1, checked: 1 },
    ]);
    await mount(html`<ab-report-page .instanceId=${id}></ab-report-page>`);
    await sees('Score 50% 2 passed, 2 failed');
    await sees('Check · Round 2 Score 75%');
  });

  it('takes an operator’s correction for the round that was corrected', async () => {
    const workflow = { ...rechecked(), defaults: { onError: 'incident' } };
    // No path leads on from two failures.
    workflow.edges[2] = { ...edge('check', 'check'), condition: 'context.yard.failed == 1' };
    const id = await device.start(workflow);
    const twice = { ...found('fail'), yard: { results: { gate: 'fail', fence: 'fail' } } };
    const correct = async (gate) => {
      await device.answer(id, 'check', twice);
      const [incident] = (await device.engine.getInstance(id)).state.incidents;
      await device.operate(id, { type: 'resolve', incident: incident.id, resolution: 'skip', values: found(gate) });
    };
    await correct('fail');
    await correct('pass');
    expect(await device.engine.getInstance(id)).to.include({ status: 'completed' });
    expect(scoresOf(await summarise('check'))).to.deep.equal([['%', { count: 1, sum: 50, lowest: 50 }]]);
  });

  it('takes a form’s own score, and keeps units apart', async () => {
    const points = { name: 'score', type: 'number', unit: 'points', calculate: 'form.yard.passed * 10' };
    for (const workflow of [rechecked(), rechecked(points)]) {
      await device.answer(await device.start(workflow), 'check', found('pass'));
    }
    expect(scoresOf(await summarise('check'))).to.have.deep.members([
      ['%', { count: 1, sum: 75, lowest: 75 }],
      ['points', { count: 1, sum: 30, lowest: 30 }],
    ]);
  });

  it('ends with its last day, as the CSV does, and leaves out what was cancelled', async () => {
    await device.operate(await inspect(device, [failure('ties', 'Loose', 'Ann', '2099-01-01')]), { type: 'cancel' });
    await device.advance(DAY);
    await inspect(device);
    await device.advance(60_000);
    await inspect(device, [failure('rails', 'Bent', 'Ben', '2099-01-01')]);
    const summary = await summarise('site-inspection');
    expect([scoresOf(summary), summary.failing]).to.deep.equal([[['%', { count: 1, sum: 100, lowest: 100 }]], []]);

    const file = await exportCsv('site-inspection', {
      rows: 'answers',
      range: { from: '2027-02-01' },
      columns: ['safe'],
    });
    const { data, meta } = Papa.parse(await file.text(), { header: true, skipEmptyLines: true });
    expect([meta.fields.slice(10), data.map((row) => row['Safe to use'])]).to.deep.equal([
      ['Safe to use'],
      ['', 'Yes'],
    ]);
  });

  it('follows new work, and says what is wrong with its dates', async () => {
    await device.engine.publishWorkflow(rechecked());
    const page = await mount(html`<ab-summary-page workflowId="check" .query=${JANUARY}></ab-summary-page>`);
    await sees('Nothing was started or scheduled in these dates.');
    await device.answer(await device.start(rechecked()), 'check', found('fail'));
    await sees('Average score 50%');
    await expectAccessible(page);
    page.query = { from: '2027-02-01', to: '2027-01-01' };
    await sees('The first date is after the last.');
  });

  it('has periods that meet, from the first day to the last', () => {
    const firsts = (from, to) => periodsOf({ from, to }).map((period) => period.from);
    expect(firsts('2027-12-31', '2028-01-01')).to.deep.equal(['2027-12-31', '2028-01-01']);
    expect(firsts('2027-01-01', '2027-01-18')).to.deep.equal(['2027-01-01', '2027-01-04', '2027-01-11', '2027-01-18']);
    expect(periodsOf({ from: '2027-11-15', to: '2028-03-01' }).slice(-2)).to.deep.equal([
      { from: '2028-02-01', to: '2028-02-29' },
      { from: '2028-03-01', to: '2028-03-01' },
    ]);
    expect(firsts('2027-06-01', '2029-07-01')).to.deep.equal(['2027-06-01', '2028-01-01', '2029-01-01']);
  });
});

describe('the instances of a range of time', () => {
  const device = useEngine({ frozenAt: LAST_MINUTE });

  it('are the same at any size of page, with incidents first, also in a search', async () => {
    const ids = [];
    for (const amount of ['many', '1', 'many', '2', 'many', '3', 'many', '4']) {
      ids.push(await device.start(DOUBLING, { amount }));
      await device.advance(1);
    }
    const list = async (query) => {
      const range = { startedFrom: LAST_MINUTE + 1, startedBefore: LAST_MINUTE + 6 };
      const instances = await Array.fromAsync(
        eachItem((after) => device.engine.listInstances({ ...range, ...query, after })),
      );
      return instances.map(({ id }) => ids.indexOf(id));
    };
    for (const limit of [1, 2, 3, 5, 50]) expect(await list({ limit })).to.deep.equal([4, 2, 5, 3, 1]);
    expect(await list({ search: 'many', limit: 1 })).to.deep.equal([4, 2]);
    expect(await list({ startedBefore: undefined, limit: 2 })).to.deep.equal([6, 4, 2, 7, 5, 3, 1]);
    expect(await list({ startedFrom: undefined, limit: 2 })).to.deep.equal([4, 2, 0, 5, 3, 1]);
    expect(await list({ startedBefore: LAST_MINUTE })).to.deep.equal([]);
  });

  it('keep any column’s key in the address', () => {
    const keys = ['a,b', '100%2C', 'plain'];
    expect(readColumns({ columns: writeColumns(keys) })).to.deep.equal(keys);
  });
});
