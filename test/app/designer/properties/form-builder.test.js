import { expect } from 'chai';
import { KIND_NAMES, kindOf } from '../../../../src/workflow/fields/field.js';
import { validateWorkflow } from '../../../../src/workflow/validate.js';
import { config, edge, spoiled } from '../../../workflow/checks/sample.js';
import { usePanel } from './panel.js';

describe('the form builder', () => {
  const open = usePanel();
  let panel;
  const fields = () => panel.node('task').config.outputs;

  async function start(...changes) {
    panel = await open(spoiled(config('task', { outputs: [] }), ...changes));
    await panel.showNode('task');
    await panel.press('Add field');
  }

  it('makes a valid field of every kind, from any other', async () => {
    await start();
    await panel.choose('Kind', 'Number');
    await panel.type('Lowest', '-5');
    await panel.type('Starts as', '3');
    expect(fields()[0]).to.include({ min: -5, defaultValue: 3 });
    for (const [kind, name] of Object.entries(KIND_NAMES)) {
      await panel.choose('Kind', name);
      if (kind === 'checklist') await panel.press('Add item');
      expect(kindOf(fields()[0])).to.equal(kind);
      // No list is chosen for the author.
      const codes = validateWorkflow(panel.timeline.workflow).map(({ code }) => code);
      expect(codes, kind).to.deep.equal(kind === 'picker' ? ['FIELD_MISSING_OPTIONS'] : []);
    }
  });

  it('takes a checklist’s items as pasted lines, and offers its score and its failures to later steps', async () => {
    await start();
    await panel.type('Label', 'Scaffold');
    await panel.choose('Kind', 'Checklist');
    await panel.type('Items, one on each line', '• Rails\n\n2\tTies \n"Boards,\nall"\nRails');
    await panel.press('Add these lines');
    expect(fields()[0].options.map(({ label }) => label)).to.deep.equal(['Rails', '2 Ties', 'Boards, all']);
    await panel.showEdge('to-event');
    await panel.press('Add test');
    await panel.type('Value 1', '2');
    expect(panel.edge('to-event').condition).to.equal('context.scaffold.failed > 2');
    await panel.showNode('event');
    await panel.choose('One for each of', 'Step task: Scaffold: Failures');
    expect(panel.node('event').forEach.in).to.equal('context.scaffold.failures');
    await panel.showNode('task');
    await panel.type('Item 1', 'Guardrails');
    expect(fields()[0].options[0]).to.deep.equal({ label: 'Guardrails', value: 'Rails' });
    expect(validateWorkflow(panel.timeline.workflow).filter(({ severity }) => severity === 'error')).to.deep.equal([]);
  });

  it('refuses a test of a score once the checklist is another kind of field', async () => {
    const outputs = [
      { name: 'checks', label: 'Checks', type: 'object', widget: 'checklist', options: [{ value: 'Ties' }] },
    ];
    const workflow = spoiled(config('task', { outputs }), edge('to-event', { condition: 'context.checks.score > 80' }));
    panel = await open({ ...workflow, defaults: { freshRounds: true } });
    const codes = () => validateWorkflow(panel.timeline.workflow).map(({ code }) => code);
    expect(codes()).not.to.include('ANSWER_NOT_FOUND');
    await panel.showNode('task');
    await panel.press('Checks Checklist');
    await panel.choose('Kind', 'Text');
    expect(codes()).to.include('ANSWER_NOT_FOUND');
  });

  it('makes an option of each line that is pasted into one, in place of the unnamed ones', async () => {
    await start();
    await panel.choose('Kind', 'One choice');
    const paste = Object.assign(new Event('paste', { bubbles: true }), {
      clipboardData: { getData: () => 'Red\r\nGreen\r\n' },
    });
    panel.root.querySelector('[id$="options-0-label"]').dispatchEvent(paste);
    expect(fields()[0].options).to.deep.equal(['Red', 'Green'].map((label) => ({ label, value: label })));
  });

  it('duplicates a section with its fields, whose rules then read the copies', async () => {
    const outputs = [
      { name: 'room', label: 'Room', widget: 'section' },
      { name: 'width', type: 'number' },
      { name: 'area', type: 'number', calculate: 'form.width * form.width' },
    ];
    panel = await open(spoiled(config('task', { outputs })));
    await panel.showNode('task');
    await panel.press('Room Section');
    await panel.press('Duplicate Room');
    expect(fields().slice(3)).to.deep.equal([
      { name: 'room2', label: 'Room 2', widget: 'section' },
      { name: 'width2', type: 'number' },
      { name: 'area2', type: 'number', calculate: 'form.width2 * form.width2' },
    ]);
  });

  it('makes a calculated field, which is an error until it has a calculation', async () => {
    await start();
    await panel.choose('Kind', 'Calculated');
    expect(validateWorkflow(panel.timeline.workflow).map(({ code }) => code)).to.include('INVALID_CALCULATION');
    await panel.choose('Kind', 'Text');
    expect(fields()[0]).not.to.have.property('calculate');
  });

  it('shows the form as it is built', async () => {
    await start();
    await panel.type('Label', 'Gas reading');
    expect(panel.root.querySelector('ab-form').shadowRoot.textContent).to.include('Gas reading');
  });

  it('names a field after its label, passing through names that are in use', async () => {
    await start(edge('to-end', { condition: 'context.vote' }));
    await panel.type('Label', 'Vote comment');
    expect(fields()[0].name).to.equal('voteComment');
  });

  it('keeps a name that a condition relies on, and takes the condition along to an option’s new label', async () => {
    await start();
    await panel.type('Label', 'Verdict');
    await panel.choose('Kind', 'One choice');
    await panel.type('Option 1', 'No');
    await panel.type('Option 2', 'Not yet');
    await panel.showEdge('to-event');
    await panel.press('Add test');
    await panel.choose('Value 1', 'Not yet');
    await panel.showNode('task');
    await panel.type('Label', 'Outcome');
    await panel.type('Option 2', 'Later');
    expect(panel.edge('to-event').condition).to.equal("context.verdict == 'Later'");
    expect(fields()[0]).to.deep.include({
      name: 'verdict',
      label: 'Outcome',
      options: [
        { label: 'No', value: 'No' },
        { label: 'Later', value: 'Later' },
      ],
    });
  });

  it('shows a field by another’s answer', async () => {
    await start();
    await panel.type('Label', 'Hot work');
    await panel.choose('Kind', 'Yes or no');
    await panel.press('Add field');
    await panel.press('Add test', 'Show only if');
    expect(fields()[1].showIf).to.equal('form.hotWork == true');
  });

  it('moves and removes fields, with the focus following', async () => {
    await start();
    expect(panel.focused).to.equal('Label');
    await panel.press('Add field');
    await panel.press('Move Question 2 up');
    expect([fields().map(({ name }) => name), panel.focused]).to.deep.equal([
      ['question2', 'question1'],
      'Move Question 2 up',
    ]);
    await panel.press('Remove Question 2');
    expect([fields().length, panel.focused]).to.deep.equal([1, 'Add field']);
  });

  it('builds the fields of a repeating group', async () => {
    await start();
    await panel.choose('Kind', 'Repeating group');
    await panel.press('Add field to the group');
    expect(fields()[0].fields.map(({ name }) => name)).to.deep.equal(['question1', 'question2']);
  });
});
