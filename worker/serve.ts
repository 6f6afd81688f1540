import { expose } from 'comlink';
import { Dexie } from 'dexie';
import { getOwn } from '../src/expression/json.js';
import { fact } from '../src/messages/fact.js';
import type { Endpoint } from '../src/protocol/api.js';
import { type CoreOptions, createCore } from '../src/runtime/core.js';
import { toFailure, unexpected } from '../src/runtime/store/failure.js';
import { browserNetwork } from './browser-network.js';
import { examplesOnDemand } from './examples.js';
import { indexedDbStore } from './store/indexeddb-store.js';
import { channelOf } from './store/tab-peers.js';

export interface ServeOptions extends Omit<CoreOptions, 'store'> {
  /** The name of the IndexedDB database. */
  readonly name: string;
  /** Installs the workflows that `examples.json`, under the page's base address, lists. */
  readonly examples?: boolean | undefined;
}

/** Makes this worker the engine of the page that started it. */
export function serve({ name, examples, ...options }: ServeOptions): void {
  // On loopback, where the app is often served, Dexie would trace every request.
  Dexie.debug = false;
  // The page takes this message as a sign of life, and so does not end this worker for its silence.
  const store = indexedDbStore(name, { onUpgrading: () => self.postMessage('upgrading') });
  const { api, database } = createCore({
    team: () => import('../src/team/index.js'),
    ...options,
    store,
    network: { ...browserNetwork, ...options.network },
  });
  const methods: Record<string, (...args: never[]) => Promise<unknown>> = { ...api };
  let awaitExamples: ((call: string) => Promise<void> | undefined) | undefined;

  const endpoint: Endpoint = {
    async greet(base) {
      await database.alive;
      if (examples) awaitExamples = examplesOnDemand(database, base);
      return { channel: channelOf(name), lifeline: database.lifeline };
    },
    async call(methodName, ...args) {
      try {
        const method = getOwn(methods, methodName);
        if (!method) throw unexpected(fact('runtime.unknownCall', { name: methodName }));
        const installing = awaitExamples?.(methodName);
        if (installing) await installing;
        return { value: await method(...(args as never[])) };
      } catch (error) {
        return { failure: toFailure(error) };
      }
    },
  };
  expose(endpoint);
}
