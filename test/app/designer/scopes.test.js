import { sendKeys, setViewport } from '@web/test-runner-commands';
import { expect } from 'chai';
import { html } from 'lit';
import '../../../src/app/designer/designer-page.js';
import { problemsOf } from '../../../src/app/designer/problems.js';
import { selectEdge, selectNodes } from '../../../src/app/designer/selection.js';
import '../../../src/app/workflows/workflow-page.js';
import { allEdges, allNodes } from '../../../src/workflow/subflows.js';
import { expectAccessible } from '../../support/accessible.js';
import { useEngine } from '../../support/engine.js';
import { action, otherwise, sketch as bareSketch, when } from '../../support/sketch.js';
import { waitFor } from '../../support/wait-for.js';
import { all, control, fill, mount, press, sees, textOf } from '../screen.js';
import { usePanel } from './properties/panel.js';

const DEFAULTS = { defaults: { onError: 'incident', freshRounds: true } };
const sketch = (text, members, more) => bareSketch(text, { start: { config: { inputs: [] } }, ...members }, more);
const asks = (...outputs) => ({ config: { description: '', outputs } });
const yesNo = (name, label) => ({ name, label, type: 'boolean', required: true });
const nodeOf = (workflow, id) => allNodes(workflow).find((node) => node.id === id);
const edgeOf = (workflow, id) => allEdges(workflow).find((edge) => edge.id === id);
const codesIn = (workflow) => problemsOf(workflow).map(({ code }) => code);

function group(text, members, more) {
  const { nodes, edges } = sketch(text, { begin: { type: 'start' }, ...members });
  return { type: 'subflow', config: { workflow: { nodes, edges } }, ...more };
}

const FINDINGS = {
  name: 'findings',
  label: 'Findings',
  type: 'object',
  widget: 'repeat',
  fields: [{ name: 'owner', label: 'Owner', type: 'string', required: true }, yesNo('serious', 'Serious')],
};

/** For each finding, a group that fixes it, and checks the serious ones. A button stops them all. */
const SITE = sketch(
  'start>inspect>work>end work>end4',
  {
    inspect: asks(FINDINGS, { name: 'site', label: 'Site', type: 'string' }),
    work: group(
      'begin>fix>check>end2 fix>end3',
      {
        fix: {
          config: {
            ...asks(yesNo('done', 'Done?')).config,
            assignee: 'each.item.owner',
            title: "'At ' += context.site",
          },
          split: 'first',
        },
        check: asks(),
        'fix>check': when('each.item.serious == true'),
        'fix>end3': otherwise,
      },
      { forEach: { in: 'context.findings' } },
    ),
    'work>end4': { on: { button: 'Stop', outputs: [yesNo('hurt', 'Anyone hurt?')] } },
  },
  DEFAULTS,
);

async function open(workflow, selection) {
  const editor = await mount(html`<ab-editor style="height: 700px" .initial=${workflow}></ab-editor>`);
  if (selection) await goTo(editor, selection);
  return editor;
}

async function goTo(editor, selection) {
  editor.goTo(selection);
  await editor.updateComplete;
  await all('ab-properties', editor)[0].updateComplete;
}

/** The editor's own panel, driven by the names of its controls. */
function panelIn(editor) {
  const find = (name) => {
    for (const details of all('details', editor)) details.open = true;
    return control(name, editor);
  };
  const change = async (name, set, type) => {
    const element = await find(name);
    set(element);
    element.dispatchEvent(new Event(type, { bubbles: true, composed: true }));
    await editor.updateComplete;
  };
  return {
    type: (name, text) => change(name, (input) => Object.assign(input, { value: text }), 'input'),
    choose: (name, label) =>
      change(
        name,
        (select) => {
          const labels = [...select.options].map(({ text }) => text);
          expect(labels).to.include(label);
          select.selectedIndex = labels.indexOf(label);
        },
        'change',
      ),
    async click(name) {
      (await find(name)).click();
      await editor.updateComplete;
    },
    async openField(label) {
      (await waitFor(() => all('.opener', editor).find((button) => textOf(button).startsWith(label)), label)).click();
    },
  };
}

const drawn = (editor) => all('[data-node]', editor).map(({ dataset }) => dataset.node);

describe('a group in the designer', () => {
  before(() => setViewport({ width: 1280, height: 800 }));

  it('opens and folds by keyboard, takes new steps inside, and undoes them where they were made', async () => {
    const editor = await open(SITE, selectNodes('work'));
    await sees('one for each of');
    all('ab-canvas', editor)[0].focus();
    await sendKeys({ press: 'o' });
    await sees('if “Each of');
    expect(drawn(editor)).to.have.members(['begin', 'fix', 'check', 'end2', 'end3']);
    await expectAccessible(editor);
    await press('Add Wait');
    expect(nodeOf(editor.workflow, 'work').config.workflow.nodes.map(({ id }) => id)).to.include('wait');
    await press('Fold work');
    await waitFor(() => drawn(editor).includes('inspect'));
    await press('Undo');
    await waitFor(() => drawn(editor).includes('fix'));
    expect(editor.workflow).to.equal(SITE);
  });

  it('follows a rename of an earlier answer, of a list and of a part of its items', async () => {
    const editor = await open(SITE, selectNodes('inspect'));
    const panel = panelIn(editor);
    await panel.openField('Site');
    await panel.type('Save as', 'place');
    await panel.openField('Findings');
    await panel.type('Save as', 'faults');
    await panel.openField('Owner');
    await panel.type('Label', 'Faults');
    const inner = await waitFor(() =>
      all('input', editor).find(({ id, value }) => id.endsWith('-name') && value === 'owner'),
    );
    inner.value = 'person';
    inner.dispatchEvent(new Event('input'));
    expect(nodeOf(editor.workflow, 'fix').config).to.include({
      title: "'At ' += context.place",
      assignee: 'each.item.person',
    });
    expect(nodeOf(editor.workflow, 'work').forEach.in).to.equal('context.faults');
    expect(codesIn(editor.workflow)).to.deep.equal([]);
  });

  it('marks the group for a problem inside it, goes there, and mends it there', async () => {
    const inside = group('begin>a>end2', { a: asks(), 'a>end2': otherwise });
    const editor = await open(sketch('start>work>end', { work: inside }, DEFAULTS));
    await waitFor(() => all('[data-node=work].warning', editor)[0]);
    await press('Problems 1');
    (await waitFor(() => all('.place', editor)[0])).click();
    await control('Fold work');
    await press('Always take this path');
    expect(codesIn(editor.workflow)).to.deep.equal([]);
  });

  it('is duplicated with ids and answers of its own', async () => {
    const editor = await open(SITE, selectNodes('work'));
    await press('Duplicate');
    const ids = [...allNodes(editor.workflow), ...allEdges(editor.workflow)].map(({ id }) => id);
    expect(new Set(ids).size).to.equal(ids.length);
    expect(nodeOf(editor.workflow, 'fix-2').config.outputs[0].contextKey).to.equal('done2');
  });

  it('is made from selected steps, unless they have two ways out', async () => {
    const line = sketch('start>a>b>c>end', { a: asks(), b: asks(), c: asks() }, DEFAULTS);
    const editor = await open(line, selectNodes('a', 'b'));
    await press('Group');
    expect(editor.workflow.nodes.map(({ id }) => id)).to.deep.equal(['start', 'group', 'c', 'end']);
    expect(codesIn(editor.workflow)).to.deep.equal([]);

    const other = await open(SITE, selectNodes('inspect', 'work'));
    await press('Group', other);
    await sees('A group has one way out');
    expect(other.workflow).to.equal(SITE);
  });

  it('has an end raise an error, which its path follows through a rename and never takes half-typed', async () => {
    const editor = await open(SITE, selectNodes('end3'));
    const panel = panelIn(editor);
    await panel.click('Raise an error');
    await goTo(editor, selectNodes('work'));
    await panel.click('Add an error');
    await sees('on the error');
    await goTo(editor, selectNodes('end3'));
    await panel.type('Name of the error', 'Minor');
    await panel.type('Name of the error', 'Not serious');
    expect(editor.workflow.edges.at(-1).on).to.deep.equal({ error: 'Not serious' });
    await panel.type('Name of the error', '');
    await sees('Not saved');
    expect(editor.workflow.edges.at(-1).on.error).to.equal(nodeOf(editor.workflow, 'end3').config.error);
    expect(codesIn(editor.workflow)).to.deep.equal([]);
  });

  it('does not go on after a stop inside it, and drops that way out when the button only reports', async () => {
    const given = sketch('start>work>pay>end', { work: group('begin>a>end2', { a: asks() }), pay: asks() }, DEFAULTS);
    const editor = await open(given, selectNodes('a'));
    const panel = panelIn(editor);
    await panel.click('Add a button');
    expect(codesIn(editor.workflow)).to.deep.equal([]);
    await press('Try it');
    await press('Start the trial');
    await press('Stop work at a');
    await press('Stop work');
    await sees('It ended at “Stopped');
    await press('Properties');
    await panel.click('Keep the step open');
    expect(editor.workflow.edges.map(({ id }) => id)).to.deep.equal(given.edges.map(({ id }) => id));
    expect(codesIn(editor.workflow)).to.deep.equal([]);
  });

  it('sends a refusal from its approvals out to an end of the workflow', async () => {
    const editor = await open(
      sketch('start>work>pay>end', { work: group('begin>a>end2', { a: asks() }), pay: asks() }, DEFAULTS),
      selectNodes('a'),
    );
    await press('Add Approvals');
    await fill('Name of approver 1', 'Ann');
    await panelIn(editor).choose('A refusal goes', 'Out of the group, to an end: the request is refused');
    await press('Add to the workflow');
    await waitFor(() => editor.workflow.edges.some(({ on }) => on?.error === 'Refused'));
    expect(codesIn(editor.workflow)).to.deep.equal([]);
    await press('Try it');
    await press('Start the trial');
    await press('Complete');
    await press('No');
    const [reason] = all('textarea', editor);
    reason.value = 'Too dear';
    reason.dispatchEvent(new Event('input', { bubbles: true }));
    await press('Complete');
    await sees('It ended at “Refused');
  });
});

describe('an interruption in the designer', () => {
  const openPanel = usePanel();

  it('offers a button’s answers to the steps behind it, and only what is collected from items', async () => {
    const panel = await openPanel({ ...SITE, edges: [...SITE.edges, { id: 'on', source: 'end4', target: 'end' }] });
    await panel.showEdge('on');
    await panel.press('Add test');
    const offered = [...panel.control('Answer 1').options].map(({ text }) => text);
    expect(offered).to.have.members(['Stop: Anyone hurt?', 'inspect: Findings', 'inspect: Site']);
  });

  it('sets who may press a button, what it asks, and that its step stays open', async () => {
    const panel = await openPanel(SITE);
    await panel.showEdge('work-end4');
    await panel.type('Groups', 'Safety, Crew');
    await panel.press('Keep the step open');
    await panel.press('Add field');
    await panel.type('Label', 'Site');
    const { on } = panel.edge('work-end4');
    expect([on.candidateGroups, on.keepOpen]).to.deep.equal([['Safety', 'Crew'], true]);
    expect(on.outputs[1]).to.include({ label: 'Site', contextKey: 'site2' });
    await expectAccessible(panel.element);
  });

  it('closes a step on a date that was answered', async () => {
    const start = {
      config: { inputs: [{ name: 'by', label: 'Wanted by', type: 'string', widget: 'date', required: true }] },
    };
    const editor = await open(sketch('start>a>end', { start, a: asks() }, DEFAULTS), selectNodes('a'));
    const panel = panelIn(editor);
    await panel.click('Set a time limit');
    await panel.choose('Closes', 'On “start: Wanted by”');
    await panel.click('Go to a new end');
    expect(nodeOf(editor.workflow, 'a').config).to.include({ deadline: 'context.by' }).and.not.have.property('timeout');
    expect(codesIn(editor.workflow)).to.deep.equal([]);
    await sees('not done by');
  });

  it('is set off by an action that sends its event', async () => {
    const members = {
      start: { split: 'all' },
      a: asks(),
      b: asks(),
      tell: action('set', { inputs: {}, outputs: [] }),
      'a>end2': { on: { event: 'Recall' } },
    };
    const editor = await open(sketch('start>b>tell>end3 start>a>end a>end2', members, DEFAULTS), selectNodes('tell'));
    const panel = panelIn(editor);
    await panel.choose('What it does', 'Send an event');
    await panel.type('Event type', 'Withdrawn');
    expect(edgeOf(editor.workflow, 'a-end2').on).to.deep.equal({ event: 'Withdrawn' });
    await goTo(editor, selectEdge('a-end2'));
    await sees('This workflow sends “Withdrawn”');
    await press('Try it');
    await press('Start the trial');
    await press('Complete');
    await waitFor(() => all('[data-node=a].interrupted', editor)[0]);
  });
});

describe('using another workflow', () => {
  const device = useEngine();
  const isolation = (...more) =>
    sketch(
      'start>lock>end',
      {
        start: {
          config: { inputs: [{ name: 'what', label: 'What to isolate', type: 'string', required: true }, ...more] },
        },
        lock: asks({ name: 'number', label: 'Lock number', type: 'number', required: true }),
      },
      { id: 'isolation', name: 'Isolation', ...DEFAULTS },
    );
  const start = { config: { inputs: [{ name: 'plant', label: 'Plant', type: 'string', required: true }] } };
  const call = { type: 'subflow', config: { call: 'isolation', inputs: { what: 'context.plant' } } };
  const permit = (use) => sketch('start>use>end', { start, use }, { id: 'permit', name: 'Permit', ...DEFAULTS });

  async function design(id) {
    const page = await mount(html`<ab-designer-page style="height: 700px" .workflowId=${id}></ab-designer-page>`);
    await control('Add Task', page);
    return all('ab-editor', page)[0];
  }

  it('picks it, gives it its inputs, brings an answer back, and tries it', async () => {
    await device.engine.publishWorkflow(isolation());
    await device.engine.saveDesign({ id: 'permit', workflow: permit({ type: 'subflow', name: 'Another workflow' }) });
    const editor = await design('permit');
    await goTo(editor, selectNodes('use'));
    const panel = panelIn(editor);
    await waitFor(() => all('select', editor).some(({ textContent }) => textContent.includes('Isolation')));
    await panel.choose('Workflow to use', 'Isolation');
    await panel.choose('What to isolate', 'start: Plant');
    await panel.click('lock: Lock number');
    await expectAccessible(editor);
    expect(nodeOf(editor.workflow, 'use')).to.deep.include({
      name: 'Isolation',
      config: { ...call.config, outputs: [{ contextKey: 'number', expression: 'context.number' }] },
    });
    await press('Try it');
    await fill('Plant', 'Pump');
    await press('Start the trial');
    await waitFor(() => all('[data-node=lock].active', editor)[0]);
    await press('Fold Isolation');
    await waitFor(() => all('[data-node=use].active', editor)[0]);
  });

  it('updates its callers when it is published', async () => {
    await device.engine.publishWorkflow(isolation());
    await device.engine.publishWorkflow(permit(call));
    await design('isolation');
    await press('Add Wait');
    await press('Publish');
    await sees('Also update “Permit”, which uses this workflow');
    await press('Publish this version');
    await sees('“Permit” now uses this version');
    expect((await device.engine.getWorkflow('permit')).workflow.workflows[0].version).to.equal(2);
  });

  it('says which caller a new version does not fit, and brings that version into its draft', async () => {
    await device.engine.publishWorkflow(isolation());
    await device.engine.publishWorkflow(permit(call));
    await device.engine.publishWorkflow(isolation({ name: 'why', label: 'Why', type: 'string', required: true }));
    await mount(html`<ab-workflow-page workflowId="isolation"></ab-workflow-page>`);
    await press('Update it');
    await sees('“Permit” keeps the earlier version');
    await design('permit');
    await press('Publish');
    await press('Take it into the draft');
    await sees('Not ready to publish');
  });

  it('points to moving the instances that run on an earlier version', async () => {
    await device.start(sketch('start>a>end', { a: asks() }));
    await device.engine.publishWorkflow(sketch('start>a>b>end', { a: asks(), b: asks() }));
    const page = await mount(html`<ab-workflow-page workflowId="sketch"></ab-workflow-page>`);
    await sees('1 running instance is on an earlier version');
    await expectAccessible(page);
    await press('Move to this version…');
    await waitFor(() => all('dialog[open]')[0]);
  });
});
