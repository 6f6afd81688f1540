// `anabranch-flow/runtime/indexeddb`: the runtime on a page, or in a worker that the host talks to in its own way.
import { createRuntime, type Runtime, type RuntimeOptions } from '../src/runtime/runtime.js';
import { browserNetwork } from './browser-network.js';
import { indexedDbStore } from './store/indexeddb-store.js';

export { browserNetwork, indexedDbStore };

export interface BrowserRuntimeOptions extends Omit<RuntimeOptions, 'store'> {
  /** The name of the IndexedDB database. The stock app's is `anabranch`. */
  readonly name: string;
}

/** A runtime that keeps its data in IndexedDB, and whose actions wait while the browser is offline. */
export function createBrowserRuntime({ name, network, ...options }: BrowserRuntimeOptions): Runtime {
  return createRuntime({ ...options, store: indexedDbStore(name), network: { ...browserNetwork, ...network } });
}
