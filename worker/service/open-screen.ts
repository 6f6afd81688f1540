import type { OpenRequest } from '../../src/protocol/service.js';
import { listTabs } from './tabs.js';

declare const self: ServiceWorkerGlobalScope;

/** An open tab is told where to go and not navigated, so that it does not reload. */
export async function openScreen(request: OpenRequest): Promise<void> {
  const [tab] = await listTabs();
  if (tab) {
    tab.postMessage(request);
    await tab.focus();
  } else {
    await self.clients.openWindow(self.registration.scope + request.hash);
  }
}
