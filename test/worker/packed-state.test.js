import { expect } from 'chai';
import fc from 'fast-check';
import { packState, unpackState } from '../../src/runtime/store/packed-state.js';
import { checkProperty } from '../support/property.js';

const edit = fc.record({ at: fc.nat(), removed: fc.nat(40), added: fc.nat(80) });

describe('a packed state', () => {
  it('unpacks to itself from what was written, after any edits, and leaves no chunk behind', () =>
    checkProperty(
      fc.property(fc.array(edit, { maxLength: 20 }), (edits) => {
        const stored = new Map();
        let tokens = [];
        let serial = 0;
        let packing;
        for (const { at, removed, added } of edits) {
          const fresh = Array.from({ length: added }, () => ({
            id: `t${serial++}`,
            text: serial % 23 ? '' : 'x'.repeat(5000),
          }));
          tokens = tokens.toSpliced(at % (tokens.length + 1), removed, ...fresh);
          const state = {
            activeBranches: tokens,
            context: Object.fromEntries(tokens.map((token, i) => [`k${i}`, token])),
          };
          packing = packState(state, packing);
          for (const [n, chunk] of packing.written) stored.set(n, chunk);
          for (const n of packing.dropped) stored.delete(n);
          expect([...stored.keys()]).to.have.members([...packing.chunks.keys()]);
          expect(JSON.stringify(unpackState(structuredClone({ packed: packing.packed, chunks: stored })))).to.equal(JSON.stringify(state));
        }
      }),
      100,
    ));
});
