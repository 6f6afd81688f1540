// Workbox deletes the last version's files as soon as a new one takes over. A tab that has not reloaded may still
// need one of its lazy chunks, so here they stay until a tab of the new version is the only one open.
import { cacheNames } from 'workbox-core';
import { PrecacheController, type PrecacheEntry, PrecacheRoute } from 'workbox-precaching';
import { registerRoute } from 'workbox-routing';
import { listTabs } from './tabs.js';

declare const self: ServiceWorkerGlobalScope;

const cacheName = cacheNames.precache;
const precache = new PrecacheController();

export function serveAppFiles(files: PrecacheEntry[]): void {
  precache.addToCacheList(files);
  self.addEventListener('install', (event) => {
    event.waitUntil(navigator.locks.request(cacheName, () => precache.install(event)));
  });
  self.addEventListener('fetch', (event) => {
    if (event.request.mode === 'navigate') event.waitUntil(removeOldFilesIfAlone(event.resultingClientId));
  });
  registerRoute(new PrecacheRoute(precache, { ignoreURLParametersMatching: [/^/] }));
  // These names hold a hash of the content, so a file kept from any version is the right one.
  registerRoute(
    ({ url }) => url.href.startsWith(`${self.registration.scope}assets/`),
    async ({ request }) => (await caches.match(request, { cacheName, ignoreVary: true })) ?? fetch(request),
  );
}

async function removeOldFilesIfAlone(tabId: string): Promise<void> {
  // Resolves when the new page has replaced whatever its tab showed before.
  await self.clients.get(tabId);
  await navigator.locks.request(cacheName, async () => {
    // The next version keeps its files in the same cache.
    if (self.registration.installing || self.registration.waiting) return;
    if ((await listTabs()).some(({ id }) => id !== tabId)) return;
    const current = new Set(precache.getURLsToCacheKeys().values());
    const cache = await caches.open(cacheName);
    const old = (await cache.keys()).filter(({ url }) => !current.has(url));
    await Promise.all(old.map((request) => cache.delete(request)));
  });
}
