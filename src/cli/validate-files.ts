import { readFile, stat } from 'node:fs/promises';
import { type Exploration, explore } from '../engine/explore/explore.js';
import { fact } from '../messages/fact.js';
import { causeOf } from '../messages/message.js';
import { wordProblem } from '../messages/word-problem.js';
import { FileError } from '../snapshot/file-error.js';
import { checkFileSize, readJsonFile } from '../snapshot/json-file.js';
import { compileWorkflow } from '../workflow/compile.js';
import type { Problem } from '../workflow/format.js';
import type { Graph } from '../workflow/graph/graph.js';
import { errorsIn } from '../workflow/problems.js';
import { validateWorkflow } from '../workflow/validate.js';
import { reasonOf } from './file-errors.js';
import { print } from './print.js';

/** Prints each file's problems and its verdict. One bad file does not stop the others. Returns the exit code. */
export async function validateFiles(paths: readonly string[], { shouldExplore = false }): Promise<number> {
  let exitCode = 0;
  for (const path of paths) {
    const { graph, problems } = await compileFile(path);
    const errors = errorsIn(problems);
    const warnings = problems.filter(({ severity }) => severity === 'warning');
    for (const problem of [...errors, ...warnings]) print(`${path}: ${describe(problem)}`);
    const verdict = [graph ? 'valid' : 'invalid', ...count(errors, 'error'), ...count(warnings, 'warning')];
    print(`${path}: ${verdict.join(', ')}`);

    const exploration = graph && shouldExplore ? explore(graph, { startAt: Date.now() }) : undefined;
    if (exploration) printExploration(path, exploration);
    if (!graph || exploration?.finding) exitCode = 1;
  }
  return exitCode;
}

async function compileFile(path: string): Promise<{ graph: Graph | undefined; problems: readonly Problem[] }> {
  const refuse = (code: string, message: string) => ({
    graph: undefined,
    problems: [{ severity: 'error' as const, code, message }],
  });
  try {
    checkFileSize((await stat(path)).size);
    const content = readJsonFile(await readFile(path));
    const problems = validateWorkflow(content);
    return { graph: errorsIn(problems).length > 0 ? undefined : compileWorkflow(content).graph, problems };
  } catch (error) {
    if (error instanceof FileError) return refuse(error.code, wordProblem(causeOf(error)));
    return refuse('UNREADABLE', `The file cannot be read: ${reasonOf(error)}.`);
  }
}

function printExploration(path: string, { finding, states, untried, limits }: Exploration): void {
  if (finding) {
    print(
      `${path}: ${wordProblem(fact('explore.heading', { kind: finding.kind })).toLowerCase()}: ${wordProblem(finding.message)}`,
    );
    for (const [index, sentence] of finding.steps.entries()) print(`  ${index + 1}. ${wordProblem(sentence)}`);
  } else {
    const reach = untried.length > 0 ? 'The search is not complete:' : 'The search ran to its end.';
    print(`${path}: no incident or dead end in ${plural(states, 'situation')}. ${reach}`);
    for (const line of [...untried.map(({ message }) => message), ...limits]) print(`  ${wordProblem(line)}`);
  }
}

function describe({ severity, code, message, nodeId, edgeId }: Problem): string {
  const place = edgeId ? ` at edge ${edgeId}` : nodeId ? ` at node ${nodeId}` : '';
  return `${severity} ${code}${place}: ${wordProblem(message)}`;
}

const plural = (number: number, noun: string) => `${number} ${noun}${number === 1 ? '' : 's'}`;

const count = ({ length }: readonly Problem[], noun: string) => (length === 0 ? [] : [plural(length, noun)]);
