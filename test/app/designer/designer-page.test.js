import { expect } from 'chai';
import { html } from 'lit';
import '../../../src/app/designer/designer-page.js';
import { expectAccessible } from '../../support/accessible.js';
import { useEngine } from '../../support/engine.js';
import { waitFor } from '../../support/wait-for.js';
import { all, control, fill, mount, press, sees, seesNo, textOf } from '../screen.js';
import { nodeOf, sketch, VOTE, yesNo } from './sketch.js';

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

  it('says that a draft is not saved once another tab has discarded it, and can save it again', async () => {
    await device.engine.saveDesign({ id: 'sketch', workflow: VOTE });
    const page = await open('sketch');
    await device.engine.deleteDesign('sketch');
    await sees('discarded in another tab', page);
    await seesNo('Draft saved', page);
    await press('Save it again');
    await sees('Draft saved', page);
    expect(await draftOf('sketch')).to.deep.equal(VOTE);
  });

  it('goes on from the version that another tab has published', async () => {
    await device.engine.saveDesign({ id: 'sketch', workflow: VOTE });
    const page = await open('sketch');
    await device.engine.publishWorkflow({ ...VOTE, name: 'Final' }, 'sketch');
    await sees('published in another tab');
    await sees('Final', page);
    await seesNo('Draft saved', page);
    await press('Publish');
    await sees('There is nothing to publish');
  });

  for (const [choice, kept] of [
    ['Keep this one', 'Mine'],
    ['Use the other tab’s', 'Theirs'],
  ]) {
    it(`asks before an edit replaces another tab’s draft, and then does as told: ${choice}`, async () => {
      await device.engine.saveDesign({ id: 'sketch', workflow: VOTE });
      const page = await open('sketch');
      const name = await control('Workflow name');
      // The worker takes calls in order, so the other draft is stored before this tab has heard of it.
      const saving = device.engine.saveDesign({ id: 'sketch', workflow: { ...VOTE, name: 'Theirs' } });
      name.value = 'Mine';
      name.dispatchEvent(new Event('input'));
      await saving;
      await sees('Another tab changed this draft');
      expect((await draftOf('sketch')).name).to.equal('Theirs');
      await press(choice);
      await sees('Draft saved', page);
      await waitFor(() => name.value === kept);
      expect((await draftOf('sketch')).name).to.equal(kept);
    });
  }

  it('offers no new version when nothing has changed', async () => {
    await device.engine.publishWorkflow(VOTE);
    const page = await open('sketch');
    await press('Publish');
    await sees('There is nothing to publish');
    expect(textOf(page)).not.to.include('Publish this version');
  });

  it('shows warnings unfolded when publishing, with their mends', async () => {
    const workflow = sketch('start > a > end', { 'a>end': { isDefault: true } });
    await device.engine.saveDesign({ id: 'sketch', workflow });
    await open('sketch');
    await press('Publish');
    await sees('1 warning');
    await press('Always take this path', all('ab-publish-dialog')[0]);
    await seesNo('1 warning');
    await press('Publish this version');
    await sees('as version 1');
    expect((await device.engine.getWorkflow('sketch')).workflow.edges.at(-1)).not.to.have.property('isDefault');
  });

  it('gives an older workflow fresh rounds, and says where that changes how it runs', async () => {
    const older = sketch(['start > a > choice > Director > choice2 > end', 'choice > choice2 > a'], {
      a: yesNo('big'),
      Director: yesNo('fine'),
      'choice>Director': { condition: 'context.big' },
      'choice>choice2': { isDefault: true },
      'choice2>end': { isDefault: true },
      'choice2>a': { condition: 'context.fine == false' },
    });
    await device.engine.publishWorkflow(older);
    await open('sketch');
    await press('Publish');
    await sees('When a later round skips “Director”');
    await press('Publish this version');
    await sees('as version 2');
    expect((await device.engine.getWorkflow('sketch')).workflow.defaults.freshRounds).to.equal(true);
  });

  for (const [button, heading] of [
    ['Add Pattern', 'Add to “Sketch”'],
    ['Add Approvals', 'Add approvals'],
    ['Publish', 'Publish Sketch'],
    ['Connect', 'Connect “a”'],
  ]) {
    it(`closes the dialog of “${button}” with its page, and edits nothing`, async () => {
      await device.engine.saveDesign({ id: 'sketch', workflow: VOTE });
      const page = await open('sketch');
      all('ab-editor')[0].goTo({ nodeIds: ['a'], edgeIds: [] });
      await press(button);
      await sees(heading);
      const dialog = await waitFor(() => all('dialog:modal')[0]);
      page.remove();
      await waitFor(() => !dialog.matches(':modal'));
      // A modal dialog that was left behind would keep the focus from the next screen.
      await mount(html`<button>Next screen</button>`);
      const next = await control('Next screen');
      next.focus();
      expect(document.activeElement).to.equal(next);
      expect(await draftOf('sketch')).to.deep.equal(VOTE);
    });
  }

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
