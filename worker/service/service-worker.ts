import { clientsClaim } from 'workbox-core';
import type { PrecacheEntry } from 'workbox-precaching';
import { registerRoute } from 'workbox-routing';
import { NOTHING_SHARED, type OpenRequest, type ServiceRequest } from '../../src/protocol/service.js';
import { serveActionsModule } from './actions-module.js';
import { serveAppFiles } from './app-files.js';
import { openScreen } from './open-screen.js';
import { keepSharedFiles, takeSharedFiles } from './shared-files.js';

declare const self: ServiceWorkerGlobalScope & { readonly __WB_MANIFEST: PrecacheEntry[] };

serveAppFiles(self.__WB_MANIFEST);
serveActionsModule();

// Without this, the tab of the first visit would need a reload before it worked offline.
clientsClaim();

registerRoute(
  new URL('share', self.registration.scope).href,
  async ({ request }) => {
    const kept = await keepSharedFiles(request);
    return Response.redirect(self.registration.scope + (kept ? '' : NOTHING_SHARED), 303);
  },
  'POST',
);

self.addEventListener('message', (event) => {
  const { type } = event.data as ServiceRequest;
  if (type === 'SKIP_WAITING') event.waitUntil(self.skipWaiting());
  if (type === 'TAKE_SHARED_FILES') event.waitUntil(takeSharedFiles((files) => event.ports[0]?.postMessage(files)));
});

self.addEventListener('notificationclick', (event) => {
  event.notification.close();
  event.waitUntil(openScreen(event.notification.data as OpenRequest));
});
