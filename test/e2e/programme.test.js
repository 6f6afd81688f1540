// An inspection programme from end to end: a register, a schedule, three weeks on a phone, and the summary.
import { readFile } from 'node:fs/promises';
import { test } from 'node:test';
import { expect } from 'chai';
import Papa from 'papaparse';
import { openDevice } from '../support/device.js';
import { startServer } from '../support/server.js';
import { choose, field, sign } from './forms/gestures.js';
import { arriveAt, follow, press, reachInstance } from './steps.js';

const REGISTER =
  'Tag;Name;Site;Height (m)\r\nA-1;Quay stairs;Harbour;7,5\r\nA-2;Silo;Harbour;21\r\nA-3;Weir bridge;Mill;3\r\n';
const RAILS = 'Guardrails are on every open edge';
const TIES = 'Ties are in place and tight';
const SHEETS = 'Sheets and nets are secure';

/** The rows of a chart, its headings first, each as the texts of its cells. */
const rowsOf = (page, name) =>
  page
    .getByRole('table', { name })
    .evaluate(({ rows }) =>
      [...rows].map(({ cells }) => [...cells].map((cell) => cell.textContent.replaceAll(/\s+/g, ' ').trim())),
    );

// Oslo's clocks go forward on Sunday 26 March 2045, so Monday's 07:00 is 06:00 UTC before that and 05:00 UTC after.
test('a register is inspected for three weeks on an offline phone that misses one, and the summary adds up', async (t) => {
  const server = await startServer(t, { clock: true });
  const phone = await openDevice(t, server, { size: 'phone', locale: 'en-GB', timezoneId: 'Europe/Oslo' });
  const { page } = phone;
  const look = async (name) => {
    await phone.expectAccessible();
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).to.equal(360);
    if (process.env.SCREENS) await phone.screenshots(`programme-${name}`, { fullPage: true });
  };
  const openAt = async (time) => {
    await phone.advanceClock(Date.parse(time) - (await page.evaluate(() => Date.now())));
    await follow(page, 'Inbox');
    await page.reload();
    await arriveAt(page, 'Inbox');
  };

  /** All items pass, but for the failures and those that do not apply. */
  async function inspect(scaffold, { failures = [], inapplicable = [], start = `Start ${scaffold}` } = {}) {
    await press(page, start);
    await arriveAt(page, `Inspect ${scaffold}`);
    await press(page, 'Next');
    await page.getByRole('radiogroup', { name: SHEETS }).waitFor();
    await page.getByRole('radio', { name: 'Pass' }).evaluateAll((radios) => radios.forEach((radio) => radio.click()));
    for (const item of inapplicable) await choose(page, item, 'N/A');
    for (const [at, [item, what, who, due]] of failures.entries()) {
      await choose(page, item, 'Fail');
      await field(page, 'What is wrong?').nth(at).fill(what);
      await page.getByRole('radio', { name: 'Minor' }).nth(at).check();
      await field(page, 'Who puts it right?').nth(at).fill(who);
      await field(page, 'By when?').nth(at).fill(due);
    }
    await press(page, 'Next');
    await sign(page, 'Signature');
    await press(page, 'Complete');
    await arriveAt(page, 'Inbox');
  }

  await phone.goOffline();
  await openAt('2045-03-13T05:30Z');
  await press(page, 'The clock is right');
  await page
    .getByLabel('Import file')
    .setInputFiles({ name: 'Scaffolds.csv', mimeType: 'text/csv', buffer: Buffer.from(REGISTER) });
  const preview = page.getByRole('dialog', { name: 'Before you import' });
  await preview.getByRole('button', { name: 'Import', exact: true }).waitFor();
  await look('register-preview');
  await press(preview, 'Import');
  await arriveAt(page, 'Scaffolds');
  await page.getByRole('dialog').waitFor({ state: 'detached' });
  await look('register');

  await follow(page, 'Workflows');
  await follow(page, 'Site inspection');
  await press(page, 'More actions');
  await page.getByRole('menuitem', { name: 'Add a schedule' }).click();
  await page.getByLabel('How many').selectOption('example-scaffolds');
  await field(page, 'At').fill('07:00');
  await look('schedule-form');
  await press(page, 'Save schedule');
  // The form previews the same words, so they do not show that it is saved.
  await arriveAt(page, /^Site inspection$/);
  await page.getByText('Every Monday at 07:00 (Europe/Oslo).').waitFor();
  await look('schedule');

  // The first week: all three are done.
  await openAt('2045-03-13T08:00Z');
  await page.getByText('3 of 3 to do').waitFor();
  await look('due');
  await inspect('Quay stairs');
  await inspect('Silo', {
    failures: [
      [TIES, 'Loose tie', 'Ann', '2045-03-15'],
      [RAILS, 'Rail missing', 'Ben', '2045-03-17'],
    ],
  });
  await inspect('Weir bridge', { failures: [[RAILS, 'Rail bent', 'ann', '2045-03-31']], inapplicable: [TIES, SHEETS] });

  // The second week passes unused. It is an hour short, so at 05:30 UTC the third has begun.
  await openAt('2045-03-27T04:50Z');
  await page.getByText('3 of 3 to do').waitFor();
  expect(await page.getByText('were missed').count()).to.equal(0);
  await openAt('2045-03-27T05:30Z');
  await page.getByText('3 were missed').waitFor();
  await look('missed');
  await inspect('Quay stairs', { failures: [[RAILS, 'Gap in rail', 'Ben', '2045-04-20']] });
  await inspect('Silo');

  await openAt('2045-04-02T12:00Z');
  await follow(page, 'Workflows');
  await follow(page, 'Site inspection');
  await look('workflow');
  await follow(page, 'Summary');
  await press(page, 'Last month');
  await page.getByRole('table', { name: 'Scores over time' }).waitFor();
  await look('summary');
  await page.emulateMedia({ colorScheme: 'dark', reducedMotion: 'reduce' });
  await phone.expectAccessible();
  await page.emulateMedia({ colorScheme: 'light' });

  // Scores: 12/12, 10/12 and 9/10 in the first week; 11/12 and 12/12 in the third. (100 + 83.3 + 90 + 91.7 + 100) / 5 = 93.
  const figures = await page.locator('.figures > div').allInnerTexts();
  expect(figures.map((text) => text.split(/\n+/))).to.deep.equal([
    ['Done', '5'],
    ['Missed', '3'],
    ['Due', '1'],
    ['Average score', '93%'],
    ['Failures', '4'],
    ['Overdue actions', '3'],
  ]);
  const byDay = (rows) => rows.map(([dates, ...cells]) => [dates.match(/\d+/g).slice(0, 2).join('-'), ...cells]);
  expect(byDay((await rowsOf(page, 'Done and missed')).slice(1))).to.deep.equal([
    ['13-19', '3', '0', '0'],
    ['20-26', '0', '3', '0'],
    ['27-31', '2', '0', '1'],
  ]);
  expect(byDay((await rowsOf(page, 'Scores over time')).slice(1))).to.deep.equal([
    ['13-19', '91.1%', '83.3%', '3'],
    ['20-26', '–', '–', '0'],
    ['27-31', '95.9%', '91.7%', '2'],
  ]);
  expect(await rowsOf(page, 'Items that fail most')).to.deep.equal([
    ['Item', 'Failures', 'Times checked'],
    [RAILS, '3', '5'],
    [TIES, '1', '4'],
  ]);
  expect(await rowsOf(page, 'Overdue actions by person')).to.deep.equal([
    ['Person', 'Overdue', 'Oldest was due'],
    ['Ann', '2', '15 Mar 2045'],
    ['Ben', '1', '17 Mar 2045'],
  ]);
  await page.emulateMedia({ media: 'print' });
  expect(await page.getByRole('button').count()).to.equal(0);
  if (process.env.SCREENS) await phone.screenshots('programme-print', { fullPage: true });
  await page.emulateMedia({ media: 'screen' });

  // The list and the CSV take the summary's range, and the columns that are chosen.
  await follow(page, 'List or export the 5 instances');
  await arriveAt(page, 'Instances');
  await field(page, 'To').fill('2045-03-19');
  await page.getByText('Answers to show').click();
  await page.getByRole('checkbox', { name: 'Score' }).check();
  const rows = page.getByRole('list', { name: 'Instances' }).getByRole('listitem');
  await rows.filter({ hasText: '83.3 %' }).waitFor();
  await rows.nth(3).waitFor({ state: 'detached' });
  await look('instances');
  await press(page, 'Export CSV');
  await page.getByText('Columns for 1 question').waitFor();
  await look('csv');
  const csv = await readFile(await phone.download(() => press(page, 'Download')), 'utf8');
  const { data, meta } = Papa.parse(csv, { header: true, skipEmptyLines: true });
  expect(meta.fields.slice(10)).to.deep.equal(['Score (%)']);
  expect(data.map((row) => [row.Instance, row['Score (%)']])).to.deep.equal([
    ['Site inspection: Weir bridge, 2045-03-13', '90'],
    ['Site inspection: Silo, 2045-03-13', '83.3'],
    ['Site inspection: Quay stairs, 2045-03-13', '100'],
  ]);

  await page.getByRole('link', { name: 'Silo' }).click();
  await reachInstance(page, 'Site inspection: Silo');
  await look('instance');
  await page.getByRole('button', { name: 'More actions' }).first().click();
  await page.getByRole('menuitem', { name: 'Printable report' }).click();
  await page.getByRole('region', { name: 'Result' }).waitFor();
  expect((await page.getByRole('article').innerText()).replaceAll(/\s+/g, ' ')).to.match(
    new RegExp(`^Not finished.*Score 83.3% 10 passed, 2 failed Fail ${TIES} Fail ${RAILS} .*What happened`),
  );
  await look('report');
});
