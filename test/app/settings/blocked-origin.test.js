import { expect } from 'chai';
import { whyBlocked } from '../../../src/app/settings/blocked-origin.js';

describe('an address that a browser blocks', () => {
  it('is named as Safari’s doing on loopback, and as every browser’s elsewhere', () => {
    for (const origin of ['http://localhost:3000', 'http://127.0.0.1', 'http://[::1]:80']) {
      expect(whyBlocked(origin, 'https:')).to.match(/^Safari/);
    }
    expect(whyBlocked('http://localhost.example.org', 'https:')).to.match(/^Browsers block/);
  });

  it('is none when it is https, or when the app itself came over plain HTTP', () => {
    expect(whyBlocked('https://example.org', 'https:')).to.equal(undefined);
    expect(whyBlocked('http://localhost:3000', 'http:')).to.equal(undefined);
  });
});
