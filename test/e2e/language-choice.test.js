import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { expect } from 'chai';
import { openDevice } from '../support/device.js';
import { startServer } from '../support/server.js';
import { until } from '../support/until.js';
import { arriveAt, follow, importWorkflow, press } from './steps.js';
import { wordsIn } from './words.js';

const pageLanguage = (page) => page.evaluate(() => `${document.documentElement.lang} ${document.dir}`);

const INSTRUCTION = 'افحص السقالة (SC-12) قبل العمل';
const path = (source, target) => ({ id: `${source}-${target}`, source, target });
const SCAFFOLD = {
  id: 'scaffold',
  name: 'Scaffold',
  nodes: [
    { id: 'start', name: 'Start', type: 'start' },
    { id: 'inspect', name: 'Inspect', type: 'human-task', config: { description: INSTRUCTION, outputs: [] } },
    { id: 'end', name: 'Safe', type: 'end' },
  ],
  edges: [path('start', 'inspect'), path('inspect', 'end')],
};

/** How far the first word of the text is to the right of its last. */
function firstWordsLead(element) {
  const text = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
  while (text.nextNode() && !text.currentNode.data.includes('SC-12'));
  const leftOf = (word) => {
    const range = new Range();
    range.setStart(text.currentNode, text.currentNode.data.indexOf(word));
    range.setEnd(text.currentNode, range.startOffset + word.length);
    return range.getBoundingClientRect().left;
  };
  return leftOf('افحص') - leftOf('العمل');
}

test('an Arabic instruction with a Latin code in it reads from right to left on an English page', async (t) => {
  const { page } = await openDevice(t, await startServer(t));
  await importWorkflow(page, SCAFFOLD);
  await press(page, 'Start Scaffold');
  await follow(page, 'Inspect');
  await until(async () => (await page.getByText(INSTRUCTION).evaluate(firstWordsLead)) > 0);
});

test('an instruction that is only an Arabic answer reads from right to left, on screen and printed', async (t) => {
  const { page } = await openDevice(t, await startServer(t));
  const [start, inspect, end] = SCAFFOLD.nodes;
  const nodes = [
    { ...start, config: { inputs: [{ name: 'job', label: 'Job' }] } },
    { ...inspect, config: { body: '**${context.job}**', outputs: [] } },
    end,
  ];
  await importWorkflow(page, { ...SCAFFOLD, nodes });
  await press(page, 'Start Scaffold');
  await page.getByRole('textbox', { name: 'Job' }).fill(INSTRUCTION);
  await press(page, 'Start');
  await follow(page, 'Inspect');
  const value = page.locator('ab-markdown bdi');
  const gapAtRight = (bdi) => bdi.closest('p').getBoundingClientRect().right - bdi.getBoundingClientRect().right;
  for (const media of ['screen', 'print']) {
    await page.emulateMedia({ media });
    expect(await value.evaluate(firstWordsLead)).to.be.above(0);
    expect(await value.evaluate(gapAtRight)).to.be.below(1);
  }
});

test('only the chosen language loads, and it changes offline, in every tab, and stays', async (t) => {
  const server = await startServer(t);
  const device = await openDevice(t, server, { size: 'phone', hash: '#/settings' });
  const catalogues = ({ page }) =>
    page.evaluate(() => performance.getEntriesByType('resource').filter(({ name }) => /\/facts-/.test(name)).length);
  await arriveAt(device.page, 'Settings');
  expect(await catalogues(device)).to.equal(0);
  await device.goOffline();
  await server.stop();
  await device.clearHttpCache();
  const other = await device.newTab();
  await device.page.bringToFront();

  let say = wordsIn('en');
  for (const [loaded, tag] of ['de', 'es', 'ar'].entries()) {
    await device.page.getByLabel(say('Language'), { exact: true }).selectOption(tag);
    say = wordsIn(tag);
    await device.page.locator(`html[lang="${tag}"]`).waitFor();
    await arriveAt(device.page, say('Settings'));
    await arriveAt(other, say('Inbox'));
    expect(await device.page.title()).to.include(say('Settings'));
    expect(await catalogues(device)).to.equal(loaded + 1);
    expect(await device.page.evaluate(() => document.documentElement.scrollWidth)).to.equal(360);
    await device.expectAccessible();
  }

  await device.restart();
  await arriveAt(device.page, say('Inbox'));
  expect(await pageLanguage(device.page)).to.equal('ar rtl');
  const manifest = await device.page.evaluate(async () =>
    (await fetch(document.querySelector('link[rel="manifest"]').href)).json(),
  );
  const { description } = JSON.parse(readFileSync('public/manifest.webmanifest', 'utf8'));
  expect(manifest).to.include({ lang: 'ar', dir: 'rtl', description: say(description) });
});

/** Whether a text's letters stand on more than one line. */
function isBroken(element) {
  const texts = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
  while (texts.nextNode() && !texts.currentNode.data.trim());
  const range = new Range();
  range.selectNodeContents(texts.currentNode);
  return range.getClientRects().length > 1;
}

test('a German phone names its guest and a schedule in German, and breaks no short label', async (t) => {
  const server = await startServer(t);
  const { page } = await openDevice(t, server, { size: 'phone', locale: 'de-DE' });
  const say = wordsIn('de');
  const name = page
    .locator('ab-profile-switcher')
    .getByText(/^Gast [0-9A-F]{6}$/)
    .first();
  expect(await name.evaluate((span) => span.clientWidth)).to.be.above(70);

  await page.goto(`${server.url}#/workflows/site-inspection/schedule`);
  expect(await page.getByLabel(say('Name'), { exact: true }).inputValue()).to.equal('Baustellenprüfung');

  await page.goto(`${server.url}#/workflows/site-inspection/start`);
  await page.getByRole('combobox').click();
  await page.getByRole('option').first().click();
  await press(page, 'Starten');
  await page.locator('a[href*="tasks/"]').first().click();
  await press(page, say('Next'));
  await page.getByRole('radio').nth(1).check();
  expect(await page.locator('label.fail').first().evaluate(isBroken)).to.equal(false);

  await page.goto(`${server.url}#/designer`);
  expect(await page.getByRole('button', { name: say('Add Approvals') }).evaluate(isBroken)).to.equal(false);
});
