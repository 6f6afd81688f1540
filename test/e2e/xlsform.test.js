import { readFile } from 'node:fs/promises';
import { test } from 'node:test';
import { expect } from 'chai';
import { HOUSEHOLD, xlsform } from '../formats/xlsform/forms.js';
import { openDevice } from '../support/device.js';
import { startServer } from '../support/server.js';
import { handsOn } from './designer-steps.js';
import { importWorkflow } from './steps.js';

test('an XLSForm is imported with its file of choices, published, and filled in on a phone', async (t) => {
  const server = await startServer(t);
  const office = await openDevice(t, server);
  const { page } = office;
  const { press, sees } = handsOn(office);
  const pick = (name, content) =>
    page
      .getByLabel('Import file')
      .setInputFiles({ name, mimeType: 'application/octet-stream', buffer: Buffer.from(content) });
  await office.savedForOffline();
  await office.goOffline();

  await pick('visit.xlsx', xlsform(...HOUSEHOLD));
  await sees('Its choices are in “villages.csv”');
  await press('Import');
  await page.getByRole('heading', { level: 1, name: 'Household visit' }).waitFor();
  const designer = page.url();
  await page.goto(designer.replace(/#.*/, '#/workflows'));
  await pick('villages.csv', 'name,label,region\n1,Ashby,n\n2,Brill,s\n3,Crewe,n\n');
  await press('Import');
  await page.getByRole('dialog').waitFor({ state: 'hidden' });
  await page.goto(designer);
  await press('Publish');
  await page
    .getByRole('dialog', { name: 'Not ready to publish' })
    .getByRole('button', { name: 'Mark as settled' })
    .click();
  await press('Publish this version');
  const file = await office.download(() => press('Export'));

  const phone = await openDevice(t, server, { size: 'phone' });
  const hands = handsOn(phone);
  await importWorkflow(phone.page, JSON.parse(await readFile(file, 'utf8')));
  await hands.press('Start Household visit');
  await hands.named('radio', 'North').check();
  await phone.page.getByRole('combobox', { name: /^Village/ }).click();
  await phone.page.getByRole('option', { name: /Crewe/ }).waitFor();
  expect(await phone.page.getByRole('option', { name: /Brill/ }).count()).to.equal(0);
  // The first row lies where the form's buttons are.
  await phone.page.getByRole('option', { name: /Ashby/ }).click();
  await hands.press('Next');
  await phone.page.getByLabel('How many live here?').fill('1');
  await phone.page.getByLabel('First name').fill('Ann');
  await phone.page.getByLabel('How old is Ann?').fill('130');
  await hands.press('Start');
  await hands.sees('Check the age of Ann.');
  await phone.page.getByLabel('How old is Ann?').fill('7');
  await hands.sees('Children: 1');
  await phone.expectAccessible();
  await hands.press('Start');
  await hands.sees('Completed');
});
