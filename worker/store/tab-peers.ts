import type { Change } from '../../src/protocol/change.js';
import type { Peers } from '../../src/runtime/store/store.js';

/** The BroadcastChannel on which a database's commits are announced. */
export const channelOf = (database: string) => `changes:${database}`;

/** The runtimes on one database, in every tab and worker of the origin. */
export function tabPeers(database: string): Peers {
  /** Each listener has a channel of its own, since a channel does not hear itself. */
  const channels = new Map<(change: Change) => void, BroadcastChannel>();
  return {
    mayMissChanges: true,
    announce: (change, own) => channels.get(own)?.postMessage(change),
    listen(listener) {
      const channel = new BroadcastChannel(channelOf(database));
      channel.addEventListener('message', ({ data }: MessageEvent<Change>) => listener(data));
      channels.set(listener, channel);
      return () => {
        channels.delete(listener);
        channel.close();
      };
    },
    hold: (name) =>
      new Promise((held, reject) => {
        navigator.locks.request(name, () => new Promise<void>((release) => held(release))).catch(reject);
      }),
    isHeld: async (name) => (await navigator.locks.query()).held?.some((lock) => lock.name === name) ?? false,
    whenReleased: (name, signal) =>
      navigator.locks.request(name, { mode: 'shared', ...(signal && { signal }) }, () => undefined),
  };
}
