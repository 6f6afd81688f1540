import { expect } from 'chai';
import { html } from 'lit';
import Papa from 'papaparse';
import { exportCsv } from '../../../src/app/instances/csv-export.js';
import { stockApp } from '../../../src/app/stock-app.js';
import '../../../src/app/report/report-page.js';
import '../../../src/app/task/task-page.js';
import { expectAccessible } from '../../support/accessible.js';
import { useEngine } from '../../support/engine.js';
import { failure, inspect, SITE_INSPECTION } from '../../support/site-inspection.js';
import { waitFor } from '../../support/wait-for.js';
import { choose, type } from '../form/fill-in.js';
import { all, fill, mount, press, sees, textOf } from '../screen.js';
import { BALLOTS, VALVES } from './scopes.js';
import { conclude, dialog, list, openContext, pickFrom, showInstance } from './steps.js';

async function csv(rows) {
  const file = await exportCsv('sketch', { rows, decimalComma: false });
  return Papa.parse(await file.text(), { header: true, skipEmptyLines: true }).data;
}

describe('a step with one task for each item', () => {
  const device = useEngine();
  // The timeline has a list of the same name, which may be drawn first.
  const openItems = async () => list('Items of Vote', await list('Open tasks'));
  const titles = async () => all('a', await openItems()).map((link) => textOf(link));

  async function vote(instanceId, name, choice) {
    const { visit } = (await device.engine.getInstance(instanceId)).tasks.find(({ assignee }) => assignee === name);
    await device.engine.answer({ id: crypto.randomUUID(), by: { name }, instanceId, visit, output: { vote: choice } });
    return visit;
  }

  it('has its count and tally, and an operator adds and cancels items', async () => {
    const id = await device.start(BALLOTS, { members: ['Ann', 'Ben', 'Cy'] });
    await vote(id, 'Ann', 'y');
    const page = await showInstance(id);
    await sees('Vote 1 of 3 done 1 “For”, 2 needed', await list('Open tasks'));
    await sees('Ballot of Cy', await openItems());
    expect(await titles()).to.deep.equal(['Ballot of Ben', 'Ballot of Cy']);
    await expectAccessible(page);

    await press('Add an item');
    await type('Member', 'Dee');
    await conclude('Add');
    await sees('1 of 4 done 1 “For”, 3 needed');
    await sees('Member Dee', await list('Timeline'));

    await pickFrom('Actions for Vote (Item 2: Ben)', 'Cancel the item');
    await sees('Cancel “Item 2: Ben”?', await dialog());
    await conclude('Cancel the item');
    await sees('1 cancelled');

    await pickFrom('Actions for Vote', 'Go on without the rest');
    await conclude('Go on without the rest');
    await sees('1 of 4 done: 1 “For”, 3 needed. An operator closed it.');
    await sees('Result of “Vote” Not enough in favour', await openContext());
    expect(textOf(page)).not.to.match(/quorum|not reached/i);
  });

  it('keeps each ballot from the others until the vote has closed, and the tally from those yet to vote', async () => {
    const me = stockApp.actor.name;
    const id = await device.start(BALLOTS, { members: ['Ann', me, 'Cy'] });
    const visit = await vote(id, 'Ann', 'n');
    const page = await showInstance(id);
    const task = await mount(html`<ab-task-page .instanceId=${id} .visit=${visit}></ab-task-page>`);
    for (const screen of [page, task]) await sees('This ballot is shown once the vote has closed.', screen);
    expect(textOf()).not.to.match(/Against|needed/);

    await vote(id, me, 'y');
    await sees('1 “For”, 2 needed', page);
    await sees('Your vote For', page);
    expect(textOf()).not.to.include('Against');

    await vote(id, 'Cy', 'y');
    for (const screen of [page, task]) await sees('Your vote Against', screen);
    await sees('Ballots Member Ann Your vote Against', await openContext());
  });

  it('draws one page of a long list, finds any item, and names the step above a later page of the timeline', async () => {
    const members = Array.from({ length: 150 }, (_, at) => `Member${at + 1}`);
    await showInstance(await device.start(BALLOTS, { members }));
    await sees('0 of 150 done');
    await sees('Ballot of Member20', await openItems());
    expect(await titles()).to.have.length(20);
    await sees('It began on an earlier page. 150 items', await list('Timeline'));
    await press('Next');
    await waitFor(async () => (await titles())[0] === 'Ballot of Member21');
    await fill('Search the items of Vote', 'member137');
    await waitFor(async () => (await titles()).join() === 'Ballot of Member137');
  });

  it('asks for an added item what its list’s form asked, and says what is still open when one is cancelled', async () => {
    const waitingForAll = structuredClone(SITE_INSPECTION);
    delete waitingForAll.nodes.find(({ forEach }) => forEach).forEach.join;
    const id = await inspect(device, [failure('rails', 'Loose rail', 'Ann', '2099-01-05')], waitingForAll);
    await showInstance(id);
    await press('Add an item');
    await type('Item', 'Signs');
    await type('What is wrong?', 'No sign');
    await choose('Severity', 'Serious');
    await type('Who puts it right?', 'Ben');
    await type('By when?', '2099-02-01');
    await conclude('Add');
    await sees('Put right: No sign Assigned to Ben', await list('Open tasks'));

    await pickFrom('Actions for Corrective action (Item 1: Guardrails are on every open edge)', 'Cancel the item');
    await conclude('Cancel the item');
    await sees('1 item is still open.', await list('Needs a decision'));
  });

  describe('whose items are subflows', () => {
    async function measured() {
      const id = await device.start(VALVES, { valves: ['Inlet', 'Outlet'] });
      for (const pressure of [4.5, 6]) await device.answer(id, 'Valve/Measure', { pressure }, { name: 'Ann' });
      return id;
    }

    it('groups their steps in the timeline and the report', async () => {
      const id = await measured();
      const page = await showInstance(id);
      await sees('Seal Item 2: Outlet · In “Valve”', await list('Open tasks'));
      const inOrder = /Item 1: Inlet.*Pressure 4.5 bar.*Seal.*Item 2: Outlet.*Pressure 6 bar.*Seal/;
      await waitFor(async () => inOrder.test(textOf(await list('Timeline'))));
      expect(all('ol[aria-label="Steps of Valve"]')).to.have.length(2);
      await expectAccessible(page);

      const report = await mount(html`<ab-report-page .instanceId=${id}></ab-report-page>`);
      await waitFor(() => inOrder.test(textOf(report)));
      expect(textOf(report)).not.to.include('Round');
    });

    it('gives every item’s answers in both spreadsheets', async () => {
      await measured();
      expect((await csv('instances'))[0]['Pressure (bar)']).to.equal('Item 1: Inlet – 4.5\nItem 2: Outlet – 6');
      const rows = (await csv('answers')).slice(1);
      expect(rows.map((row) => [row.Step, row.Item, row.Round, row.By, row['Pressure (bar)']])).to.deep.equal([
        ['Valve: Measure', 'Item 1: Inlet', '1', 'Ann', '4.5'],
        ['Valve: Measure', 'Item 2: Outlet', '1', 'Ann', '6'],
      ]);
    });
  });
});
