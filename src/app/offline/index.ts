// The page's one bridge to the service worker, and to the system that the app is installed on.
import { watchLaunches } from './incoming-files.js';
import { watchInstall } from './install.js';
import { registerServiceWorker } from './service-worker.js';

export { onIncomingFiles } from './incoming-files.js';
export { promptInstall } from './install.js';
export { applyUpdate, showNotification } from './service-worker.js';
export { offline } from './state.js';

/** Call once, before the first `await` of the page: the browser offers the install early and only once. */
export function startOffline(): void {
  watchInstall();
  watchLaunches();
  void registerServiceWorker();
}
