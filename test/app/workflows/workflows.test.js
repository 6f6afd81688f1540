import { expect } from 'chai';
import { expectAccessible } from '../../support/accessible.js';
import { useEngine } from '../../support/engine.js';
import { waitFor } from '../../support/wait-for.js';
import { control, press, sees, seesNo } from '../screen.js';
import { openApp, sideBySide, task } from '../whole-app.js';

const audit = sideBySide('Audit', [task('Count stock')], { description: 'The first way.' });

describe('the workflow screens', () => {
  const device = useEngine();

  it('start one instance on a double tap, and go to its page, when there are no inputs', async () => {
    await device.engine.publishWorkflow(audit);
    const app = await openApp('#/workflows');
    const start = await control('Start Audit');
    await expectAccessible(app);
    start.click();
    start.click();
    await waitFor(() => location.hash.startsWith('#/instances/'));
    const { items } = await device.engine.listInstances({});
    expect(items.map(({ id }) => `#/instances/${id}`)).to.deep.equal([location.hash]);
  });

  it('open the start form when there are inputs, whatever the workflow’s id holds', async () => {
    const inputs = [{ name: 'site', label: 'Site', type: 'string' }];
    await device.engine.publishWorkflow({ ...sideBySide('Visit', [task('Look')], { inputs }), id: 'a/b?c=%#ü' });
    await openApp('#/workflows');
    await press('Start Visit');
    await control('Site');
    expect((await device.engine.listInstances({})).items).to.have.length(0);
  });

  it('list drafts apart, mark unpublished changes, and ask before discarding', async () => {
    await device.engine.publishWorkflow(audit);
    await device.engine.saveDesign({ id: 'audit', workflow: audit });
    await device.engine.saveDesign({ id: 'idea', workflow: { id: 'idea', name: 'Idea', nodes: [], edges: [] } });
    await openApp('#/workflows');
    await sees('Unpublished changes');
    await control('Edit Idea');
    await press('Discard Idea');
    await press('Discard');
    await seesNo('Drafts');
    expect((await device.engine.listDesigns()).map(({ id }) => id)).to.deep.equal(['audit']);
  });

  it('show an earlier version, and make it current again', async () => {
    await device.engine.publishWorkflow(audit);
    await device.engine.publishWorkflow({ ...audit, description: 'The second way.' });
    const app = await openApp('#/workflows/audit');
    await sees('The second way.');
    await expectAccessible(app);
    await press('Version 1');
    await sees('The first way.');
    await press('Make it current');
    await control('Version 3');
    expect((await device.engine.getWorkflow('audit')).workflow.description).to.equal('The first way.');
  });

  it('show a workflow’s warnings', async () => {
    const [first, ...others] = sideBySide('Risky', [task('A'), task('B')]).edges;
    await device.engine.publishWorkflow({
      ...sideBySide('Risky', [task('A'), task('B')]),
      edges: [{ ...first, condition: 'context.big == true' }, ...others],
    });
    await openApp('#/workflows/risky');
    await sees('warning');
    await sees('is not always taken');
  });

  it('delete a workflow after asking, and leave its tasks open', async () => {
    await device.start(audit);
    await openApp('#/workflows/audit');
    await press('More actions');
    await press('Delete');
    await sees('Its 1 instance stays');
    await press('Delete');
    await sees('Nothing to start yet');
    await press('Inbox');
    await control('Count stock');
  });

  it('say so when the workflow is not on this device', async () => {
    await openApp('#/workflows/elsewhere');
    await sees('This workflow is not on this device');
  });
});
