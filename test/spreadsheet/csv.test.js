// The built app's CSV files, downloaded as a person does and opened in LibreOffice Calc.
import { renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { expect } from 'chai';
import { Tab } from '../e2e/crash/tab.js';
import { press } from '../e2e/steps.js';
import { openDevice } from '../support/device.js';
import { temporaryFolder } from '../support/folders.js';
import { startServer } from '../support/server.js';
import { sketch } from '../support/sketch.js';
import { openInCalc, requireCalc } from './calc.js';

const FORMULAS = [
  '=1+2',
  'ok;=1+2;',
  'ok,=1+2,',
  'ok\t=1+2',
  'ok\n=1+2',
  'a";=1+2;"',
  'a",=1+2,"',
  '+1+2',
  '-1+2',
  '@SUM(1)',
  ' =1+2',
];
const LIKE_NUMBERS = [
  '007',
  '12345678901234567',
  '1.10',
  '1,10',
  '1.000',
  '1,000',
  '12E3',
  '.5',
  '+4930123',
  '-0',
  '(5)',
  '5-',
];
const LIKE_DATES = ['1/2', '3-4', '1.2.3', '01/02/27', '1 1/2'];
const WORDS = ['Größe, Maß; "Zoll"', 'مرحبا بالعالم', '点検済み', 'Ελέγχθηκε', 'ठीक है', '👷🏽‍♀️ ok', 'two\nlines'];
const TEXTS = [...FORMULAS, ...LIKE_NUMBERS, ...LIKE_DATES, ...WORDS];
const NUMBERS = [0, 42, -18.5, 1.234, 1234.567, 0.0000001, 123456789012345, 1e21];

const FIELDS = [
  ...TEXTS.map((_, at) => ({ name: `text${at}`, widget: 'textarea' })),
  ...NUMBERS.map((_, at) => ({ name: `number${at}`, type: 'number' })),
  { name: 'day', widget: 'date' },
  { name: 'moment', widget: 'datetime' },
  { name: 'heading', label: '=1+2;=1+2,=1+2' },
];
const ANSWER = {
  ...Object.fromEntries(TEXTS.map((text, at) => [`text${at}`, text])),
  ...Object.fromEntries(NUMBERS.map((number, at) => [`number${at}`, number])),
  day: '2027-02-01',
  moment: '2027-02-01T14:30:00+01:00',
};

const REGIONS = [
  { name: 'commas', choice: /commas between/, separators: [','], language: 'en-US' },
  { name: 'semicolons', choice: /semicolons between/, separators: [';'], language: 'de-DE' },
];
const TABLES = { instances: /^Each instance/, answers: /^Each answer/ };

/** Gives the paths of both tables for each region, and the time of the answer. */
async function exportAll(device) {
  const { page } = device;
  const tab = await Tab.on(page);
  const ask = async (...call) => {
    const { value, message } = await tab.call(...call);
    return message === undefined ? value : expect.fail(message);
  };
  const { hash } = await ask('publishWorkflow', sketch('start>check>end', { check: { config: { outputs: FIELDS } } }));
  await ask('start', { id: 'checked', workflowHash: hash, inputs: {} });
  const [{ visit }] = (await ask('getInstance', 'checked')).tasks;
  await ask('answer', { id: 'answer', instanceId: 'checked', visit, output: ANSWER, by: { name: '=1+2;=1+2,=1+2' } });
  await page.evaluate(() => (location.hash = '#/instances'));

  const folder = temporaryFolder();
  const pathOf = (region, table) => join(folder, `${table}-${region.name}.csv`);
  for (const region of REGIONS) {
    for (const [table, rows] of Object.entries(TABLES)) {
      await page.getByRole('button', { name: /CSV/ }).click();
      for (const name of [rows, region.choice]) await page.getByRole('radio', { name }).check();
      renameSync(await device.download(() => press(page, 'Download')), pathOf(region, table));
      await page.locator('ab-csv-dialog').waitFor({ state: 'detached' });
    }
  }
  return { pathOf, answeredAt: (await ask('getInstance', 'checked')).updatedAt };
}

/** The answer's row, by the headings. */
const cellsByHeading = (rows) => new Map(rows[0].map(({ text }, at) => [text, rows.at(-1)[at]]));

const formulasIn = (rows) => rows.flat().flatMap(({ formula }) => formula ?? []);

test('in LibreOffice Calc', async (t) => {
  requireCalc();
  const device = await openDevice(t, await startServer(t), { timezoneId: 'UTC' });
  const { pathOf, answeredAt } = await exportAll(device);
  const exported = REGIONS.flatMap((region) => Object.keys(TABLES).map((table) => pathOf(region, table)));
  const unguarded = join(temporaryFolder(), 'unguarded.csv');
  writeFileSync(unguarded, '=1+2\r\n');

  // Calc can split at several separators at once, and can guess at dates and other special numbers.
  for (const region of REGIONS) {
    for (const settings of [
      { ...region, guessesDates: true },
      { ...region, name: 'commas, semicolons and tabs', separators: [',', ';', '\t'], guessesDates: false },
    ]) {
      const sheets = await openInCalc(device.page, [...exported, unguarded], settings);
      const own = Object.keys(TABLES).map((table) => cellsByHeading(sheets.get(pathOf(region, table))));
      const where = `split at ${settings.name} in ${region.language}`;

      await t.test(`${where}, no file of either separator has a formula`, () => {
        expect(formulasIn(sheets.get(unguarded)), 'a formula that nothing guards').to.have.length(1);
        expect(exported.flatMap((path) => formulasIn(sheets.get(path)))).to.deep.equal([]);
      });

      await t.test(`${where}, text in any script stays text, with at most apostrophes added`, () => {
        for (const cells of own) {
          const found = TEXTS.map((_, at) => cells.get(`text${at}`));
          const shown = found.map(({ type, text }) =>
            type === 'string' ? text.replaceAll("'", '') : `${type} ${text}`,
          );
          expect(shown).to.deep.equal(TEXTS);
          expect(found.slice(-WORDS.length).map(({ text }) => text)).to.deep.equal(WORDS);
        }
      });

      await t.test(`${where}, numbers and dates have their values`, () => {
        for (const cells of own) {
          const found = NUMBERS.map((_, at) => cells.get(`number${at}`));
          expect(found.map(({ type, value }) => [type, Number(value)])).to.deep.equal(
            NUMBERS.map((number) => ['float', number]),
          );
          expect(cells.get('day')).to.include({ type: 'date', value: '2027-02-01' });
          const times = [cells.get('moment'), cells.get('Answered (UTC)') ?? cells.get('Last changed (UTC)')];
          // Unless it may guess, Calc leaves a date with a time as the text that it is.
          if (settings.guessesDates) expect(times.map(({ type }) => type)).to.deep.equal(['date', 'date']);
          const [moment, answered] = times.map(({ value, text }) => value ?? text.replace(' ', 'T'));
          expect(moment).to.equal('2027-02-01T14:30:00');
          expect(Date.parse(`${answered}Z`)).to.be.closeTo(answeredAt, 1000);
        }
      });
    }
  }
});
