import { test } from 'node:test';
import { expect } from 'chai';
import { openDevice } from '../../support/device.js';
import { startHttpTarget } from '../../support/http-target.js';
import { startServer } from '../../support/server.js';
import { answerTask, arriveAt, inDays, press } from '../steps.js';
import { choose, field, PHOTO, picture, sign } from './gestures.js';

const FINDINGS = [
  ['Loose rail', 'Ann'],
  ['No exit sign', 'Ben'],
];

test('a site is inspected and put right offline on a phone, and its result is delivered once when the network returns', async (t) => {
  const server = await startServer(t);
  const office = await startHttpTarget();
  t.after(() => office.stop());
  const geolocation = { latitude: 53.4084, longitude: -2.9916, accuracy: 8 };
  const device = await openDevice(t, server, { size: 'phone', geolocation, permissions: ['geolocation'] });
  device.allow(office.origin);
  await device.goOffline();
  await server.stop();
  await device.restart('#/workflows');
  const { page } = device;

  await press(page, 'Start Site inspection');
  await field(page, 'Site').fill('Quay 4');
  await field(page, 'Send the result to').fill(`${office.origin}/results`);
  await device.expectAccessible();
  await press(page, 'Start');
  await arriveAt(page, 'Site inspection: Quay 4');
  const instance = page.url();

  await page.getByRole('link', { name: 'Inbox' }).click();
  await page.getByRole('link', { name: 'Inspect the site: Quay 4' }).click();
  await choose(page, 'Is the site in order?', 'No');
  for (const [at, [what, who]] of FINDINGS.entries()) {
    const finding = page.getByRole('group', { name: `Finding ${at + 1}` });
    await press(page, 'Add Finding');
    await field(finding, 'What is wrong?').fill(what);
    await choose(finding, 'Severity', 'Minor');
    await field(finding, 'Who puts it right?').fill(who);
    await field(finding, 'By when?').fill(inDays(at + 3));
  }
  const [camera] = await Promise.all([page.waitForEvent('filechooser'), press(page, 'Camera for Photos')]);
  await camera.setFiles(PHOTO);
  const photo = await picture(page, 'Photos');
  await press(page, 'Use my location');
  await page.getByText('Accurate to 8 m').waitFor();
  await device.expectAccessible();
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).to.equal(360);
  const inspection = page.url();
  await press(page, 'Complete');

  await arriveAt(page, 'Inbox');
  for (const [what, who] of FINDINGS) {
    await answerTask(page, `Put right: ${what}`, async () => {
      await page.getByText(`Assigned to ${who}`).waitFor();
      await press(page, 'Someone else');
      await press(page, 'Answer on someone’s behalf');
      await field(page, 'What was done?').fill('Replaced');
    });
  }

  await arriveAt(page, 'Inspect the site');
  await choose(page, 'Is the site in order?', 'Yes');
  await press(page, 'Complete');

  await arriveAt(page, 'Sign off the site');
  await press(page, 'Complete');
  await page.getByText('A signature is required.').waitFor();
  await device.expectAccessible();
  await sign(page, 'Signature');
  const signOff = page.url();
  await press(page, 'Complete');
  await arriveAt(page, 'Inbox');

  await page.goto(inspection);
  expect(await picture(page, 'Photos')).to.equal(photo);
  await page.getByText('53.4084, -2.9916 (within 8 m)').waitFor();
  await page.goto(signOff);
  await picture(page, 'Signature');

  await page.getByRole('link', { name: 'Inbox' }).click();
  await page.getByRole('button', { name: 'Review' }).click();
  await press(page, 'Allow');
  await page.getByText(`${office.origin} is allowed.`).waitFor();
  await page.goto(instance);
  await page.getByText('Running').first().waitFor();
  expect(office.requests).to.deep.equal([]);

  await device.newTab();
  await server.start();
  await device.goOnline();
  await page.getByText('Completed', { exact: true }).first().waitFor();
  await device.restart(new URL(instance).hash);
  await device.page.getByText('Completed', { exact: true }).first().waitFor();
  expect(office.requests).to.have.length(1);
  const [{ method, url, headers, body }] = office.requests;
  expect([method, url, JSON.parse(body)]).to.deep.equal([
    'POST',
    '/results',
    { site: 'Quay 4', passed: true, rounds: 2 },
  ]);
  expect(headers).to.have.property('idempotency-key');
});
