// The inbox with 100,000 open tasks, on the app's own screen.
import { largestHeaps } from './heaps.js';
import { answersBeside, firstAfterAnswer } from './inbox-answers.js';
import { duration, megabytes } from './report.js';
import { check, medians } from './rounds.js';
import { openInbox, savedForOffline, timeQuery } from './screen.js';
import { newFolder, restore, withBrowser, withSite } from './stage.js';
import { surveys } from './surveys.js';

const PAGE = 50;

/** Each has the inbox's address, and how many rows it must show. */
const SORTS = {
  'Sort by priority': ['sort=priority', PAGE],
  'Sort by age': ['sort=age', PAGE],
};
const FILTERS = {
  'Filter: mine': ['view=mine', PAGE],
  'Filter: unassigned, in one workflow': ['view=unassigned&workflow=Handover', PAGE],
};
const SEARCHES = {
  'Search: a word in 10 tasks': ['q=7777', 10],
  'Search: a word in none': ['q=nowhere', 0],
  'Search: a word in all': ['q=check', PAGE],
  'Search: a word in all, by priority': ['q=check&sort=priority', PAGE],
  'Search: one letter': ['q=s', PAGE],
  'Search: one digit, which begins 1,111 words': ['q=9', PAGE],
  'Search: five prefixes of one character': ['q=c+t+s+y+9', PAGE],
  'Search: two common words': ['q=north+roof', PAGE],
  'Search: a word in the last 5,000 only': ['q=coast', PAGE],
  'Search: a word in 27,000 of the last 30,000': ['q=annex', PAGE],
  'Search: two words, each in half, never both': ['q=north+south', 0],
  'Search: three words, often any two, never all': ['q=north+handover+annex', 0],
};

/** As the inbox writes a count. */
const compact = (count) => count.toLocaleString('en', { notation: 'compact' });

const mapValues = (object, change) =>
  Object.fromEntries(Object.entries(object).map(([name, value]) => [name, change(value)]));

/** Gives the time of each query, and the name of the slowest search. */
async function browse(page, site) {
  await openInbox(page, site);
  const sides = mapValues({ ...SORTS, ...FILTERS, ...SEARCHES }, (query) => () => timeQuery(page, query));
  const times = await medians(sides, { warmUps: 0 });
  const [slowest] = Object.keys(SEARCHES).sort((a, b) => times[b] - times[a]);
  return { times, slowest };
}

/** Sampling would slow the timed rounds, so it has one of its own. */
async function sampleHeaps(page, site) {
  await openInbox(page, site);
  return largestHeaps(page, async () => {
    for (const query of Object.values({ ...SORTS, ...FILTERS, ...SEARCHES })) await timeQuery(page, query);
  });
}

/** `device` is for `withBrowser`. */
export async function queries(site, device) {
  const inNewBrowser = (work) => withBrowser((page) => work(page, site), device);
  const { times, slowest } = await inNewBrowser(browse);
  const heap = await inNewBrowser(sampleHeaps);
  const query = SEARCHES[slowest];
  const first = async (page) => {
    await openInbox(page, site);
    return timeQuery(page, query);
  };
  const { cold } = await medians({ cold: () => inNewBrowser(first) }, { warmUps: 0 });
  // These come last, as they leave fewer than 100,000 tasks open.
  const afterAnswer = await inNewBrowser((page) => firstAfterAnswer(page, site, query));
  const answers = await answersBeside(inNewBrowser, query);
  const sort = Math.min(...Object.keys(SORTS).map((name) => times[name]));
  return {
    lines: {
      ...mapValues(times, duration),
      'The slowest search, as the first after a cold start': duration(cold),
      'The slowest search, right after an answer': duration(afterAnswer),
      'An answer alone': duration(answers.alone),
      'An answer during the slowest search': duration(answers.warm),
      'An answer during that search, as the first after a start': duration(answers.cold),
      'The page’s largest heap, garbage included': megabytes(heap.page),
      'The worker’s largest heap, garbage included': megabytes(heap.worker),
    },
    worstSearch: Math.max(times[slowest], cold, afterAnswer) / sort,
  };
}

export async function install(site, backup) {
  const profile = newFolder();
  const fill = async (page) => {
    await restore(page, site, backup);
    await openInbox(page, site);
    await savedForOffline(page);
  };
  await withBrowser(fill, { profile });
  return { profile, offline: true, tasks: backup.tasks };
}

export function inbox() {
  return withSite(async (site) => {
    const devices = {
      small: await install(site, await surveys(10, 10)),
      large: await install(site, await surveys(10_000, 10)),
    };
    await site.stop();
    const coldStart = (device) => async () => {
      const { rows, open, at } = await withBrowser((page) => openInbox(page, site), device);
      check('Rows', rows, PAGE);
      check('Open tasks', open, compact(device.tasks));
      return at;
    };
    const { small, large } = await medians(mapValues(devices, coldStart));
    const { lines, worstSearch } = await queries(site, devices.large);
    return {
      title: 'The inbox: a cold start offline, then queries among 100,000 open tasks',
      lines: { 'Cold start, 100 tasks': duration(small), 'Cold start, 100,000 tasks': duration(large), ...lines },
      inboxGrowth: large / small,
      worstSearch,
    };
  });
}
