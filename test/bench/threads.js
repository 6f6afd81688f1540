import { once } from 'node:events';
import { ENGINE_WORKER } from '../../dist/lib/cli/policy.js';

/** A way to send DevTools commands to the page, and one to its engine worker, for which Playwright has no session. */
export async function threadsOf(page) {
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
