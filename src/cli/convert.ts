// anabranch convert: from another tool's file to a workflow, or from a workflow to BPMN.
import { readFile, stat, writeFile } from 'node:fs/promises';
import { basename, format as formatPath, parse as parsePath, resolve } from 'node:path';
import { convert } from '../formats/convert.js';
import { formatOf } from '../formats/detect.js';
import { wordProblem } from '../messages/word-problem.js';
import { FileError } from '../snapshot/file-error.js';
import { checkFileSize, readJsonFile } from '../snapshot/json-file.js';
import type { Workflow } from '../workflow/format.js';
import { callsOf } from '../workflow/subflows.js';
import { reasonOf } from './file-errors.js';
import { printable } from './print.js';
import { readArguments, UsageError } from './usage.js';

/** The result may be going to the standard output, so everything else goes beside it. */
const tell = (line: string) => console.error(printable(line));

const OPTIONS = { out: { type: 'string', short: 'o' }, force: { type: 'boolean' } } as const;

function readOptions(args: readonly string[]) {
  const { values, positionals } = readArguments(args, OPTIONS);
  const [source, out = values.out, ...more] = positionals;
  if (source === undefined || more.length > 0 || (values.out !== undefined && out !== values.out)) {
    throw new UsageError('Name one file to convert, and at most one to write.');
  }
  if (out !== undefined && resolve(out) === resolve(source)) throw new UsageError('Write the result to another file.');
  return { source, out, mayReplace: values.force === true };
}

/** The main result first, and then those that need a file of their own. */
async function resultsOf(source: string): Promise<{ texts: string[]; errors: number }> {
  checkFileSize((await stat(source)).size);
  const bytes = await readFile(source);
  const format = formatOf(bytes);
  if (!format) {
    const { writeBpmn } = await import('../formats/bpmn/write/file.js');
    return { texts: [await writeBpmn(readJsonFile(bytes) as unknown as Workflow)], errors: 0 };
  }
  const { workflows, notes } = await convert(format, bytes, basename(source));
  for (const { severity, elementId, message } of notes)
    tell(`${source}: ${severity} at ${elementId}: ${wordProblem(message)}`);
  // A called workflow is in its caller's file.
  const called = new Set(workflows.flatMap(callsOf));
  const own = workflows.filter(({ id }, index) => index === 0 || !called.has(id));
  return {
    texts: own.map((workflow) => `${JSON.stringify(workflow, undefined, 2)}\n`),
    errors: notes.filter(({ severity }) => severity === 'error').length,
  };
}

/** Returns the exit code: 1 if the file cannot be read or has an error note. The result is written despite notes. */
export async function runConvert(args: readonly string[]): Promise<number> {
  const { source, out, mayReplace } = readOptions(args);
  let path = source;
  try {
    const { texts, errors } = await resultsOf(source);
    if (out === undefined && texts.length > 1) {
      tell(`${source}: It has ${texts.length} separate processes. Give --out FILE, and each gets a file.`);
      return 1;
    }
    if (out === undefined) process.stdout.write(texts[0] ?? '');
    for (const [index, text] of out === undefined ? [] : texts.entries()) {
      const { dir, name, ext } = parsePath(out ?? '');
      path = formatPath({ dir, name: index === 0 ? name : `${name}-${index + 1}`, ext });
      await writeFile(path, text, { flag: mayReplace ? 'w' : 'wx' });
      tell(`${source}: written to ${path}`);
    }
    if (errors > 0)
      tell(`${source}: It cannot be published yet. Import it in the app, and settle the errors in the designer.`);
    return errors > 0 ? 1 : 0;
  } catch (error) {
    if (error instanceof FileError) tell(`${source}: ${wordProblem(error.fact)}`);
    else if ((error as NodeJS.ErrnoException).code === 'EEXIST')
      tell(`${path}: The file exists. Give --force to replace it.`);
    else tell(`${path}: ${reasonOf(error)}.`);
    return 1;
  }
}
