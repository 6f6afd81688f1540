import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { stripVTControlCharacters } from 'node:util';

/** Lines of a failed stage's output that are repeated at the end, where a log that was cut short still has them. */
const REPEATED = 60;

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

/** A stage that runs beside another keeps its output until it is done, so that the two do not mix. */
async function runStage(name, command, beside) {
  const heading = `\n== ${name}\n`;
  if (!beside) process.stdout.write(heading);
  const started = performance.now();
  const child = spawn(command, { shell: true, stdio: ['ignore', 'pipe', 'pipe'] });
  let output = '';
  for (const stream of [child.stdout, child.stderr]) {
    stream.setEncoding('utf8').on('data', (text) => {
      output += text;
      if (!beside) process.stdout.write(text);
    });
  }
  const [exitCode] = await once(child, 'close');
  const { passed, failed } = readTotals(output);
  const seconds = Math.round((performance.now() - started) / 1000);
  // A stage that fails outside any test counts as one failure.
  return {
    name,
    seconds,
    passed,
    failed: exitCode === 0 ? failed : Math.max(failed, 1),
    kept: beside ? heading + output : '',
    ending: output.trimEnd().split('\n').slice(-REPEATED).join('\n'),
  };
}

async function runInTurn(stages, beside) {
  const results = [];
  for (const [name, command] of Object.entries(stages)) results.push(await runStage(name, command, beside));
  return results;
}

/**
 * Runs every stage, whatever the earlier ones found, and ends on the totals.
 * Each round is a line of stages and, if there is one, a second line that runs beside it.
 */
export async function runStages(...rounds) {
  const results = [];
  for (const [stages, beside = {}] of rounds) {
    results.push(...(await Promise.all([runInTurn(stages, false), runInTurn(beside, true)])).flat());
  }
  const total = (key) => results.reduce((sum, result) => sum + result[key], 0);
  console.log(results.map(({ kept }) => kept).join(''));
  for (const { name, failed, ending } of results) if (failed) console.log(`== How “${name}” ended\n${ending}\n`);
  for (const { name, seconds, failed } of results) {
    console.log(`${failed ? 'FAILED' : 'ok    '} ${name} (${seconds} s)`);
  }
  console.log(`${total('passed')} passed, ${total('failed')} failed`);
  process.exitCode = total('failed') > 0 ? 1 : 0;
}
