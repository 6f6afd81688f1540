// Watches the real app from inside its page. `watchScreen` is sent there as text, so it may use nothing else here.
import { check } from './rounds.js';

function watchScreen() {
  function find(selector, root = document) {
    const hosts = () => [...root.querySelectorAll('*')].filter((element) => element.shadowRoot);
    let found = root.querySelector(selector);
    for (const host of found ? [] : hosts()) found ??= find(selector, host.shadowRoot);
    return found;
  }

  window.findOnScreen = find;

  function readInbox() {
    const inbox = find('ab-inbox-page')?.shadowRoot;
    if (!inbox?.querySelector('.results[aria-busy="false"]') || inbox.querySelector('.results ab-progress')) return;
    const count = inbox.querySelector('a[href*="view=open"] .count')?.textContent;
    // During a search the tabs count its matches, after the list, and show no zero.
    if (!count && !/[?&]q=/.test(location.hash)) return;
    const rows = inbox.querySelector('ab-task-list')?.shadowRoot.querySelectorAll('a.cover').length ?? 0;
    return { rows, open: count, at: performance.now() };
  }

  /** Resolves in the first frame that shows the inbox with its list and, unless it is a search's, its counts. */
  window.inboxShown = async () => {
    for (;;) {
      await new Promise(requestAnimationFrame);
      const shown = readInbox();
      if (shown) return shown;
    }
  };

  window.showInbox = async (query) => {
    const began = performance.now();
    const changed = new Promise((resolve) => addEventListener('hashchange', resolve, { once: true }));
    location.hash = `#/inbox?${query.includes('view=') ? '' : 'view=open&'}${query}`;
    await changed;
    const { rows, at } = await window.inboxShown();
    return { rows, time: at - began };
  };

  /** The browser reports only tasks of over 50 ms. The longest wait of a 4 ms timer bounds the shorter ones. */
  window.watchStalls = () => {
    window.stalls = { longTasks: 0, longest: 0 };
    new PerformanceObserver((list) => (window.stalls.longTasks += list.getEntries().length)).observe({
      type: 'longtask',
    });
    let last = performance.now();
    setInterval(() => {
      const now = performance.now();
      window.stalls.longest = Math.max(window.stalls.longest, now - last);
      last = now;
    }, 4);
  };

  window.firstInbox = window.inboxShown();
}

/** Opens the app, and resolves once its inbox shows tasks. `at` counts from the start of the navigation. */
export async function openInbox(page, site) {
  await page.addInitScript(watchScreen);
  await page.goto(`${site.url}#/inbox?view=open`, { waitUntil: 'commit' });
  return page.evaluate(() => window.firstInbox);
}

/** From the change of address to the frame that shows the list, which must have `wanted` rows. */
export async function timeQuery(page, [query, wanted]) {
  const { rows, time } = await page.evaluate((query) => window.showInbox(query), query);
  check(`Rows for ${query}`, rows, wanted);
  await page.evaluate(() => window.showInbox('view=done'));
  return time;
}

export async function savedForOffline(page) {
  await page.waitForFunction(() => navigator.serviceWorker.controller);
}
