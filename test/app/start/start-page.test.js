import { expect } from 'chai';
import { html } from 'lit';
import { engine } from '../../../src/app/bridge/engine.js';
import { address, navigate } from '../../../src/app/router.js';
import '../../../src/app/start/start-page.js';
import { KINDS } from '../../../src/workflow/fields/field.js';
import { expectAccessible } from '../../support/accessible.js';
import { useEngine } from '../../support/engine.js';
import { waitFor } from '../../support/wait-for.js';
import { attach, input, photo, type } from '../form/fill-in.js';
import { control, mount, press, sees } from '../screen.js';
import { inTurn, taskNode } from '../task/tasks.js';

const show = (workflowId) => mount(html`<ab-start-page .workflowId=${workflowId}></ab-start-page>`);

describe('the start form', () => {
  useEngine();
  const workflow = inTurn(taskNode('Check'));
  workflow.nodes[0].config = {
    inputs: [
      { name: 'site', label: 'Site', required: true },
      { name: 'plan', label: 'Plan', ...KINDS.photo },
    ],
  };
  beforeEach(async () => {
    navigate('#/elsewhere');
    await engine.publishWorkflow(workflow);
  });

  it('starts an instance once its inputs are right, opens it, and is blank the next time', async () => {
    const page = await show(workflow.id);
    await press('Start');
    await sees('An answer is required.');
    await expectAccessible(page);
    await type('Site', 'Quay 4');
    await attach('Plan', await photo());
    await press('Start');
    await waitFor(() => address.value.segments[0] === 'instances');
    const { context } = (await engine.getInstance(address.value.segments[1])).state;
    expect(context.site).to.equal('Quay 4');
    expect(await engine.getAttachment(context.plan.hash)).to.have.length(context.plan.size);
    page.remove();
    await show(workflow.id);
    expect((await input('Site')).value).to.equal('');
  });

  it('keeps a draft', async () => {
    const page = await show(workflow.id);
    await type('Site', 'Quay');
    await waitFor(() => engine.getDraft({ workflowId: workflow.id }));
    page.remove();
    await show(workflow.id);
    expect((await input('Site')).value).to.equal('Quay');
  });

  it('keeps its words and photo when the same form is submitted in another tab', async () => {
    const key = { workflowId: workflow.id };
    const [waiting, quick] = [await show(workflow.id), await show(workflow.id)];
    await input('Site', quick);
    await type('Site', 'Quay 4', waiting);
    await attach('Plan', await photo());
    const plan = await waitFor(async () => (await engine.getDraft(key))?.values.plan);
    await type('Site', 'Dock 2', quick);
    await press('Start', quick);
    const first = await waitFor(() => address.value.segments[1]);
    await waitFor(async () => (await engine.getDraft(key))?.values.site === 'Quay 4');
    await waitFor(() => engine.getAttachment(plan.hash));

    await press('Start', waiting);
    await waitFor(() => address.value.segments[1] !== first);
    expect((await engine.getInstance(address.value.segments[1])).state.context).to.deep.equal({ site: 'Quay 4', plan });
    expect(await engine.getDraft(key)).to.equal(undefined);
  });

  it('says that a new version was published while it was open, keeps what was typed, and starts that one, once', async () => {
    await show(workflow.id);
    await type('Site', 'Quay 4');
    const { hash } = await engine.publishWorkflow({ ...workflow, description: 'Second thoughts' });
    await sees('A new version of this workflow was published');
    const start = await control('Start');
    start.click();
    start.click();
    await waitFor(() => address.value.segments[0] === 'instances');
    const { items } = await engine.listInstances({});
    expect(items.map(({ workflowHash, title }) => [workflowHash, title])).to.deep.equal([[hash, 'Turns: Quay 4']]);
  });

  it('says so when the workflow is not on this device', async () => {
    await show('absent');
    await sees('This workflow is not on this device');
  });
});
