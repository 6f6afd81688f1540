// The other journeys rely on these.
import { test } from 'node:test';
import { expect } from 'chai';
import { openDevice } from '../../support/device.js';
import { listen, startServer } from '../../support/server.js';
import { DAY } from '../../support/time.js';
import { until } from '../../support/until.js';

test('a device notices errors, violations and foreign requests, in the page and in the worker', async (t) => {
  const other = await listen(t, (_, response) => response.end());
  const device = await openDevice(t, await startServer(t));
  const worker = await device.engineWorker();
  const notices = async (text) => {
    await until(() => device.page.evaluate(() => true).then(() => device.faults.join().includes(text)));
    device.allow(text);
  };
  await device.page.evaluate(() => console.error('from the page'));
  await notices('from the page');
  await worker.evaluate(() => console.error('from the worker'));
  await notices('from the worker');
  await device.page.evaluate(() => void Promise.reject(new Error('never caught')));
  await notices('never caught');
  await device.page.evaluate(() =>
    document.head.append(Object.assign(document.createElement('script'), { text: '1' })),
  );
  await notices('Content Security Policy');
  await worker.evaluate((url) => fetch(url, { mode: 'no-cors' }).then(() => {}), other.origin);
  await notices(other.origin);
});

test("a device's clock and network reach the engine worker, across a restart", async (t) => {
  const device = await openDevice(t, await startServer(t, { clock: true }));
  const read = async (look) => [await device.page.evaluate(look), await (await device.engineWorker()).evaluate(look)];
  const daysAhead = async () =>
    (await read(() => new Date().getTime())).map((now) => Math.round((now - Date.now()) / DAY));
  const worker = await device.engineWorker();
  await worker.evaluate(
    (delay) => void (self.fired = new Promise((resolve) => setTimeout(resolve, delay, 'fired'))),
    DAY,
  );

  await device.advanceClock(2 * DAY);
  expect(await daysAhead()).to.deep.equal([2, 2]);
  expect(await worker.evaluate(() => self.fired)).to.equal('fired');

  await device.goOffline();
  expect(await read(() => navigator.onLine)).to.deep.equal([false, false]);
  await device.close();
  await device.advanceClock(3 * DAY);
  await device.open();
  expect(await daysAhead()).to.deep.equal([5, 5]);
  expect(await read(() => navigator.onLine)).to.deep.equal([false, false]);
});
