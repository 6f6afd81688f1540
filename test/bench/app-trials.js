// What the app loads at its start, and how its page fares while the worker is busy.
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { PAGE_CLOCK } from '../support/clock.js';
import { duration } from './report.js';
import { check, timed } from './rounds.js';
import { openInbox } from './screen.js';
import { makeBackup, newFolder, restore, withBrowser, withSite } from './stage.js';
import { surveys } from './surveys.js';
import { ESCALATING } from './workflows.js';

const DAY = 86_400_000;

export function startup() {
  return withSite((site) =>
    withBrowser(async (page) => {
      await restore(page, site, await surveys(1, 3));
      check('Rows', (await openInbox(page, site)).rows, 3);
      const [worker] = page.workers();
      const fetched = () => performance.getEntriesByType('resource').map(({ name }) => name);
      const weigh = async (urls) => {
        const scripts = [...new Set(urls)].filter((url) => url.endsWith('.js'));
        const files = await Promise.all(scripts.map((url) => readFile(join(site.folder, new URL(url).pathname))));
        return files.reduce((sum, file) => sum + gzipSync(file).length, 0) / 1000;
      };
      const total = await weigh([worker.url(), ...(await page.evaluate(fetched)), ...(await worker.evaluate(fetched))]);
      const inWorker = await weigh([worker.url(), ...(await worker.evaluate(fetched))]);
      return {
        title: 'Gzipped script loaded by the time that the inbox shows',
        lines: { Page: `${(total - inWorker).toFixed(1)} kB`, Worker: `${inWorker.toFixed(1)} kB` },
        startupKb: total,
      };
    }),
  );
}

async function stallsDuring(page, work) {
  await page.evaluate(() => window.watchStalls());
  const time = await timed(work);
  const { longTasks, longest } = await page.evaluate(() => window.stalls);
  return `${duration(time)}; longest pause ${duration(longest)}; ${longTasks} tasks over 50 ms`;
}

/** One run each: the worst moment counts here, and a median would hide it. */
export function responsiveness() {
  const count = 2000;
  const trial = async (site) => {
    const profile = newFolder();
    const backup = await makeBackup(
      Array.from({ length: count }, () => [ESCALATING, {}]),
      1,
    );
    const checkInbox = async (page, wanted) => {
      await page.goto(site.benchUrl);
      const { views } = await page.evaluate(() => window.bench.api.countInbox());
      for (const view of ['open', 'done']) check(`Tasks ${view}`, views[view], wanted[view]);
    };
    const importing = async (page) => {
      await restore(page, site, await surveys(1, 3));
      await openInbox(page, site);
      const stalls = await stallsDuring(page, async () => {
        await page.getByLabel('Import file').setInputFiles(backup.path);
        await page.getByRole('checkbox', { name: 'Take over' }).check();
        await page.getByRole('button', { name: 'Import', exact: true }).click();
        await page.waitForURL('**/#/instances');
      });
      await checkInbox(page, { open: count + 3, done: 0 });
      return stalls;
    };
    const catchingUp = async (page) => {
      await page.addInitScript(`clockOffset = ${2 * DAY};${PAGE_CLOCK}`);
      await openInbox(page, site);
      // A search for the first task finds nothing once the last timer has fired.
      await page.evaluate(() => window.showInbox('q=answer'));
      const stalls = await stallsDuring(page, () =>
        page.evaluate(async () => {
          while ((await window.inboxShown()).rows > 0) await new Promise((resolve) => setTimeout(resolve, 50));
        }),
      );
      await checkInbox(page, { open: count + 3, done: count });
      return stalls;
    };
    return {
      title: 'The page, with the inbox open, while the worker is busy (one run)',
      lines: {
        'Preview and import of 2,000 instances': await withBrowser(importing, { profile }),
        'Catching up on 2,000 overdue timers': await withBrowser(catchingUp, { profile }),
      },
    };
  };
  return withSite(trial, { clock: true });
}
