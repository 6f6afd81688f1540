import { expect } from 'chai';
import { fileName } from '../../../src/app/ui/download.js';
import {
  formatDateTime,
  formatDuration,
  formatList,
  formatPast,
  formatRelative,
  formatSize,
} from '../../../src/app/ui/format.js';
import { DAY, HOUR, MINUTE } from '../../support/time.js';

describe('formatting', () => {
  it('says how far off a time is, in the unit that a person would use', () => {
    const offsets = [0, 30_000, -30_000, 5 * MINUTE, -HOUR, 23 * HOUR, DAY - 1000, 2 * DAY - 1000, -400 * DAY];
    expect(offsets.map((offset) => formatRelative(offset, 0))).to.deep.equal([
      'just now',
      'in under a minute',
      'just now',
      'in 5 minutes',
      '1 hour ago',
      'in 23 hours',
      'in 1 day',
      'in 2 days',
      '400 days ago',
    ]);
  });

  it('never puts what has happened in the future, whatever the clock said then', () => {
    expect([-HOUR, 5000, 365 * DAY].map((at) => formatPast(at, 0))).to.deep.equal([
      '1 hour ago',
      'just now',
      `on ${formatDateTime(365 * DAY)}`,
    ]);
  });

  it('gives a duration in its two largest units', () => {
    expect([0, 1000, 90 * MINUTE, DAY, 36 * HOUR + MINUTE].map(formatDuration)).to.deep.equal([
      '0 seconds',
      '1 second',
      '1 hour 30 minutes',
      '1 day',
      '1 day 12 hours',
    ]);
  });

  it('gives sizes in powers of a thousand', () => {
    expect([0, 1, 999, 1000, 25_000_000, 3e9].map(formatSize)).to.deep.equal([
      '0 bytes',
      '1 byte',
      '999 bytes',
      '1 kB',
      '25 MB',
      '3 GB',
    ]);
  });

  it('counts and lists in words', () => {
    expect(formatList(['a', 'b', 'c'], 'or')).to.equal('a, b or c');
  });

  it('makes a safe file name of any title, in any script', () => {
    const titles = ['Permit: ../Hall 3?', 'Begehung Süd', '点検 1', '***'];
    expect(titles.map((title) => fileName(title, 'json'))).to.deep.equal([
      'permit-hall-3.json',
      'begehung-süd.json',
      '点検-1.json',
      'anabranch.json',
    ]);
  });
});
