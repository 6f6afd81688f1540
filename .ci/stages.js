import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { stripVTControlCharacters } from 'node:util';

export const listFiles = (folder, ending) =>
  readdirSync(folder, { recursive: true })
    .filter((name) => name.endsWith(ending))
    .map((name) => join(folder, name))
    .sort();

export function nodeTests(...folders) {
  const files = folders.flatMap((folder) => listFiles(folder, '.test.js'));
  return `node --test --test-reporter=spec --test-timeout=600000 ${files.join(' ')}`;
}

/** Reads the last totals that Web Test Runner, node:test or this file printed. */
export function readTotals(output) {
  const patterns = [/(\d+) passed, (\d+) failed/g, /ℹ pass (\d+)\s+ℹ fail (\d+)/g];
  const found = patterns.flatMap((pattern) => [...stripVTControlCharacters(output).matchAll(pattern)]);
  const [, passed = 0, failed = 0] = found.sort((a, b) => a.index - b.index).at(-1) ?? [];
  return { passed: Number(passed), failed: Number(failed) };
}

async function runStage(name, command) {
  console.log(`\n== ${name}`);
  const started = performance.now();
  const child = spawn(command, { shell: true, stdio: ['ignore', 'pipe', 'inherit'] });
  let output = '';
  child.stdout.setEncoding('utf8').on('data', (text) => {
    output += text;
    process.stdout.write(text);
  });
  const [exitCode] = await once(child, 'close');
  const { passed, failed } = readTotals(output);
  const seconds = Math.round((performance.now() - started) / 1000);
  // A stage that fails outside any test counts as one failure.
  return { name, seconds, passed, failed: exitCode === 0 ? failed : Math.max(failed, 1) };
}

/** Runs every stage, whatever the earlier ones found, and ends on the totals. */
export async function runStages(stages) {
  const results = [];
  for (const [name, command] of Object.entries(stages)) results.push(await runStage(name, command));
  const total = (key) => results.reduce((sum, result) => sum + result[key], 0);
  console.log();
  for (const { name, seconds, failed } of results)
    console.log(`${failed ? 'FAILED' : 'ok    '} ${name} (${seconds} s)`);
  console.log(`${total('passed')} passed, ${total('failed')} failed`);
  process.exitCode = total('failed') > 0 ? 1 : 0;
}
