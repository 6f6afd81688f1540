import { expect } from 'chai';
import { html } from 'lit';
import Papa from 'papaparse';
import '../../../src/app/inbox/inbox-page.js';
import { exportCsv } from '../../../src/app/instances/csv-export.js';
import '../../../src/app/instances/instances-page.js';
import '../../../src/app/report/report-page.js';
import '../../../src/app/task/task-page.js';
import { expectAccessible } from '../../support/accessible.js';
import { useEngine, useOtherDevice } from '../../support/engine.js';
import { type } from '../form/fill-in.js';
import { STOPPABLE } from '../instance/scopes.js';
import { carry, conclude, list, showInstance } from '../instance/steps.js';
import { all, control, mount, press, sees, seesNo, textOf } from '../screen.js';

async function csv(rows) {
  const file = await exportCsv('sketch', { rows, decimalComma: false });
  return Papa.parse(await file.text(), { header: true, skipEmptyLines: true }).data;
}

describe('a workflow’s own button', () => {
  const device = useEngine();
  const home = useOtherDevice();

  it('is pressed on a task, and the work looks stopped on every screen until it is taken up again', async () => {
    const id = await device.start(STOPPABLE);
    const { visit } = await device.task(id, 'Work');
    const task = await mount(html`<ab-task-page .instanceId=${id} .visit=${visit}></ab-task-page>`);
    await press('Stop work');
    await type('Why?', 'Gas');
    await conclude('Stop work');
    await sees('Other devices know only once the news reaches them.', task);
    await expectAccessible(task);

    const page = await showInstance(id);
    const report = await mount(html`<ab-report-page .instanceId=${id}></ab-report-page>`);
    await mount(html`<ab-inbox-page></ab-inbox-page>`);
    await mount(html`<ab-instances-page></ab-instances-page>`);
    const lists = [await list('Tasks'), await list('Instances')];
    for (const screen of [task, page, report]) await sees('and stopped “Work”. Why? Gas', screen);
    await sees('1 instance is stopped', await list('Needs attention'));
    for (const rows of lists) await sees('Stopped', rows);
    expect(textOf(page)).not.to.include('Running');
    expect((await csv('instances'))[0]).to.include({ Status: 'Stopped', 'Why?': 'Gas' });

    await device.answer(id, 'Check');
    for (const screen of [page, report, ...lists]) await seesNo('Stopped', screen);
    await sees('Why? Gas', await list('Timeline'));
  });

  it('is acknowledged at home alone, when it came too late from a copy', async () => {
    const id = await home.start(STOPPABLE);
    await carry(id, home, device);
    const page = await showInstance(id);
    await press('Stop work');
    await type('Why?', 'Sparks');
    await conclude('Stop work');
    await sees('Stopped Copy Not confirmed', page);
    await home.answer(id, 'Work');
    await carry(id, device, home);
    await carry(id, home, device);
    await sees('Why? Sparks It stays here until it is acknowledged on the device in charge.', page);
    expect(textOf(page)).not.to.match(/Stopped|Acknowledge/);
  });

  it('is offered only to those who may press it', async () => {
    await showInstance(await device.start(STOPPABLE));
    await control('Stop work');
    const [group] = all('[aria-label="Buttons of the workflow"]');
    expect(all('button', group).map((button) => textOf(button))).to.deep.equal(['Stop work']);
  });

  it('is kept with its answers if its step closes while it is being filled in, until it is acknowledged', async () => {
    const id = await device.start(STOPPABLE);
    const page = await showInstance(id);
    await press('Stop work');
    await type('Why?', 'Sparks');
    await device.answer(id, 'Work');
    await conclude('Stop work');
    await sees('“Stop work” came too late.', page);
    const inbox = await mount(html`<ab-inbox-page></ab-inbox-page>`);
    await sees('Why? Sparks', inbox);
    await expectAccessible(inbox);

    await press('Acknowledge', inbox);
    await seesNo('came too late', inbox);
    await seesNo('Acknowledge', page);
    await sees('Why? Sparks', await list('Timeline'));
    expect((await csv('answers')).at(-1)).to.include({
      Step: 'Work: Stop work',
      Standing: 'Came too late',
      'Why?': 'Sparks',
    });
  });
});
