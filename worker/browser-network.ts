import type { Network } from '../src/runtime/environment.js';

/** The network as a page or a worker knows it. */
export const browserNetwork: Network = {
  fetch: (input, init) => fetch(input, init),
  isOnline: () => navigator.onLine,
  onOnline(listener) {
    self.addEventListener('online', listener);
    return () => self.removeEventListener('online', listener);
  },
};
