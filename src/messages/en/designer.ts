// The problems that only the designer looks for. The params are the names of steps and the labels of questions.
import { list, quote } from './grammar.js';

type Exits = { steps: readonly string[]; split: string; canWithdraw: boolean };

const steps = (names: readonly string[]) => list(names.map(quote));

const advice = ({ canWithdraw }: Exits) =>
  canWithdraw
    ? 'A refusal should withdraw the other tasks.'
    : 'Lead every answer to one join and choose the way behind it, or use the Approvals pattern.';

export const designer = {
  'designer.sent-back-from-branch': (exits: Exits) =>
    `Work can be sent back from ${steps(exits.steps)} while the other paths from ${quote(exits.split)} go on, so a refused request could still be carried out. ${advice(exits)}`,
  'designer.no-ends-branch': (exits: Exits) =>
    `A No at ${steps(exits.steps)} ends only its own path. The other paths from ${quote(exits.split)} go on, so a refused request could still be carried out. ${advice(exits)}`,
  'designer.no-ends-branch-unmarked': (exits: Exits) =>
    `A No at ${steps(exits.steps)} ends only its own path. The other paths from ${quote(exits.split)} go on, so a refused request could still be carried out. ${advice(exits)} If this No refuses nothing, open its end and set “Ending here is” to “A good result”.`,
  'designer.takes-both-paths': ({ step, target, next }: { step: string; target: string; next: string }) =>
    `When ${quote(step)} takes the path to ${quote(target)}, it also goes on to ${quote(next)}. It should take only one of the two.`,
  'designer.way-back-never-taken': ({ step, target, next }: { step: string; target: string; next: string }) =>
    `The path from ${quote(step)} to ${quote(target)} is never taken, because the path to ${quote(next)} always applies. Open that path and say when it applies.`,
  'designer.path-ignores-refusal': ({ step, target }: { step: string; target: string }) =>
    `The path from ${quote(step)} to ${quote(target)} does not test what was decided, so a refused request could take it and be carried out.`,
  'designer.answer-decides-nothing': ({ step, question, twin }: { step: string; question: string; twin: string }) =>
    `No path depends on ${quote(`${step}: ${question}`)}, though the same question decides the way for ${quote(twin)}. A No here would be passed over. Test it on a path, or reword the question if it is only for the record.`,
  'designer.vote-decides-nothing': ({ step }: { step: string }) =>
    `Nothing depends on how ${quote(step)} goes, so the work also goes on when too few say yes. Test ${quote(`${step}: Result`)} on a path.`,
  'designer.answer-replaced': (params: { step: string; question: string; earlier: string; earlierQuestion: string }) =>
    `The answer to ${quote(`${params.step}: ${params.question}`)} replaces the answer to ${quote(`${params.earlier}: ${params.earlierQuestion}`)}, because both are saved under one name. Give it an answer of its own or, if it is meant as a correction, set its “Prefill with” to the earlier answer.`,
};
