// Slows a whole browser down by pausing its processes in turns. The browser's own throttle reaches only a page's main
// thread, and most of a command's work is in the worker and the browser process.
import { once } from 'node:events';
import { isMainThread, Worker, workerData } from 'node:worker_threads';

/** Milliseconds for which the browser runs in each turn. */
const SLICE = 2;

function pauseInTurns({ group, factor, stop }) {
  while (Atomics.wait(stop, 0, 0, SLICE) === 'timed-out') {
    process.kill(-group, 'SIGSTOP');
    Atomics.wait(stop, 0, 0, SLICE * (factor - 1));
    process.kill(-group, 'SIGCONT');
  }
}

if (!isMainThread) pauseInTurns(workerData);

/** Runs `work` while the page's browser gets one part in `factor` of the time. Playwright gives a browser a process group. */
export async function slowedDown(page, factor, work) {
  if (factor === 1) return work();
  const session = await page.context().browser().newBrowserCDPSession();
  const { processInfo } = await session.send('SystemInfo.getProcessInfo');
  const group = processInfo.find(({ type }) => type === 'browser').id;
  const stop = new Int32Array(new SharedArrayBuffer(4));
  const pauser = new Worker(new URL(import.meta.url), { workerData: { group, factor, stop } });
  const ended = once(pauser, 'exit');
  await once(pauser, 'online');
  try {
    return await work();
  } finally {
    Atomics.store(stop, 0, 1);
    Atomics.notify(stop, 0);
    await ended;
  }
}
