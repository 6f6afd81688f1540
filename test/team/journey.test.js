// A crew of three phones and `anabranch keep`, through the built app's screens and a real CouchDB.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join as joinPath } from 'node:path';
import { after, test } from 'node:test';
import { expect } from 'chai';
import { choose, field, PHOTO, picture, sign } from '../e2e/forms/gestures.js';
import { arriveAt, follow, importWorkflow, inDays, press } from '../e2e/steps.js';
import { anabranch } from '../support/command.js';
import { sharedCouch } from '../support/couchdb.js';
import { temporaryFolder } from '../support/folders.js';
import { startHttpTarget } from '../support/http-target.js';
import { startKeep } from '../support/keep.js';
import { startServer } from '../support/server.js';
import { setUp } from '../support/team.js';
import { HOUR } from '../support/time.js';
import { becomeAdmin, inStep, invite, inviteOffice, join, openBrowser, shareWorkflow, statusSays } from './steps.js';

const couch = await sharedCouch(after);

const FINDINGS = [
  ['Guardrails are on every open edge', 'Loose rail', 'Ben'],
  ['The tag and load sign are displayed', 'No load sign', 'Cara'],
];

/** The example, with a last step: the client's system may object to the sign-off until a deadline, and then the result goes. */
function yardInspection() {
  const example = JSON.parse(
    readFileSync(new URL('../../public/examples/site-inspection.json', import.meta.url), 'utf8'),
  );
  const objection = {
    id: 'objection',
    type: 'receive-event',
    name: 'Time to object',
    config: { eventType: 'objection', timeout: 'PT1H' },
  };
  const edges = [
    ...example.edges.filter(({ source }) => source !== 'sign'),
    { id: 'signed', source: 'sign', target: 'objection' },
    { id: 'objected', source: 'objection', target: 'inspect' },
    { id: 'unopposed', source: 'objection', target: 'report', isTimeout: true },
  ];
  const nodes = [...example.nodes, objection];
  return { ...example, id: 'yard', name: 'Yard inspection', nodes, edges, translations: undefined };
}

async function complete(page, title, fill) {
  await follow(page, title);
  await arriveAt(page, title);
  await fill();
  await press(page, 'Complete');
  await page.getByRole('heading', { level: 1, name: title }).waitFor({ state: 'detached' });
}

test('three phones inspect and mend a site with no file, and the office finishes the work while they are closed', async (t) => {
  const server = await startServer(t);
  const client = await startHttpTarget();
  t.after(() => client.stop());
  const team = await setUp(t, couch, { origins: [server.url] });
  const folder = joinPath(temporaryFolder(), 'office');

  const desk = await openBrowser(t, server, couch, { size: 'desktop' });
  await importWorkflow(desk.page, yardInspection());
  await becomeAdmin(desk.page, team.recoveryKey, 'Ada');
  await shareWorkflow(desk.page, 'Yard inspection');
  const office = startKeep(t, [folder, '--join', await inviteOffice(desk.page), '--allow', client.origin], {
    clock: true,
  });
  await office.inStep();
  const links = new Map();
  for (const name of ['Ines', 'Ben', 'Cara']) links.set(name, await invite(desk.page, name));
  await desk.close();

  const phones = await Promise.all(
    [...links].map(async ([name, link]) => {
      const phone = await openBrowser(t, server, couch);
      await join(phone.page, link, name);
      return phone;
    }),
  );
  const [ines, ...fitters] = phones.map(({ page }) => page);

  await phones[0].goOffline();
  await follow(ines, 'Workflows');
  await press(ines, 'Start Yard inspection');
  await ines.getByRole('combobox', { name: 'Scaffold' }).click();
  await ines.getByRole('option', { name: 'North tower' }).click();
  await press(ines, 'Start');
  await arriveAt(ines, 'North tower');
  await follow(ines, 'Inbox');
  await complete(ines, 'Inspect North tower', async () => {
    await press(ines, 'Next');
    await choose(ines, 'Couplers are tight', 'Pass');
    for (const pass of await ines.getByRole('radio', { name: 'Pass' }).all()) await pass.check();
    for (const [at, [item, what, who]] of FINDINGS.entries()) {
      await choose(ines, item, 'Fail');
      await field(ines, 'What is wrong?').nth(at).fill(what);
      await ines.getByRole('radio', { name: 'Minor' }).nth(at).check();
      await field(ines, 'Who puts it right?').nth(at).fill(who);
      await field(ines, 'By when?').nth(at).fill(inDays(3));
      const button = ines.getByRole('button', { name: 'Camera for Photo', exact: true }).last();
      const [camera] = await Promise.all([ines.waitForEvent('filechooser'), button.click()]);
      await camera.setFiles(PHOTO);
      await ines.getByRole('img', { name: 'Photo: ' }).nth(at).waitFor();
    }
    await press(ines, 'Next');
    await sign(ines, 'Signature');
  });
  await statusSays(ines, 'No network · 1 waiting');
  await phones[0].goOnline();

  // Nobody has touched these two phones since they joined.
  await Promise.all(
    fitters.map(async (page, at) => {
      await complete(page, `Put right: ${FINDINGS[at][1]}`, async () => {
        await picture(page, 'Photo');
        await field(page, 'What was done?').fill('Replaced');
      });
      await inStep(page);
    }),
  );

  await follow(ines, 'Inbox');
  await complete(ines, 'Sign off North tower', async () => {
    await field(ines, 'Send the result to').fill(`${client.origin}/results`);
    await sign(ines, 'Signature');
  });
  await arriveAt(ines, 'Inbox');
  await inStep(ines);

  await Promise.all(phones.map((phone) => phone.close()));
  expect(client.requests).to.deep.equal([]);
  office.advanceClock(HOUR);
  await office.says(/Yard inspection: North tower.* is completed/);
  expect(client.requests.map(({ url, body }) => [url, JSON.parse(body)])).to.deep.equal([
    ['/results', { scaffold: 'SC-1', score: 83.3, failures: 2 }],
  ]);

  const [name, ...others] = readdirSync(joinPath(folder, 'finished'));
  expect(others).to.deep.equal([]);
  const path = joinPath(folder, 'finished', name);
  const { status, stdout } = anabranch(['verify', path]);
  expect(status, stdout).to.equal(0);
  for (const words of ['North tower: Ines, key', 'Loose rail: Ben, key', 'No load sign: Cara, key', 'its bytes match'])
    expect(stdout).to.contain(words);
  expect(stdout).not.to.match(/: UNSIGNED|, UNSIGNED|not in this file/);

  const text = readFileSync(path, 'utf8');
  const changes = {
    'an answer': text.replaceAll('Replaced', 'Repaired'),
    'a name': text.replaceAll('"Cara"', '"Carl"'),
    'a time': text.replace(/("at":\d{12})(\d)/, (_, start, last) => `${start}${last ^ 1}`),
    'a photo': text.replace(/([\w+/]{500})([\w+/])/, (_, start, next) => `${start}${next === 'A' ? 'B' : 'A'}`),
    'the outcome': text.replace('"completed"', '"cancelled"'),
    'its length': text.slice(0, -100),
  };
  const paths = Object.entries(changes).map(([what, changed]) => {
    expect(changed === text, what).to.equal(false);
    writeFileSync(joinPath(folder, what), changed);
    return joinPath(folder, what);
  });
  const rejected = anabranch(['verify', ...paths]);
  expect(rejected.status).to.equal(1);
  for (const each of paths) expect(rejected.stdout).to.contain(`${each}: REJECTED`);
});
