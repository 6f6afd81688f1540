import { spawnSync } from 'node:child_process';
import { test } from 'node:test';
import { expect } from 'chai';
import { readTotals } from '../../.ci/stages.js';

test('the totals of a stage are the last that it printed', () => {
  expect(readTotals('0 passed, 0 failed\n\u001b[32m12 passed\u001b[39m, 1 failed')).to.deep.equal({
    passed: 12,
    failed: 1,
  });
  expect(readTotals('3 passed, 0 failed\nℹ pass 7\nℹ fail 2\n')).to.deep.equal({ passed: 7, failed: 2 });
});

test('a stage that fails outside any test fails the run, and later stages still run', () => {
  const script = `import { runStages } from './.ci/stages.js';
    await runStages({ broken: 'exit 3', fine: 'echo 2 passed, 0 failed' }, { beside: 'exit 1' });`;
  const { status, stdout } = spawnSync(process.execPath, ['--input-type=module', '-e', script], { encoding: 'utf8' });
  expect([status, stdout.trim().split('\n').at(-1)]).to.deep.equal([1, '2 passed, 2 failed']);
});
