import { describe, it } from 'node:test';
import { expect } from 'chai';
import { scan } from '../../.ci/languages/scan.js';

const faultsIn = (source) => scan('sample.ts', source).faults.map(({ fault }) => fault);

describe('the check for text outside the catalogue', () => {
  it('takes what a string’s method is given for code', () => {
    expect(faultsIn("const parts = (text) => text.split('Which way?');")).to.deep.equal([]);
  });

  it('finds text that is given to a function with such a method’s name', () => {
    expect(faultsIn("const step = () => split('Which way?');")).to.deep.equal([
      'Text outside the catalogue: Which way?',
    ]);
  });
});
