import { expect } from 'chai';
import fc from 'fast-check';
import { compareKeys, memoryStore, sortableKey } from '../../src/runtime/index.js';
import { storeChecks } from '../../src/runtime/store-contract.js';
import { SCHEMA_VERSION, TABLES } from '../../src/runtime/store/schema.js';
import { createBrowserRuntime, indexedDbStore } from '../../worker/indexeddb.js';
import { sequence, task } from '../worker/workflows.js';

describe('the memory store', () => {
  for (const { name, run } of storeChecks) it(name, () => run(memoryStore()));
});

describe('the IndexedDB store', () => {
  let database;
  beforeEach(() => void (database = `test-${crypto.randomUUID()}`));
  afterEach(() => void indexedDB.deleteDatabase(database));
  for (const { name, run } of storeChecks) it(name, () => run(indexedDbStore(database)));

  async function opened(work) {
    const store = indexedDbStore(database);
    await store.open({ version: SCHEMA_VERSION, tables: TABLES });
    await work(store).finally(() => store.close());
  }

  it('keeps nothing if a write is refused at its call', () =>
    opened(async (store) => {
      const failing = store.transact('write', (tx) => {
        const writes = [tx.table('parts').put('a', 1), tx.table('parts').put('b', Symbol('cannot be copied'))];
        return Promise.all(writes);
      });
      expect((await failing.catch((error) => error)).name).to.equal('DataCloneError');
      expect(await store.transact('read', (tx) => tx.table('parts').count({}))).to.equal(0);
    }));

  it('rejects work that has outlived its transaction', () =>
    opened(async (store) => {
      const failing = store.transact('write', () => store.transact('write', (tx) => tx.table('parts').put('a', 1)));
      expect((await failing.catch((error) => error)).message).to.include('ended early');
    }));
});

describe('the order of keys', () => {
  it('is IndexedDB’s, for keys and for their sortable texts', () => {
    const text = fc.string({ unit: fc.constantFrom('\0', '0', 'a', 'é', '😀', '\uffff'), maxLength: 3 });
    const number = fc.oneof(fc.double({ noNaN: true }), fc.constantFrom(0, -0, 1, -1));
    const { key } = fc.letrec((tie) => ({ key: fc.oneof(number, text, fc.array(tie('key'), { maxLength: 2 })) }));
    const sign = (a, b) => Math.sign(compareKeys(a, b)) + 0;
    const agrees = fc.property(key, key, (a, b) => {
      expect([sign(a, b), sign(sortableKey(a), sortableKey(b))]).to.eql([indexedDB.cmp(a, b), indexedDB.cmp(a, b)]);
    });
    fc.assert(agrees, { numRuns: 1000 });
  });
});

describe('an answer over IndexedDB', () => {
  it('is one strict transaction, whose writes go out before any read has come back', async () => {
    const name = `test-${crypto.randomUUID()}`;
    const runtime = createBrowserRuntime({ name });
    await runtime.publishWorkflow(sequence('flow', [task('a'), task('b')]));
    await runtime.start({ workflowId: 'flow' });
    const [open] = (await runtime.listTasks()).items;
    await runtime.idle();

    const transactions = new Set();
    const events = [];
    const originals = Object.getOwnPropertyDescriptors(IDBObjectStore.prototype);
    for (const method of ['get', 'put', 'add']) {
      IDBObjectStore.prototype[method] = function (...values) {
        const request = originals[method].value.apply(this, values);
        transactions.add(this.transaction);
        events.push(`${method} ${this.name}`);
        request.addEventListener('success', () => events.push('reply'));
        return request;
      };
    }
    await runtime.answer(open).finally(() => Object.defineProperties(IDBObjectStore.prototype, originals));
    await runtime.close();
    indexedDB.deleteDatabase(name);

    expect([...transactions].map(({ mode }) => mode)).to.eql(['readwrite']);
    expect([...transactions][0].durability).to.equal('strict');
    expect(events.slice(0, events.indexOf('reply'))).to.include.members(['get heads', 'put heads', 'put history']);
  });
});
