import { expect } from 'chai';
import fc from 'fast-check';
import { chunkNumbers, packState, unpackState } from '../../src/runtime/store/packed-state.js';
import { checkProperty } from '../support/property.js';

const edit = fc.oneof(
  fc.record({ at: fc.nat(), removed: fc.nat(40), added: fc.nat(120), reloads: fc.boolean() }),
  fc.record({ at: fc.nat(), removed: fc.nat(2), added: fc.nat(1), reloads: fc.boolean() }),
);

describe('a packed state', () => {
  it('unpacks to itself from what was written, after any edits, and leaves no chunk behind', () =>
    checkProperty(
      fc.property(fc.array(edit, { maxLength: 30, size: 'max' }), (edits) => {
        const stored = new Map();
        let tokens = [];
        let serial = 0;
        let packing;
        for (const { at, removed, added, reloads } of edits) {
          const fresh = Array.from({ length: added }, () => ({
            id: `t${serial++}`,
            text: serial % 97 ? '' : 'x'.repeat(5000),
          }));
          tokens = tokens.toSpliced(at % (tokens.length + 1), removed, ...fresh);
          const state = {
            activeBranches: tokens,
            context: Object.fromEntries(tokens.map((token, i) => [`k${i}`, token])),
          };
          packing = packState(state, packing);
          for (const [n, records] of packing.written) stored.set(n, structuredClone(records));
          for (const n of packing.dropped) stored.delete(n);
          expect([...stored.keys()]).to.have.members(chunkNumbers(packing.packed));
          const loaded = unpackState(JSON.parse(JSON.stringify(packing.packed)), stored);
          expect(JSON.stringify(loaded.state)).to.equal(JSON.stringify(state));
          if (reloads) [packing, tokens] = [loaded, loaded.state.activeBranches];
        }
      }),
      40,
    ));
});
