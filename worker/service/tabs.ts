declare const self: ServiceWorkerGlobalScope;

/** The app's open tabs and windows, the last focused first. Other pages may share the origin. */
export async function listTabs(): Promise<WindowClient[]> {
  const windows = await self.clients.matchAll({ type: 'window', includeUncontrolled: true });
  return windows.filter(({ url }) => url.startsWith(self.registration.scope));
}
