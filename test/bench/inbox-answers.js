// Answers and searches together, in one tab and so in one worker. The functions that `evaluate` runs stand alone.
import { Tab } from '../e2e/crash/tab.js';
import { check, medians } from './rounds.js';
import { openInbox, timeQuery } from './screen.js';

/** Opens one of the oldest tasks as its screen does, and leaves the way to answer it in `window.answer`. */
async function prepareAnswer() {
  const by = { name: 'Inspector', groups: ['inspectors'] };
  const { items } = await window.engine.listTasks({ view: 'unassigned', sort: 'age', limit: 1 });
  const { instanceId, visit, title } = items[0];
  const { seen } = await window.engine.getTask({ instanceId, visit }, by);
  const output = { [title.split(' ').at(-1)]: true };
  window.answer = async () => {
    const began = performance.now();
    await window.engine.answer({ id: crypto.randomUUID(), instanceId, visit, by, seen, output });
    return performance.now() - began;
  };
}

/** Answers once the screen has sent its search to the worker, so that the search is always ahead of the answer. */
async function answerDuring(query) {
  const post = Reflect.get(Worker.prototype, 'postMessage');
  const sent = new Promise((resolve) => {
    Worker.prototype.postMessage = function (...message) {
      post.apply(this, message);
      if (/"search":"[^"]/.test(JSON.stringify(message[0]))) resolve();
    };
  });
  const showing = window.showInbox(query);
  await sent;
  Worker.prototype.postMessage = post;
  // Milliseconds for the worker to begin on it.
  await new Promise((resolve) => setTimeout(resolve, 2));
  const time = await window.answer();
  return { time, rows: (await showing).rows };
}

/** The first answer loads the engine and makes the device's keys, so it is given before any that is timed. */
async function openForAnswers(page, site) {
  await openInbox(page, site);
  await Tab.on(page);
  await page.evaluate(() => window.showInbox('view=done'));
  await answerAlone(page);
}

async function answerAlone(page) {
  await page.evaluate(prepareAnswer);
  return page.evaluate(() => window.answer());
}

async function answerBeside(page, [query, wanted]) {
  await page.evaluate(prepareAnswer);
  const { time, rows } = await page.evaluate(answerDuring, query);
  check(`Rows for ${query}`, rows, wanted);
  await page.evaluate(() => window.showInbox('view=done'));
  return time;
}

/** The time of a search that begins as soon as an answer has its receipt. */
export async function firstAfterAnswer(page, site, query) {
  await openForAnswers(page, site);
  const search = async () => {
    await page.evaluate(prepareAnswer);
    await page.evaluate(() => window.answer());
    return timeQuery(page, query);
  };
  return (await medians({ search })).search;
}

/** The time of an answer alone, during a search, and during the first search of a new browser. */
export async function answersBeside(inNewBrowser, query) {
  const inOneBrowser = async (page, site) => {
    await openForAnswers(page, site);
    return medians({ alone: () => answerAlone(page), warm: () => answerBeside(page, query) });
  };
  const duringFirst = async (page, site) => {
    await openForAnswers(page, site);
    return answerBeside(page, query);
  };
  const { cold } = await medians({ cold: () => inNewBrowser(duringFirst) }, { warmUps: 0 });
  return { ...(await inNewBrowser(inOneBrowser)), cold };
}
