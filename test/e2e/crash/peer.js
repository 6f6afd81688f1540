// The other device, with which the browser exchanges files: the built runtime in this process. It suffers no faults.
import { createRuntime, memoryStore } from '../../../dist/lib/runtime/index.js';
import { TABLES } from '../../../dist/lib/runtime/store/schema.js';
import { dumpDatabase } from '../../support/audit.js';
import { callEngine, DeviceReader, readDevice } from './engine-calls.js';

export function openPeer(t) {
  const store = memoryStore();
  const runtime = createRuntime({ store });
  const reader = new DeviceReader();
  t.after(() => runtime.close());
  // `dumpDatabase` looks there.
  globalThis.memoryStores = new Map([['peer', { store, tableNames: Object.keys(TABLES) }]]);
  return {
    call: async (method, args) => JSON.parse(await callEngine(runtime.api, method, JSON.stringify(args))),
    read: () => reader.read((known) => readDevice(runtime.api, dumpDatabase, 'peer', known)),
    clearTombstones: () => store.transact('write', (tx) => tx.table('tombstones').deleteRange({})),
  };
}
