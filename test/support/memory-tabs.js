import { createRuntime, memoryStore } from '../../src/runtime/index.js';
import { TABLES } from '../../src/runtime/store/schema.js';

/** The open memory stores by their devices' names, where `dumpDatabase` looks before it turns to IndexedDB. */
const stores = (globalThis.memoryStores ??= new Map());

/** A test device's tabs as runtimes on this page, over one memory store. `settings` are read as they change. */
export class MemoryTabs {
  #settings;
  /** Each tab's present runtime, by the tab's engine. */
  #runtimes = new Map();

  constructor(settings) {
    this.#settings = settings;
    stores.set(settings.name, { store: memoryStore(), tableNames: Object.keys(TABLES) });
  }

  open() {
    const engine = new Proxy({}, { get: (_, method) => this.#runtimes.get(engine)?.api[method] });
    this.restart(engine);
    return engine;
  }

  restart(engine) {
    const settings = this.#settings;
    void this.#runtimes.get(engine)?.close();
    const runtime = createRuntime({
      store: stores.get(settings.name).store,
      now: () => (settings.frozenAt ?? Date.now()) + settings.offset,
      timeZone: settings.timeZone,
      network: { isOnline: () => !settings.offline },
    });
    this.#runtimes.set(engine, runtime);
  }

  async close() {
    await Promise.all([...this.#runtimes.values()].map((runtime) => runtime.close()));
    stores.delete(this.#settings.name);
  }
}
