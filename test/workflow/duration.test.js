import { expect } from 'chai';
import { parseDuration, parseStrictDuration } from '../../src/workflow/duration.js';

describe('a duration', () => {
  it('is read in every form that Java reads', () => {
    const cases = {
      P2D: 172_800_000,
      'P1DT1H1M1.5S': 90_061_500,
      pt1m: 60_000,
      'PT0,25S': 250,
      '-PT1S': -1000,
      'PT1M-30S': 30_000,
      'PT-0.5S': -500,
      '-PT-2S': 2000,
      PT0S: 0,
    };
    for (const [text, milliseconds] of Object.entries(cases)) expect(parseDuration(text), text).to.equal(milliseconds);
  });

  it('stays above zero, however short', () => {
    expect(parseDuration('PT0.000000001S')).to.equal(1);
  });

  it('has no weeks, months, years or fractions of anything but seconds', () => {
    for (const text of [
      '',
      'P',
      'PT',
      'P1DT',
      'P1W',
      'P1M',
      'P1Y',
      'P1.5D',
      'PT1S1M',
      '2 days',
      `P${'9'.repeat(20)}D`,
    ]) {
      expect(parseDuration(text), text).to.equal(undefined);
    }
  });

  it('is unsigned and upper case in its strict form', () => {
    expect(['PT1.5S', 'pt1s', '+PT1S'].map(parseStrictDuration)).to.deep.equal([1_500_000_000n, undefined, undefined]);
  });
});
