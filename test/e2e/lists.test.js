// A register goes from a spreadsheet, through the designer and a file, to a phone that is offline.
import { readFile } from 'node:fs/promises';
import { test } from 'node:test';
import { expect } from 'chai';
import { workbook } from '../lists/workbook.js';
import { openDevice } from '../support/device.js';
import { startServer } from '../support/server.js';
import { handsOn, newWorkflow } from './designer-steps.js';
import { arriveAt, follow, importWorkflow, press } from './steps.js';

const SITES = ['Harbour', 'Mill', 'Town hall'];
const REGISTER = [
  ['Tag', 'Name', 'Site', 'Height', 'Erected'],
  ...Array.from({ length: 300 }, (_, at) => [`SC-${at + 1}`, `Tower ${at + 1}`, SITES[at % 3], at / 2, '01/02/2026']),
];

test('a register is imported, picked from by site on an offline phone, and replaced without altering the answer', async (t) => {
  const server = await startServer(t);
  const office = await openDevice(t, server, { locale: 'en-GB' });
  const { page } = office;
  const hands = handsOn(office);

  const buffer = Buffer.from(workbook({ Register: [['Scaffolds, January'], [], ...REGISTER] }));
  await page
    .getByLabel('Import file')
    .setInputFiles({ name: 'towers.xlsx', mimeType: 'application/octet-stream', buffer });
  await press(page, 'Choose how it is read');
  await page.getByRole('radio', { name: '1 February 2026' }).check();
  await hands.sees('1 Feb 2026');
  await office.expectAccessible();
  await press(page, 'Save list');
  await arriveAt(page, 'Towers');
  await page.getByRole('cell', { name: 'SC-50', exact: true }).waitFor();
  await office.expectAccessible();

  await newWorkflow(hands, 'Tower check');
  await hands.press('Add Task');
  await hands.fill('Name', 'Inspect');
  await hands.press('Add field');
  await hands.fill('Label', 'Site');
  await hands.choose('Kind', 'Pick from a list');
  await hands.press('New list');
  await page.getByRole('dialog').getByLabel('Name', { exact: true }).fill('Sites');
  await page.getByLabel('Or paste rows').fill(`Site\n${SITES.join('\n')}`);
  await hands.press('Save list');
  await hands.sees('Offer only rows where');
  await hands.press('Add field');
  await hands.fill('Label', 'Tower');
  await hands.choose('Kind', 'Pick from a list');
  await hands.choose('List', 'Towers');
  await hands.press('Add test');
  await hands.choose('Answer 1', 'The row: Site');
  await hands.press('Another answer…');
  await office.expectAccessible();
  await page.getByRole('button', { name: /^Site Pick/ }).click();
  await hands.fill('Label', 'Yard');
  await hands.press('Publish');
  await page
    .getByRole('dialog')
    .getByRole('button', { name: /^Publish/ })
    .click();
  await arriveAt(page, 'Tower check');
  const file = await office.download(() => press(page, 'Export'));

  const phone = await openDevice(t, server, { size: 'phone', locale: 'en-GB' });
  await phone.savedForOffline();
  await phone.goOffline();
  await importWorkflow(phone.page, JSON.parse(await readFile(file, 'utf8')));
  await press(phone.page, 'Start Tower check');
  await arriveAt(phone.page, 'Tower check');
  await phone.page.getByRole('link', { name: 'Inspect' }).first().click();
  await phone.page.getByRole('combobox', { name: 'Yard' }).click();
  await phone.page.getByRole('option', { name: 'Mill' }).click();
  await phone.page.getByRole('combobox', { name: 'Tower' }).fill('29');
  await phone.page.getByRole('option', { name: 'Tower 293' }).waitFor();
  expect(await phone.page.getByRole('listbox').getByRole('option').filter({ hasNotText: 'Mill' }).count()).to.equal(0);
  await phone.expectAccessible();
  await phone.page.getByRole('option', { name: 'Tower 293' }).click();
  await press(phone.page, 'Complete');
  await arriveAt(phone.page, 'Inbox');

  await follow(phone.page, 'Workflows');
  await follow(phone.page, 'Lists that forms pick from');
  await arriveAt(phone.page, 'Lists');
  await phone.expectAccessible();
  await follow(phone.page, 'Towers');
  await press(phone.page, 'Replace');
  await phone.page.getByLabel('Or paste rows').fill('Tag\tName\tSite\nSC-293\t=Renamed\tMill');
  await phone.page.getByText('Changed: 1. Removed: 299.').waitFor();
  await press(phone.page, 'Save list');
  await phone.page.getByRole('cell', { name: '=Renamed' }).waitFor();
  const csv = await readFile(await phone.download(() => press(phone.page, 'Export')), 'utf8');
  expect(csv).to.equal("\uFEFFTag,Name,Site\r\nSC-293,'=Renamed,Mill\r\n");
  await follow(phone.page, 'Instances');
  await phone.page.getByRole('link', { name: /^Tower check/ }).click();
  await phone.page.getByText('Tower 293 (SC-293)').first().waitFor();
});
