import { once } from 'node:events';
import { setTimeout } from 'node:timers/promises';
import { ENGINE_WORKER } from '../../dist/lib/cli/policy.js';

/** A way to send DevTools commands to the page, and one to its engine worker, for which Playwright has no session. */
async function threadsOf(page) {
  const session = await page.context().newCDPSession(page);
  const { targetInfos } = await session.send('Target.getTargets');
  const { targetId } = targetInfos.find(({ url }) => url.includes(ENGINE_WORKER));
  const { sessionId } = await session.send('Target.attachToTarget', { targetId });
  return {
    page: (method) => session.send(method),
    async worker(method) {
      const reply = once(session, 'Target.receivedMessageFromTarget');
      await session.send('Target.sendMessageToTarget', { sessionId, message: JSON.stringify({ id: 1, method }) });
      return JSON.parse((await reply)[0].message).result;
    },
  };
}

/** The most bytes that each thread's JavaScript heap held while `work` ran, sampled every 20 ms. */
export async function largestHeaps(page, work) {
  const threads = await threadsOf(page);
  const largest = { page: 0, worker: 0 };
  const finished = work().then(() => true);
  do {
    for (const [name, send] of Object.entries(threads)) {
      largest[name] = Math.max(largest[name], (await send('Runtime.getHeapUsage')).usedSize);
    }
  } while (!(await Promise.race([finished, setTimeout(20, false)])));
  return largest;
}
