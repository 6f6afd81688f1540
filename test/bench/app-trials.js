// The trials that restart the browser, or drive the app's own screens.
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { PAGE_CLOCK } from '../support/clock.js';
import { largestHeaps } from './heaps.js';
import { duration, megabytes } from './report.js';
import { check, medians, timed } from './rounds.js';
import { openInbox, savedForOffline } from './screen.js';
import { makeBackup, newFolder, restore, withBrowser, withSite } from './stage.js';
import { ESCALATING, survey } from './workflows.js';

const PAGE = 50;
const DAY = 86_400_000;

/** As the inbox writes a count. */
const compact = (count) => count.toLocaleString('en', { notation: 'compact' });

/** Sites are north or south in turn, but the newest twentieth are on the coast. Each has a number of its own. */
function surveys(count, width) {
  const workflows = [survey('Yearly survey', width), survey('Handover', width)];
  const starts = Array.from({ length: count }, (_, at) => {
    const region = at >= count * 0.95 ? 'Coast' : ['North', 'South'][at % 2];
    return [workflows[at % 5 === 0 ? 1 : 0], { site: `${region} ${at}`, owner: `Crew ${at % 20}` }];
  });
  return makeBackup(starts, width);
}

/** The inbox's address, and how many rows it must show. */
const QUERIES = {
  'Sort by priority': ['sort=priority', PAGE],
  'Sort by age': ['sort=age', PAGE],
  'Filter: mine': ['view=mine', PAGE],
  'Filter: unassigned, in one workflow': ['view=unassigned&workflow=Handover', PAGE],
  'Search: a word in 10 tasks': ['q=7777', 10],
  'Search: a word in none': ['q=nowhere', 0],
  'Search: a word in all': ['q=check', PAGE],
  'Search: one letter': ['q=s', PAGE],
  'Search: two common words': ['q=north+roof', PAGE],
  'Search, bad case: a word in the last 5,000 only': ['q=coast', PAGE],
  'Search, worst case: two words, each in half, never both': ['q=north+south', 0],
};

/** From the change of address to the frame that shows the list. */
async function timeQuery(page, [query, wanted]) {
  const { rows, time } = await page.evaluate((query) => window.showInbox(query), query);
  check(`Rows for ${query}`, rows, wanted);
  await page.evaluate(() => window.showInbox('view=done'));
  return time;
}

async function browse(page, site) {
  await openInbox(page, site);
  const sides = Object.entries(QUERIES).map(([name, query]) => [name, () => timeQuery(page, query)]);
  const times = Object.entries(await medians(Object.fromEntries(sides), { warmUps: 0 }));
  // Sampling would slow the timed rounds, so it has one of its own.
  const heap = await largestHeaps(page, async () => {
    for (const [, side] of sides) await side();
  });
  return {
    ...Object.fromEntries(times.map(([name, time]) => [name, duration(time)])),
    'The page’s largest heap, garbage included': megabytes(heap.page),
    'The worker’s largest heap, garbage included': megabytes(heap.worker),
  };
}

export function inboxGrowth() {
  return withSite(async (site) => {
    const install = async (backup) => {
      const profile = newFolder();
      const fill = async (page) => {
        await restore(page, site, backup);
        await openInbox(page, site);
        await savedForOffline(page);
      };
      await withBrowser(fill, { profile });
      return { profile, offline: true, tasks: backup.tasks };
    };
    const devices = { small: await install(await surveys(10, 10)), large: await install(await surveys(10_000, 10)) };
    await site.stop();
    const coldStart = (device) => async () => {
      const { rows, open, at } = await withBrowser((page) => openInbox(page, site), device);
      check('Rows', rows, PAGE);
      check('Open tasks', open, compact(device.tasks));
      return at;
    };
    const { small, large } = await medians({ small: coldStart(devices.small), large: coldStart(devices.large) });
    return {
      title: 'The inbox: a cold start offline, then queries among 100,000 open tasks',
      lines: {
        'Cold start, 100 tasks': duration(small),
        'Cold start, 100,000 tasks': duration(large),
        ...(await withBrowser((page) => browse(page, site), devices.large)),
      },
      inboxGrowth: large / small,
    };
  });
}

export function importGrowth() {
  return withSite(async (site) => {
    // A short run catches the machine at one moment and a long one at many, so the short one is a mean of several.
    const side = (backup, count) => async () => {
      let time = 0;
      for (let done = 0; done < count; done++) time += await withBrowser((page) => restore(page, site, backup));
      return time / count;
    };
    const sides = { small: side(await surveys(1000, 3), 4), large: side(await surveys(10_000, 3), 1) };
    const { small, large } = await medians(sides, { warmUps: 0 });
    return {
      title: 'Restoring a backup of instances with 3 open tasks each',
      lines: { '1,000 instances': duration(small), '10,000 instances': duration(large) },
      importGrowth: large / small,
    };
  });
}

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
