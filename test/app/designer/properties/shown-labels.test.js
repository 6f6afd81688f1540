import { expect } from 'chai';
import { WorkflowEngine } from '../../../../src/engine/index.js';
import { sketch } from '../sketch.js';
import { usePanel } from './panel.js';

const OPTIONS = [
  { label: 'Low', value: 1 },
  { label: "Director's {call}", value: 2 },
];
const INPUTS = [
  { name: 'risk', label: 'Risk', type: 'number', widget: 'radio', options: OPTIONS },
  { name: 'urgent', label: 'Urgent', type: 'boolean' },
];

async function shown({ timeline }, context) {
  const { title, body } = (await new WorkflowEngine().startWorkflow(timeline.workflow, context)).history.at(-1);
  return { title, body };
}

describe('an answer in a title or in instructions', () => {
  const open = usePanel();

  async function task(config = {}) {
    const panel = await open(sketch('start > a > end', { start: { config: { inputs: INPUTS } }, a: { config } }));
    await panel.showNode('a');
    return panel;
  }

  it('shows its label and not what is saved, and follows a new label', async () => {
    const panel = await task();
    const title = 'Not context.risk but ${start: Risk}';
    await panel.type('Title in the inbox', title);
    await panel.paste('Formatted instructions', 'Urgent: ${start: Urgent}, ${start: Risk}');
    expect(panel.errors).to.deep.equal([]);
    expect(await shown(panel, { risk: 2, urgent: false })).to.deep.equal({
      title: "Not context.risk but Director's {call}",
      body: "Urgent: No, Director's {call}",
    });
    expect((await shown(panel, {})).title.trim()).to.equal('Not context.risk but');

    await panel.showNode('start');
    await panel.press(/^Risk/);
    await panel.type('Option 1', 'Slight');
    await panel.type('Save as', 'all risks');
    expect((await shown(panel, { risk: 1 })).title).to.equal('Not context.risk but Slight');
    await panel.showNode('a');
    expect(panel.control('Title in the inbox').value).to.equal(title);
  });

  it('leaves alone a test that the author wrote, and a title that the edit does not concern', async () => {
    const written = { title: "'Risk ' += context.risk", body: "${(context.risk == 1 ? 'none' : context.risk)}" };
    const panel = await task(written);
    await panel.type('Name', 'Check');
    expect(panel.node('a').config).to.include(written);
    expect(panel.control('Formatted instructions').value).to.equal(written.body);
  });
});
