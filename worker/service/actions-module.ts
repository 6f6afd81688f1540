// A host edits `actions.js` with no rebuild, so the build cannot list it with a revision as it does the other files.
// The device's copy is always the one served, and is replaced when a look at the host finds another.
import { cacheNames } from 'workbox-core';
import { registerRoute } from 'workbox-routing';
import { ACTIONS_CHANGED, CHECK_ACTIONS } from '../../src/protocol/actions-module.js';
import { listTabs } from './tabs.js';

declare const self: ServiceWorkerGlobalScope;

const cacheName = cacheNames.runtime;
const address = new URL('actions.js', self.registration.scope).href;
const NO_ACTIONS = 'export default {};';
const PATIENCE = 60_000;

/** `kept` is the source that the device has. */
async function fetchSource(kept: string | undefined): Promise<string> {
  const response = await fetch(address, { cache: 'no-cache', signal: AbortSignal.timeout(PATIENCE) });
  const { ok, status, redirected, headers } = response;
  if (status === 404 || status === 410) return NO_ACTIONS;
  // Some hosts answer for a missing file with a page or a refusal. So does one whose sign-in has run out.
  const isPage = ok && (redirected || headers.get('Content-Type')?.includes('html'));
  if (isPage || status === 403) return kept ?? NO_ACTIONS;
  if (!ok) throw new Error(`${address} was answered with status ${status}.`);
  return response.text();
}

async function refresh(): Promise<void> {
  await navigator.locks.request(address, async () => {
    const cache = await caches.open(cacheName);
    const kept = await (await cache.match(address))?.text();
    const source = await fetchSource(kept);
    if (source === kept) return;
    await cache.put(address, new Response(source, { headers: { 'Content-Type': 'text/javascript' } }));
    if (kept !== undefined) for (const tab of await listTabs()) tab.postMessage({ type: ACTIONS_CHANGED });
  });
}

export function serveActionsModule(): void {
  self.addEventListener('install', (event) => event.waitUntil(refresh()));
  self.addEventListener('message', (event) => {
    // An unreachable host is normal for this app.
    if ((event.data as { type: string }).type === CHECK_ACTIONS) event.waitUntil(refresh().catch(() => undefined));
  });
  registerRoute(address, async ({ request }) => (await caches.match(address, { cacheName })) ?? fetch(request));
}
