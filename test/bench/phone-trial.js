// What a person waits for on a cheap phone, and what their first visit downloads.
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { duration } from './report.js';
import { check, medians } from './rounds.js';
import { openInbox, savedForOffline } from './screen.js';
import { slowedDown } from './slow-processor.js';
import { newFolder, withBrowser, withSite } from './stage.js';

const FACTOR = 4;
const TASKS = 20;

/** In the page: milliseconds for a fixed amount of arithmetic, which shows how much slower the processor really is. */
function busyWork() {
  const began = performance.now();
  for (let at = 0; at < 3e7; at++) window.sum = ((window.sum ?? 0) + at) % 1009;
  return performance.now() - began;
}

/** In the page: from the next click to the first frame that shows another task's form. */
function awaitNextForm() {
  const { hash } = location;
  const before = window.findOnScreen('ab-form');
  window.nextForm = new Promise((resolve) => addEventListener('click', resolve, { capture: true, once: true })).then(
    async ({ timeStamp }) => {
      for (;;) {
        await new Promise(requestAnimationFrame);
        const form = location.hash !== hash && window.findOnScreen('ab-form');
        if (form && form !== before && form.hasUpdated) return performance.now() - timeStamp;
      }
    },
  );
}

async function complete(page, factor) {
  await page.getByRole('radio', { name: 'Yes' }).check();
  await page.getByText('Draft saved').waitFor();
  await page.evaluate(awaitNextForm);
  return slowedDown(page, factor, async () => {
    await page.getByRole('button', { name: 'Complete' }).click();
    return page.evaluate(() => window.nextForm);
  });
}

const atBothSpeeds = (measure) => medians({ full: () => measure(1), slow: () => measure(FACTOR) });
const both = ({ full, slow }) => `${duration(slow)}; at full speed ${duration(full)}`;

export function cheapPhone() {
  return withSite(async (site) => {
    const profile = newFolder();
    const install = async (page) => {
      await page.goto(site.benchUrl);
      for (let count = 1; count < TASKS; count++) await page.evaluate(() => window.bench.receive(10));
      const id = await page.evaluate(() => window.bench.receive(1000));
      await openInbox(page, site);
      await savedForOffline(page);
      return id;
    };
    const id = await withBrowser(install, { profile });
    await site.stop();
    const onDevice = (work) => withBrowser(work, { profile, offline: true });

    const coldStart = await atBothSpeeds(async (factor) => {
      const { rows, at } = await onDevice((page) => slowedDown(page, factor, () => openInbox(page, site)));
      check('Rows', rows, TASKS);
      return at;
    });
    return onDevice(async (page) => {
      await page.setViewportSize({ width: 360, height: 740 });
      await openInbox(page, site);
      const busy = await atBothSpeeds((factor) => slowedDown(page, factor, () => page.evaluate(busyWork)));
      await page.locator(`a.cover[href*="${id}"]`).click();
      const completing = await atBothSpeeds((factor) => complete(page, factor));
      return {
        title: `With the whole browser slowed ${FACTOR} times`,
        lines: {
          'A busy loop': `${(busy.slow / busy.full).toFixed(1)} times as long`,
          'A cold start offline, until the inbox shows': both(coldStart),
          'Complete on a copy of 1,000 entries, until the next form': both(completing),
        },
      };
    });
  });
}

/** In the page: the address of every file that is saved for use offline. */
async function savedFiles() {
  const lists = (await caches.keys()).map(async (name) => (await caches.open(name)).keys());
  return (await Promise.all(lists)).flat().map(({ url }) => new URL(url).pathname);
}

export function firstVisit() {
  return withSite((site) =>
    withBrowser(async (page) => {
      await page.goto(site.url);
      await savedForOffline(page);
      const paths = await page.evaluate(savedFiles);
      const files = await Promise.all(paths.map((path) => readFile(join(site.folder, path))));
      const weigh = (pack) => `${Math.round(files.reduce((sum, file) => sum + pack(file).length, 0) / 1000)} kB`;
      return {
        title: 'What a first visit downloads until the app is ready offline',
        lines: { Files: files.length, Gzipped: weigh(gzipSync), 'As they are': weigh((file) => file) },
      };
    }),
  );
}
