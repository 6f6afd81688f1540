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

function run(stages, beside) {
  const script = `import { runStages } from './.ci/stages.js';
    await runStages(${JSON.stringify([stages, beside])});`;
  return spawnSync(process.execPath, ['--input-type=module', '-e', script], { encoding: 'utf8' });
}

test('a stage that fails outside any test fails the run, and later stages still run', () => {
  const { status, stdout } = run({ broken: 'exit 3', fine: 'echo 2 passed, 0 failed' }, { beside: 'exit 1' });
  expect([status, stdout.trim().split('\n').at(-1)]).to.deep.equal([1, '2 passed, 2 failed']);
});

test('why a stage failed is said again after the output of all the others', () => {
  const { stdout } = run({ broken: 'echo the cause; exit 3' }, { beside: 'echo much else' });
  expect(stdout.split('much else').at(-1)).to.include('the cause');
});
