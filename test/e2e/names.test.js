// The main journey by roles and labels alone, with no pause between steps and no whole-name matching but for Import,
// which is also how Import file begins.
import { test } from 'node:test';
import { expect } from 'chai';
import { openDevice } from '../support/device.js';
import { startServer } from '../support/server.js';

const task = (name, ...outputs) => ({ id: name, name, type: 'human-task', config: { outputs } });
const field = (name, type, more) => ({ name, type, required: true, ...more });
const sizes = ['Small', 'Large'].map((label) => ({ label, value: label }));

const KIT = {
  id: 'kit',
  name: 'Kit check',
  nodes: [
    { id: 'start', type: 'start', config: { inputs: [field('Store', 'string')] } },
    task('Count the ropes', field('Note', 'string'), field('Ropes', 'number')),
    task('Check the helmets', field('Sound', 'boolean'), field('Size', 'string', { widget: 'select', options: sizes })),
    {
      id: 'order',
      name: 'Order spares',
      type: 'action',
      config: { actionType: 'purchase', outputs: [field('Receipt', 'string')] },
    },
    { id: 'end', type: 'end' },
  ],
  edges: [
    ['start', 'Count the ropes'],
    ['start', 'Check the helmets'],
    ['Count the ropes', 'order'],
    ['Check the helmets', 'order'],
    ['order', 'end'],
  ].map(([source, target]) => ({ id: `${source}-${target}`, source, target })),
};

const link = (page, name) => page.getByRole('link', { name }).click();
const button = (scope, name) => scope.getByRole('button', { name }).click();

async function importFile(page, file) {
  await page.getByLabel('Import file').setInputFiles(file);
  await button(page.getByRole('dialog'), 'Import');
}

test('a workflow is imported, run and carried to another browser by the names on screen', async (t) => {
  const server = await startServer(t);
  const first = await openDevice(t, server, { size: 'phone' });
  const { page } = first;
  await importFile(page, { name: 'kit.json', mimeType: 'application/json', buffer: Buffer.from(JSON.stringify(KIT)) });
  await link(page, 'Workflows');
  await button(page, 'Start Kit check');
  await page.getByLabel('Store').fill('North');
  await button(page, 'Start');
  await page.getByRole('button', { name: 'Export' }).waitFor();

  await link(page, 'Inbox');
  await link(page, 'Count the ropes');
  await page.getByLabel('Note').fill('One is frayed');
  await page.getByLabel('Ropes').fill('12');
  await button(page, 'Complete');
  await link(page, 'Inbox');
  await link(page, 'Check the helmets');
  await page.getByLabel('Sound').getByLabel('No').check();
  await page.getByLabel('Size').selectOption('Large');
  await button(page, 'Complete');
  await link(page, 'Inbox');
  await link(page, 'Order spares');
  await page.getByLabel('Receipt').fill('R-17');
  await button(page, 'Complete');
  await page.getByText('No open tasks').waitFor();

  await link(page, 'Instances');
  await link(page, 'Kit check');
  const file = await first.download(() => button(page, 'Export'));
  await first.close();

  const second = await openDevice(t, server);
  await importFile(second.page, file);
  await link(second.page, 'Instances');
  await link(second.page, 'Kit check');
  const timeline = second.page.getByRole('list', { name: 'Timeline' });
  await timeline.getByText('R-17').waitFor();
  expect(await timeline.getByRole('definition').allInnerTexts()).to.deep.equal([
    'North',
    'One is frayed',
    '12',
    'No',
    'Large',
    'R-17',
  ]);
});
