import { expect } from 'chai';
import { html } from 'lit';
import '../../../src/app/designer/designer-page.js';
import { expectAccessible } from '../../support/accessible.js';
import { useEngine } from '../../support/engine.js';
import { waitFor } from '../../support/wait-for.js';
import { control, fill, mount, press, sees } from '../screen.js';
import { nodeOf, sketch, VOTE } from './sketch.js';

async function open(id) {
  const page = await mount(html`<ab-designer-page style="height: 600px" .workflowId=${id}></ab-designer-page>`);
  await control('Add Task', page);
  return page;
}

describe('<ab-designer-page>', () => {
  const device = useEngine();
  const draftOf = async (id) => (await device.engine.getDesign(id))?.workflow;

  it('stores nothing until the first edit, then keeps the draft under an address of its own', async () => {
    await open();
    expect(await device.engine.listDesigns()).to.deep.equal([]);
    await fill('Workflow name', 'Permit');
    await sees('Draft saved');
    const [{ id, name }] = await device.engine.listDesigns();
    expect([name, location.hash]).to.deep.equal(['Permit', `#/designer/${id}`]);
  });

  it('saves a draft with errors, and does not publish it', async () => {
    await device.engine.saveDesign({ id: 'sketch', workflow: sketch('start > a') });
    const page = await open('sketch');
    await press('Add Wait');
    await waitFor(async () => nodeOf(await draftOf('sketch'), 'wait'));
    await press('Publish');
    await sees('Not ready to publish');
    await expectAccessible(page);
    expect(await device.engine.getWorkflow('sketch')).to.equal(undefined);
  });

  it('publishes a new version with what changed, and leaves a running instance on its own', async () => {
    await device.start(VOTE);
    const before = await device.engine.getWorkflow('sketch');
    const page = await open('sketch');
    await press('Add Task');
    await press('Publish');
    await sees('Added Task “Task”');
    await sees('1 running instance keeps its own');
    await expectAccessible(page);
    await press('Publish this version');
    await sees('Published “Sketch” as version 2');
    expect(nodeOf((await device.engine.getWorkflow('sketch')).workflow, 'task').type).to.equal('human-task');
    expect((await device.engine.listInstances({})).items[0].workflowHash).to.equal(before.hash);
    expect(await draftOf('sketch')).to.equal(undefined);
  });

  it('warns when another version was published since the draft began', async () => {
    await device.engine.publishWorkflow(VOTE);
    await open('sketch');
    await press('Add Task');
    await device.engine.publishWorkflow({ ...VOTE, description: 'Newer' });
    await press('Publish');
    await sees('will replace it');
    await sees('Description: none (was: “Newer”)');
  });

  it('leaves no draft once every edit is undone', async () => {
    await device.engine.publishWorkflow(VOTE);
    await open('sketch');
    await press('Add Task');
    await waitFor(() => draftOf('sketch'));
    await press('Undo');
    await waitFor(async () => !(await draftOf('sketch')));
  });

  it('follows what another tab saves, as an edit that can be undone', async () => {
    await device.engine.saveDesign({ id: 'sketch', workflow: VOTE });
    const page = await open('sketch');
    await device.engine.saveDesign({ id: 'sketch', workflow: { ...VOTE, name: 'Renamed there' } });
    await sees('Renamed there', page);
    await press('Undo');
    await waitFor(async () => (await draftOf('sketch')).name === 'Sketch');
  });

  it('says why it cannot open a draft that is no workflow', async () => {
    await device.engine.saveDesign({ id: 'odd', workflow: { name: 'Odd', nodes: [null] } });
    await mount(html`<ab-designer-page .workflowId=${'odd'}></ab-designer-page>`);
    await sees('no list of steps and paths');
  });

  it('says so when there is no such workflow', async () => {
    await mount(html`<ab-designer-page .workflowId=${'gone'}></ab-designer-page>`);
    await sees('No such workflow');
  });
});
