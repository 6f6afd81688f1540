import { test } from 'node:test';
import { expect } from 'chai';
import { openDevice } from '../../support/device.js';
import { startHttpTarget } from '../../support/http-target.js';
import { startServer } from '../../support/server.js';
import { arriveAt, press } from '../steps.js';
import { choose, field, PHOTO, picture, sign } from './gestures.js';

test('a site is inspected offline on a phone, and its result is delivered once when the network returns', async (t) => {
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
  await page.getByRole('link', { name: 'Inspect the structure: Quay 4' }).click();
  await choose(page, 'Is the structure sound?', 'Yes');
  const [camera] = await Promise.all([page.waitForEvent('filechooser'), press(page, 'Camera for Photos')]);
  await camera.setFiles(PHOTO);
  const photo = await picture(page, 'Photos');
  await press(page, 'Use my location');
  await page.getByText('Accurate to 8 m').waitFor();
  await device.expectAccessible();
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).to.equal(360);
  const structure = page.url();
  await press(page, 'Complete');

  await arriveAt(page, 'Inspect the safety equipment');
  await choose(page, 'Is the equipment in order?', 'Yes');
  await press(page, 'Complete');

  await arriveAt(page, 'Sign off the site');
  await press(page, 'Complete');
  await page.getByText('A signature is required.').waitFor();
  await device.expectAccessible();
  await sign(page, 'Signature');
  const signOff = page.url();
  await press(page, 'Complete');
  await arriveAt(page, 'Inbox');

  await page.goto(structure);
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
    { site: 'Quay 4', passed: true, rounds: 1 },
  ]);
  expect(headers).to.have.property('idempotency-key');
});
