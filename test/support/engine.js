import { Bridge } from '../../src/app/bridge/bridge.js';
import { bridge as appBridge } from '../../src/app/bridge/engine.js';

/** A database with a clock of its own, and the tabs that are open on it. `engine` is the first tab's. */
class TestDevice {
  #settings;
  #patience;
  /** Each open tab's bridge, with its present worker. */
  #tabs = new Map();
  /** Present if it runs on a memory store, with no workers. */
  #memory;

  open({ examples = false, frozenAt, timeZone, patience, actions } = {}, bridge = new Bridge({})) {
    this.name = `test-${crypto.randomUUID()}`;
    this.#settings = { name: this.name, examples, frozenAt, timeZone, actions, offset: 0 };
    this.#patience = patience;
    this.bridge = this.#attach(bridge);
    this.engine = bridge.api;
    return this;
  }

  /** The runtime loads only here, so that the tests of screens need not fetch its modules. */
  async openInMemory({ frozenAt, timeZone } = {}) {
    const { MemoryTabs } = await import('./memory-tabs.js');
    this.name = `test-${crypto.randomUUID()}`;
    this.#settings = { name: this.name, frozenAt, timeZone, offset: 0 };
    this.#memory = new MemoryTabs(this.#settings);
    this.engine = this.#memory.open();
  }

  async close() {
    if (this.#memory) return this.#memory.close();
    // A screen that is still mounted must not start a worker on the closed database.
    for (const bridge of this.#tabs.keys()) bridge.reset({ spawn: () => new Worker('data:text/javascript,') });
    this.#tabs.clear();
    // Deleting waits for the ended workers to let go, which no test needs to.
    indexedDB.deleteDatabase(this.name);
  }

  /** The workers' clock, in epoch milliseconds. */
  now() {
    return (this.#settings.frozenAt ?? Date.now()) + this.#settings.offset;
  }

  /** Another tab's engine, with a worker of its own. */
  openTab() {
    return this.#memory?.open() ?? this.#attach(new Bridge({})).api;
  }

  /** Ends a tab's worker. Its next call starts a new one. */
  restart(engine = this.engine) {
    if (this.#memory) this.#memory.restart(engine);
    else this.#tabOf(engine)[0].reset();
  }

  /** Restarts the first tab's worker with this source as the host's `actions.js`. */
  setActions(actions) {
    this.#set({ actions });
    this.restart();
  }

  /** Moves the clock without telling the engine, as when the device sleeps. */
  skip(milliseconds) {
    this.#set({ offset: this.#settings.offset + milliseconds });
  }

  /** Moves the clock, and lets due timers fire. */
  async advance(milliseconds) {
    this.skip(milliseconds);
    await this.engine.wake();
  }

  async setOffline(offline) {
    this.#set({ offline });
    await this.engine.wake();
  }

  /** Orders a fault in the first tab's present worker, or with no argument ends it: see `storage-faults.js`. */
  async fail(fault) {
    if (fault) await this.engine.wake();
    this.#tabOf(this.engine)[1]?.postMessage({ settings: { fault } });
  }

  /** Publishes a workflow and starts it. Gives the instance's id. */
  async start(workflow, inputs = {}, by) {
    const { hash } = await this.engine.publishWorkflow(workflow);
    return (await this.engine.start({ id: crypto.randomUUID(), by, workflowHash: hash, inputs })).instanceId;
  }

  /** The instance's open task at a node. */
  async task(instanceId, nodeId) {
    const task = (await this.engine.getInstance(instanceId)).tasks.find((open) => open.nodeId === nodeId);
    if (!task) throw new Error(`No task is open at ${nodeId}`);
    return task;
  }

  async answer(instanceId, nodeId, output = {}, by) {
    const { visit } = await this.task(instanceId, nodeId);
    return this.engine.answer({ id: crypto.randomUUID(), by, instanceId, visit, output });
  }

  operate(instanceId, operation, by) {
    return this.engine.operate({ id: crypto.randomUUID(), by, instanceId, ...operation });
  }

  #attach(bridge) {
    const spawn = () => {
      const name = JSON.stringify(this.#settings);
      const worker = new Worker(new URL('./engine-worker.js', import.meta.url), { type: 'module', name });
      this.#tabs.set(bridge, worker);
      return worker;
    };
    bridge.reset({ spawn, patience: this.#patience });
    this.#tabs.set(bridge, undefined);
    return bridge;
  }

  #tabOf(engine) {
    return [...this.#tabs].find(([bridge]) => bridge.api === engine);
  }

  #set(settings) {
    Object.assign(this.#settings, settings);
    for (const worker of this.#tabs.values()) worker?.postMessage({ settings });
  }
}

/** The store of the devices that are being declared. */
let declaredStore = 'IndexedDB';

/** Declares the tests twice: with their devices on IndexedDB in workers, and in memory. `declare` is told which. */
export function describeOnBothStores(title, declare) {
  for (const store of ['memory', 'IndexedDB']) {
    declaredStore = store;
    describe(`${title}, over ${store}`, () => declare(store));
  }
}

function useDevice(options, bridge) {
  const device = new TestDevice();
  const inMemory = declaredStore === 'memory';
  beforeEach(() => (inMemory ? device.openInMemory(options) : void device.open(options, bridge)));
  afterEach(() => device.close());
  return device;
}

/**
 * Gives each test of the enclosing `describe` the real worker on a fresh database, behind the `engine`
 * that screens import. Options: `examples` seeds them; `frozenAt` stops the clock; `timeZone` is its
 * zone's name; `patience` is the bridge's; `actions` is the source of a host's `actions.js`.
 */
export function useEngine(options) {
  return useDevice(options, appBridge);
}

/** The same for a second or third device, which no screen sees. */
export function useOtherDevice(options) {
  return useDevice(options);
}

/** What a promise rejects with. It throws if the promise resolves. */
export function failureOf(promise) {
  return promise.then(
    (value) => Promise.reject(new Error(`Expected a failure, and got ${JSON.stringify(value)}`)),
    (error) => error,
  );
}
