import { expect } from 'chai';
import { describeOnBothStores, failureOf } from '../support/engine.js';
import { waitFor } from '../support/wait-for.js';
import { sequence, task, useAuditedEngine } from './workflows.js';

describeOnBothStores('stored workflows', () => {
  const device = useAuditedEngine();
  const first = sequence('permit', [task('old')]);
  const second = sequence('permit', [task('new'), task('newer')]);

  it('keeps an instance on the version that it started with', async () => {
    const id = await device.start(first);
    expect((await device.engine.publishWorkflow(second)).workflow.version).to.equal(2);
    device.restart();
    expect((await device.engine.getInstance(id)).workflow).to.include({ version: 1 });
    expect((await device.answer(id, 'old')).status).to.equal('completed');
  });

  it('makes no new version of what is already current', async () => {
    await device.engine.publishWorkflow(first);
    const published = await device.engine.publishWorkflow(second);
    expect(await device.engine.publishWorkflow(second)).to.deep.equal(published);
    const [{ versions, hash }] = await device.engine.listWorkflows();
    expect([versions.map(({ version }) => version), hash]).to.deep.equal([[1, 2], published.hash]);
  });

  it('saves an invalid design, refuses to publish it, and discards it once it is published', async () => {
    const broken = { ...first, edges: [] };
    await device.engine.saveDesign({ id: 'draft', workflow: broken });
    expect((await failureOf(device.engine.publishWorkflow(broken, 'draft'))).code).to.equal('INVALID_WORKFLOW');
    expect((await device.engine.listDesigns()).map(({ name }) => name)).to.deep.equal(['permit']);
    await device.engine.publishWorkflow(first, 'draft');
    expect(await device.engine.getDesign('draft')).to.equal(undefined);
  });

  it('keeps a deleted workflow’s definition for as long as an instance needs it', async () => {
    const id = await device.start(first);
    const { workflowHash } = await device.engine.getInstance(id);
    const unused = await device.engine.publishWorkflow(second);
    await device.engine.deleteWorkflow('permit');
    device.restart();
    expect(await device.engine.getDefinition(unused.hash)).to.equal(undefined);
    expect((await device.engine.countInbox()).workflows).to.deep.equal([{ id: 'permit', name: 'permit' }]);
    await device.answer(id, 'old');
    await device.engine.deleteInstance(id);
    expect(await device.engine.getDefinition(workflowHash)).to.equal(undefined);
  });
});

describe('the examples', () => {
  const device = useAuditedEngine({ examples: true });

  it('are there on the first run, and do not come back once deleted', async () => {
    const names = await (await fetch('/examples.json')).json();
    await waitFor(async () => (await device.engine.listWorkflows()).length === names.length);
    const [deleted] = await device.engine.listWorkflows();
    await device.engine.deleteWorkflow(deleted.id);
    device.restart();
    await device.engine.wake();
    await Promise.all(names.map((name) => fetch(`/examples/${name}`)));
    expect(await device.engine.listWorkflows()).to.have.length(names.length - 1);
  });
});
