import { test } from 'node:test';
import { expect } from 'chai';
import { openDevice } from '../../support/device.js';
import { startServer } from '../../support/server.js';
import { sketch } from '../../support/sketch.js';
import { arriveAt, follow, importWorkflow, press, reachInstance } from '../steps.js';
import { choose, field, PHOTO, picture } from './gestures.js';

const ITEMS = ['Guardrails are in place', 'Ties are secure', 'Boards are free of damage, grease and loose material'];

const outputs = [
  { name: 'general', widget: 'section', label: 'General', description: 'From the ground.' },
  { name: 'arrived', widget: 'time', label: 'Arrived', required: true },
  { name: 'bays', type: 'number', label: 'Bays', required: true },
  { name: 'length', type: 'number', label: 'Length', unit: 'm', calculate: 'form.bays * 2.4' },
  { name: 'day', widget: 'date', label: 'Inspected on', calculate: 'today', hidden: true },
  { name: 'hasHoist', type: 'boolean', label: 'Is there a hoist?' },
  { name: 'structure', widget: 'section', label: 'Structure' },
  { name: 'hint', widget: 'note', body: 'Walk **all ${form.bays} bays**.' },
  {
    name: 'checks',
    type: 'object',
    widget: 'checklist',
    label: 'Scaffold',
    required: true,
    options: ITEMS.map((value) => ({ value })),
    fields: [
      { name: 'problem', label: 'What is wrong?', required: true },
      { name: 'photo', type: 'object', widget: 'photo', label: 'Photo' },
    ],
  },
  { name: 'hoist', widget: 'section', label: 'Hoist', showIf: 'form.hasHoist' },
  { name: 'load', type: 'number', label: 'Safe load', required: true },
  { name: 'closing', widget: 'section', label: 'Closing' },
  { name: 'remark', label: 'Remark' },
];

const WORKFLOW = sketch(
  'start>inspect>fix>end',
  {
    start: { config: { inputs: [] } },
    inspect: { name: 'Inspect', config: { outputs } },
    fix: {
      forEach: { in: 'context.checks.failures' },
      config: { title: "'Fix: ' += each.item.label", inputs: { Failure: 'each.item' }, outputs: [] },
    },
  },
  { id: 'scaffold', name: 'Scaffold' },
);

test('an inspection is filled in page by page on a phone, keeps its page, and gives a task for each failure', async (t) => {
  const device = await openDevice(t, await startServer(t), { size: 'phone' });
  const { page } = device;
  const sees = (text) => page.getByText(text).first().waitFor();
  await importWorkflow(page, WORKFLOW);
  await page.evaluate(() => {
    location.hash = '#/workflows/scaffold/start';
  });
  await press(page, 'Start');
  await reachInstance(page, 'Scaffold');
  await page.evaluate(() => {
    location.hash = '#/inbox?view=open';
  });
  await follow(page, 'Inspect');

  await sees('Page 1 of 3');
  await field(page, 'Bays').fill('3');
  await sees('7.2 m');
  await choose(page, 'Is there a hoist?', 'Yes');
  await sees('Page 1 of 4');
  await choose(page, 'Is there a hoist?', 'No');
  await device.expectAccessible();
  await press(page, 'Next');
  await sees('all 3 bays');
  await choose(page, ITEMS[0], 'Pass');
  await choose(page, ITEMS[1], 'Fail');
  await sees('Score 50%');
  const [camera] = await Promise.all([page.waitForEvent('filechooser'), press(page, 'Camera for Photo')]);
  await camera.setFiles(PHOTO);
  await picture(page, 'Photo');
  await page.locator('.draft[aria-busy="false"]').waitFor();

  await page.reload();
  await sees('Page 2 of 3');
  await page.goBack();
  await arriveAt(page, 'Inbox');
  await follow(page, 'Inspect');
  await sees('Page 2 of 3');
  await choose(page, ITEMS[1], 'Pass');
  await choose(page, ITEMS[1], 'Fail');
  await picture(page, 'Photo');
  await field(page, 'Page 2 of 3').first().selectOption('3. Closing');
  await press(page, 'Complete');

  await sees('3 answers to fix');
  await sees('A time is required.');
  await press(page, 'Next problem');
  await sees('Page 2 of 3');
  await device.expectAccessible();
  await page.keyboard.type('Two are loose');
  await press(page, 'Next problem');
  await choose(page, ITEMS[2], 'N/A');
  await press(page, 'Next problem');
  await field(page, 'Arrived').fill('07:30');
  await press(page, 'Next');
  await press(page, 'Next');
  await press(page, 'Complete');

  await arriveAt(page, 'Fix: Ties are secure');
  await sees('Two are loose');
  await page.locator('ab-earlier-answers summary').first().click();
  await sees('Score 50% (1 passed, 1 failed)');
  await sees('Inspected on');
  expect(await page.getByText(/\$today|\$page|Walk all/).count()).to.equal(0);
  await device.expectAccessible();
});
