import { expect } from 'chai';
import { html } from 'lit';
import '../../../../src/app/designer/designer-page.js';
import { useEngine } from '../../../support/engine.js';
import { waitFor } from '../../../support/wait-for.js';
import { control, mount, press, sees } from '../../screen.js';
import { nodeOf, sketch } from '../sketch.js';

const CRANE =
  'export default { other: { label: "Reserve a crane", description: "Books it for a day.", inputs: ["site"], run() {} } }';

describe('a host’s own action type in the designer', () => {
  const device = useEngine({ actions: CRANE });

  it('is offered under its label, with its description and its inputs', async () => {
    await device.engine.saveDesign({ id: 'sketch', workflow: sketch('start > end') });
    await mount(html`<ab-designer-page style="height: 600px" .workflowId=${'sketch'}></ab-designer-page>`);
    await press('Add Action');
    const select = await control('What it does');
    const option = await waitFor(() => [...select.options].find(({ text }) => text === 'Reserve a crane'));
    option.selected = true;
    select.dispatchEvent(new Event('change'));
    await sees('Books it for a day.');
    await press('Add input');
    const config = async () => nodeOf((await device.engine.getDesign('sketch')).workflow, 'action')?.config;
    await waitFor(async () => 'site' in ((await config())?.inputs ?? {}));
    expect((await config()).actionType).to.equal('other');
  });
});
