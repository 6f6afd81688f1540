import { readFile, stat } from 'node:fs/promises';
import { getSystemErrorMap } from 'node:util';
import { FileError } from '../snapshot/file-error.js';
import { checkFileSize, readJsonFile } from '../snapshot/json-file.js';
import type { Problem } from '../workflow/format.js';
import { validateWorkflow } from '../workflow/validate.js';

/** Prints each file's problems and its verdict. One bad file does not stop the others. Returns the exit code. */
export async function validateFiles(paths: readonly string[]): Promise<number> {
  let exitCode = 0;
  for (const path of paths) {
    const problems = await findProblems(path);
    const errors = problems.filter(({ severity }) => severity === 'error');
    const warnings = problems.filter(({ severity }) => severity === 'warning');
    for (const problem of [...errors, ...warnings]) print(`${path}: ${describe(problem)}`);
    const verdict = [errors.length > 0 ? 'invalid' : 'valid', ...count(errors, 'error'), ...count(warnings, 'warning')];
    print(`${path}: ${verdict.join(', ')}`);
    if (errors.length > 0) exitCode = 1;
  }
  return exitCode;
}

async function findProblems(path: string): Promise<readonly Problem[]> {
  try {
    checkFileSize((await stat(path)).size);
    return validateWorkflow(readJsonFile(await readFile(path)));
  } catch (error) {
    if (error instanceof FileError) return [{ severity: 'error', code: error.code, message: error.message }];
    const [, reason] = getSystemErrorMap().get((error as NodeJS.ErrnoException).errno ?? 0) ?? [];
    if (!reason) throw error;
    return [{ severity: 'error', code: 'UNREADABLE', message: `The file cannot be read: ${reason}.` }];
  }
}

function describe({ severity, code, message, nodeId, edgeId }: Problem): string {
  const place = edgeId ? ` at edge ${edgeId}` : nodeId ? ` at node ${nodeId}` : '';
  return `${severity} ${code}${place}: ${message}`;
}

function count({ length }: readonly Problem[], noun: string): string[] {
  return length === 0 ? [] : [`${length} ${noun}${length === 1 ? '' : 's'}`];
}

/** Names come from the file. Their control characters are spelt out, so that they cannot drive the terminal. */
function print(line: string): void {
  console.log(line.replace(/\p{Cc}/gu, (control) => `\\x${control.charCodeAt(0).toString(16).padStart(2, '0')}`));
}
