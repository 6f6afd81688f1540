import type { Change } from '../../protocol/change.js';
import type { Peers } from './store.js';

/** The peers of a store whose runtimes are all in this process. */
export function localPeers(): Peers {
  const listeners = new Set<(change: Change) => void>();
  /** For each lock that is held, what resolves when it is let go. */
  const locks = new Map<string, Promise<void>>();
  return {
    announce(change, own) {
      for (const listener of listeners) if (listener !== own) listener(change);
    },
    listen(listener) {
      listeners.add(listener);
      return () => listeners.delete(listener);
    },
    async hold(name) {
      while (locks.has(name)) await locks.get(name);
      let release = () => {};
      const released = new Promise<void>((resolve) => (release = resolve));
      locks.set(name, released);
      return () => {
        if (locks.get(name) === released) locks.delete(name);
        release();
      };
    },
    isHeld: async (name) => locks.has(name),
    whenReleased: (name, signal) =>
      new Promise((resolve, reject) => {
        signal?.throwIfAborted();
        signal?.addEventListener('abort', reject, { once: true });
        void Promise.resolve(locks.get(name)).then(() => {
          signal?.removeEventListener('abort', reject);
          resolve();
        });
      }),
  };
}
