import { expect } from 'chai';
import { html } from 'lit';
import '../../../src/app/instances/instances-page.js';
import { address, navigate, paths } from '../../../src/app/router.js';
import { expectAccessible } from '../../support/accessible.js';
import { useEngine, useOtherDevice } from '../../support/engine.js';
import { waitFor } from '../../support/wait-for.js';
import { conclude, dialog } from '../instance/steps.js';
import { DOUBLING, ONE_TASK } from '../instance/workflows.js';
import { downloadOf } from '../downloads.js';
import { all, control, fill, mount, press, sees, textOf } from '../screen.js';

const SUMS = { ...DOUBLING, id: 'sums', name: 'Sums' };

const titles = () => all('a.cover').map((link) => textOf(link));
const lists = (...expected) => waitFor(() => titles().join() === expected.join(), `the rows ${expected.join()}`);

describe('the list of instances', () => {
  const device = useEngine();
  const other = useOtherDevice();
  let unsubscribe;

  async function show(query) {
    navigate(paths.instances(query));
    const page = await mount(html`<ab-instances-page .query=${address.value.query}></ab-instances-page>`);
    unsubscribe = address.subscribe(() => {
      page.query = address.value.query;
    });
    return page;
  }
  afterEach(() => unsubscribe());

  /** Oldest first: one with an incident, one completed, one running. */
  async function startThree() {
    const ids = [];
    for (const [workflow, amount] of [
      [SUMS, 'many'],
      [SUMS, '7'],
      [{ ...ONE_TASK, nodes: [SUMS.nodes[0], ...ONE_TASK.nodes.slice(1)] }, 'Quay'],
    ]) {
      device.skip(1000);
      ids.push(await device.start(workflow, { amount }));
    }
    return ids;
  }

  it('says how to begin, and then shows what another tab starts', async () => {
    const page = await show();
    await control('Choose a workflow');
    await expectAccessible(page);
    const { hash } = await device.engine.publishWorkflow(SUMS);
    await device.openTab().start({ id: 'one', workflowHash: hash, inputs: { amount: '7' } });
    expect((await control('Sums: 7')).getAttribute('href')).to.equal(paths.instance('one'));
  });

  it('puts incidents first, then the newest', async () => {
    await startThree();
    const page = await show();
    await lists('Sums: many', 'Sketch: Quay', 'Sums: 7');
    await sees('1 problem Running');
    await expectAccessible(page);
  });

  it('filters by status, workflow, concern and words, in its address', async () => {
    await startThree();
    await show({ status: 'waiting' });
    await lists('Sums: many', 'Sketch: Quay');
    await fill('Filter by workflow', 'sketch');
    await lists('Sketch: Quay');
    expect(location.hash).to.equal(paths.instances({ status: 'waiting', workflow: 'sketch' }));
    expect((await control('Sketch: Quay')).href).to.include('?status=waiting&workflow=sketch');
    await fill('Filter by what needs attention', 'incidents');
    await press('Clear the filters');
    await lists('Sums: many', 'Sketch: Quay', 'Sums: 7');
    await fill('Search instances', 'qua');
    await lists('Sketch: Quay');
    await sees('1 instance found');
  });

  it('turns pages', async () => {
    const { hash } = await device.engine.publishWorkflow(ONE_TASK);
    const start = () => device.engine.start({ id: crypto.randomUUID(), workflowHash: hash, inputs: {} });
    await Promise.all(Array.from({ length: 52 }, start));
    await show({ workflow: 'sketch' });
    await press('Next');
    await waitFor(() => titles().length === 2);
    await press('Previous');
    await waitFor(() => titles().length === 50);
  });

  it('exports those that are ticked in one file', async () => {
    const [first, , third] = await startThree();
    const page = await show();
    await press('Select');
    await press('Select this page');
    await control('Export 3');
    await press('Select Sums: 7');
    await expectAccessible(page);
    await other.engine.importFiles([await downloadOf(() => press('Export 2'))]);
    expect((await other.engine.listInstances({})).items.map(({ id }) => id)).to.have.members([first, third]);
  });

  it('downloads the CSV of the workflow that is filtered for', async () => {
    await startThree();
    await show({ workflow: 'sums' });
    await press('Export CSV');
    await press('1,5 (semicolons between columns)');
    await expectAccessible(await dialog());
    const file = await downloadOf(() => conclude('Download'));
    expect(file.name).to.equal('sums-instances.csv');
    expect((await file.text()).match(/^[^;\r\n]+/gm)).to.deep.equal(['Instance', 'Sums: many', 'Sums: 7']);
  });
});
