import { test } from 'node:test';
import { expect } from 'chai';
import { openDevice } from '../../support/device.js';
import { startHttpTarget } from '../../support/http-target.js';
import { startServer } from '../../support/server.js';
import { answerTask, arriveAt, follow, inDays, press } from '../steps.js';
import { choose, field, PHOTO, picture, sign } from './gestures.js';

const FAILURES = [
  ['Guardrails are on every open edge', 'Loose rail', 'Serious', 'Ann'],
  ['The tag and load sign are displayed', 'No load sign', 'Minor', 'Ben'],
];

test('a scaffold is inspected and put right offline on a phone, and its result is delivered once when the network returns', async (t) => {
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
  const look = async (name) => {
    await device.expectAccessible();
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).to.equal(360);
    if (process.env.SCREENS) await device.screenshots(name, { fullPage: true });
  };

  await press(page, 'Start Site inspection');
  await page.getByRole('combobox', { name: 'Scaffold' }).click();
  await page.getByRole('option', { name: 'North tower' }).click();
  await look('inspection-start');
  await press(page, 'Start');
  await arriveAt(page, 'Site inspection: North tower');
  const instance = page.url();
  await follow(page, 'Inspect North tower');
  await press(page, 'Use my location');
  await page.getByText('Accurate to 8 m').waitFor();
  await look('inspection-visit');
  await press(page, 'Next');

  await choose(page, 'Couplers are tight', 'Pass');
  for (const pass of await page.getByRole('radio', { name: 'Pass' }).all()) await pass.check();
  for (const [at, [item, what, severity, who]] of FAILURES.entries()) {
    await choose(page, item, 'Fail');
    await field(page, 'What is wrong?').nth(at).fill(what);
    await page.getByRole('radio', { name: severity }).nth(at).check();
    await field(page, 'Who puts it right?').nth(at).fill(who);
    await field(page, 'By when?')
      .nth(at)
      .fill(inDays(at + 3));
  }
  await look('inspection-checks');
  await press(page, 'Next');

  await page.getByText('Close the scaffold now.').waitFor();
  const [camera] = await Promise.all([page.waitForEvent('filechooser'), press(page, 'Camera for Photos')]);
  await camera.setFiles(PHOTO);
  const photo = await picture(page, 'Photos');
  await sign(page, 'Signature');
  await look('inspection-result');
  const inspection = page.url();
  await press(page, 'Complete');

  await arriveAt(page, 'Inbox');
  for (const [, what, , who] of FAILURES) {
    await answerTask(page, `Put right: ${what}`, async () => {
      await page.getByText(`Assigned to ${who}`).waitFor();
      await press(page, 'Someone else');
      await press(page, 'Answer on someone’s behalf');
      await field(page, 'What was done?').fill('Replaced');
    });
  }

  await arriveAt(page, 'Sign off North tower');
  await field(page, 'Send the result to').fill(`${office.origin}/results`);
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
    { scaffold: 'SC-1', score: 83.3, failures: 2 },
  ]);
  expect(headers).to.have.property('idempotency-key');
});
