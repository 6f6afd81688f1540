import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { it } from 'node:test';

const read = (path) => readFileSync(new URL(`../../${path}`, import.meta.url), 'utf8');

it('the page on joins lists all 43 patterns, and claims just those that have a test', () => {
  const rows = [...read('docs/joins.md').matchAll(/^\| (\d+) \| (.+?) \| (yes|partly|no) \|/gm)];
  const tested = [...read('test/engine/patterns.test.js').matchAll(/\bit\('(\d+ [^']+)'/g)];
  assert.deepEqual(
    rows.map(([, number]) => Number(number)),
    Array.from({ length: 43 }, (_, index) => index + 1),
  );
  assert.deepEqual(
    rows.flatMap(([, number, name, support]) => (support === 'yes' ? `${number} ${name}` : [])),
    tested.map(([, name]) => name),
  );
});
