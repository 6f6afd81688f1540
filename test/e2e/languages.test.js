import { readdirSync, readFileSync } from 'node:fs';
import { test } from 'node:test';
import { expect } from 'chai';
import { openDevice } from '../support/device.js';
import { startServer } from '../support/server.js';
import { until } from '../support/until.js';
import { passing, person, sees } from './people.js';
import { arriveAt, follow, importWorkflow, press } from './steps.js';

/** What the app says for an English message, so that correcting a translation breaks no test. */
function wordsIn(tag) {
  const folder = `src/app/languages/${tag}`;
  const files = tag === 'en' ? [] : readdirSync(folder).map((file) => JSON.parse(readFileSync(`${folder}/${file}`)));
  const catalogue = Object.assign({}, ...files);
  return (english) => catalogue[english] ?? english;
}

const pageLanguage = (page) => page.evaluate(() => `${document.documentElement.lang} ${document.dir}`);

const INSTRUCTION = 'افحص السقالة (SC-12) قبل العمل';
const approval = (name) => ({ name, label: 'OK?', type: 'boolean', required: true });
const task = (id, name, config) => ({ id, name, type: 'human-task', config: { outputs: [approval(id)], ...config } });
const path = (source, target) => ({ id: `${source}-${target}`, source, target });
const SCAFFOLD = {
  id: 'scaffold',
  name: 'Scaffold',
  nodes: [
    { id: 'start', name: 'Start', type: 'start', split: 'all' },
    task('inspect', 'Inspect', { description: INSTRUCTION }),
    task('approve', 'Approve', { description: 'Is it safe?' }),
    { id: 'both', name: 'Both', type: 'gateway', join: { kind: 'wait_all' } },
    { id: 'end', name: 'Safe', type: 'end' },
  ],
  edges: [...['inspect', 'approve'].flatMap((id) => [path('start', id), path(id, 'both')]), path('both', 'end')],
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

async function agree(page, say) {
  await page.getByRole('radio', { name: say('Yes'), exact: true }).check();
  await press(page, say('Complete'));
}

test('an Arabic phone, a Spanish link and an English home finish one instance', async (t) => {
  const [ar, es] = [wordsIn('ar'), wordsIn('es')];
  const server = await startServer(t);
  const home = await person(t, server, 'Ann', 'desktop');
  const { send, receive } = passing(/^Scaffold/);
  await importWorkflow(home.page, SCAFFOLD);
  await press(home.page, 'Start Scaffold');
  await follow(home.page, 'Inspect');
  await until(async () => (await home.page.getByText(INSTRUCTION).evaluate(firstWordsLead)) > 0);
  const file = await send(home);
  await press(home.page, 'Send by link');
  const link = await home.page.getByLabel('Link for Approve').inputValue();

  const phone = await openDevice(t, server, { size: 'phone', locale: 'ar-EG' });
  await arriveAt(phone.page, ar('Inbox'));
  expect(await pageLanguage(phone.page)).to.equal('ar rtl');
  await phone.page.getByLabel(ar('Import file')).setInputFiles(file);
  await sees(phone.page.getByRole('dialog'), ar('New on this device, as a copy.'));
  await phone.expectAccessible();
  await press(phone.page.getByRole('dialog'), ar('Import'));
  await follow(phone.page, 'Inspect');
  await sees(phone.page, INSTRUCTION);
  await phone.expectAccessible();
  await agree(phone.page, ar);
  await phone.page.getByText(INSTRUCTION).waitFor({ state: 'detached' });
  await follow(phone.page, ar('Instances'));
  await phone.page.getByRole('link', { name: /^Scaffold/ }).click();
  await sees(phone.page, /١.*٢/);
  await phone.expectAccessible();
  const answer = await phone.download(() => press(phone.page, ar('Export')));

  const guest = await (await phone.newProfile({ locale: 'es-MX' })).newPage();
  await guest.goto(link);
  await agree(guest, es);
  const reply = await guest.getByLabel(es('Your reply')).inputValue();
  expect(await pageLanguage(guest)).to.equal('es ltr');
  await phone.expectAccessible(guest);

  await press(home.page, 'Paste replies');
  await home.page.getByRole('dialog').getByLabel('Links').fill(reply);
  await sees(home.page.getByRole('dialog'), '1 answer will be applied');
  await press(home.page.getByRole('dialog'), 'Import');
  await home.page.getByRole('dialog').waitFor({ state: 'detached' });
  await follow(home.page, 'Instances');
  await receive(home, answer, '1 answer will be applied');
  await sees(home.page, 'Safe. It ended on');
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
