import { expect } from 'chai';
import fc from 'fast-check';
import { compareKeys, memoryStore, sortableKey } from '../../src/runtime/index.js';
import { storeChecks } from '../../src/runtime/store-contract.js';
import { indexedDbStore } from '../../worker/indexeddb.js';

describe('the memory store', () => {
  for (const { name, run } of storeChecks) it(name, () => run(memoryStore()));
});

describe('the IndexedDB store', () => {
  let database;
  beforeEach(() => void (database = `test-${crypto.randomUUID()}`));
  afterEach(() => void indexedDB.deleteDatabase(database));
  for (const { name, run } of storeChecks) it(name, () => run(indexedDbStore(database)));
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
