import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { expect } from 'chai';

test('the lock file names no download address, so it installs from any registry', () => {
  const { packages } = JSON.parse(readFileSync('package-lock.json', 'utf8'));
  expect(Object.keys(packages).filter((name) => packages[name].resolved)).to.deep.equal([]);
});
