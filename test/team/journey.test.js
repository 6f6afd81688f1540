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
  ['Loose rail', 'Ben'],
  ['No exit sign', 'Cara'],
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
    { id: 'objected', source: 'objection', target: 'round' },
    { id: 'unopposed', source: 'objection', target: 'report', isTimeout: true },
  ];
  return { ...example, id: 'yard', name: 'Yard inspection', nodes: [...example.nodes, objection], edges };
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
  await field(ines, 'Site').fill('Quay 4');
  await field(ines, 'Send the result to').fill(`${client.origin}/results`);
  await press(ines, 'Start');
  await arriveAt(ines, 'Quay 4');
  await follow(ines, 'Inbox');
  await complete(ines, 'Inspect the site: Quay 4', async () => {
    await choose(ines, 'Is the site in order?', 'No');
    for (const [at, [what, who]] of FINDINGS.entries()) {
      const finding = ines.getByRole('group', { name: `Finding ${at + 1}` });
      await press(ines, 'Add Finding');
      await field(finding, 'What is wrong?').fill(what);
      await choose(finding, 'Severity', 'Minor');
      await field(finding, 'Who puts it right?').fill(who);
      await field(finding, 'By when?').fill(inDays(3));
      const [camera] = await Promise.all([ines.waitForEvent('filechooser'), press(finding, 'Camera for Photo')]);
      await camera.setFiles(PHOTO);
      await picture(finding, 'Photo');
    }
  });
  await statusSays(ines, 'No network · 1 waiting');
  await phones[0].goOnline();

  // Nobody has touched these two phones since they joined.
  await Promise.all(
    fitters.map(async (page, at) => {
      await complete(page, `Put right: ${FINDINGS[at][0]}`, async () => {
        await picture(page, 'Photo');
        await field(page, 'What was done?').fill('Replaced');
      });
      await inStep(page);
    }),
  );

  await follow(ines, 'Inbox');
  await complete(ines, 'Inspect the site: Quay 4', () => choose(ines, 'Is the site in order?', 'Yes'));
  await arriveAt(ines, 'Sign off the site');
  await sign(ines, 'Signature');
  await press(ines, 'Complete');
  await arriveAt(ines, 'Inbox');
  await inStep(ines);

  await Promise.all(phones.map((phone) => phone.close()));
  expect(client.requests).to.deep.equal([]);
  office.advanceClock(HOUR);
  await office.says(/Yard inspection: Quay 4.* is completed/);
  expect(client.requests.map(({ url, body }) => [url, JSON.parse(body)])).to.deep.equal([
    ['/results', { site: 'Quay 4', passed: true, rounds: 2 }],
  ]);

  const [name, ...others] = readdirSync(joinPath(folder, 'finished'));
  expect(others).to.deep.equal([]);
  const path = joinPath(folder, 'finished', name);
  const { status, stdout } = anabranch(['verify', path]);
  expect(status, stdout).to.equal(0);
  for (const words of ['Quay 4: Ines, key', 'Loose rail: Ben, key', 'No exit sign: Cara, key', 'its bytes match'])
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
