import { expect } from 'chai';
import fc from 'fast-check';
import { SmallMap } from '../../src/engine/run/small-map.js';
import { checkProperty } from '../support/property.js';

describe('a small map', () => {
  it('holds what a Map would, in the same order, however far it grows and shrinks', () => {
    const method = fc.oneof(
      { arbitrary: fc.constant('set'), weight: 40 },
      { arbitrary: fc.constant('delete'), weight: 15 },
      fc.constant('clear'),
    );
    const calls = fc.array(fc.tuple(method, fc.nat(15).map(String)), { maxLength: 80, size: 'max' });
    const property = fc.property(calls, (made) => {
      const [small, plain] = [new SmallMap(), new Map()];
      for (const [value, [name, key]] of made.entries()) {
        const [given, wanted] = [small[name](key, value), plain[name](key, value)];
        if (name === 'delete') expect(given).to.equal(wanted);
        const lookOf = (map) => [map.size, [...map.values()], map.get(key), map.has(key)];
        expect(lookOf(small)).to.deep.equal(lookOf(plain));
      }
    });
    return checkProperty(property);
  });
});
