// The problems that only the designer looks for. The params are the names of steps and the labels of questions.
import { formatList } from '../language.js';
import { t } from '../t.js';
import { quote } from './grammar.js';

type Exits = { steps: readonly string[]; split: string; canWithdraw: boolean };

const steps = (names: readonly string[]) => formatList(names.map(quote));

const advice = ({ canWithdraw }: Exits) =>
  canWithdraw
    ? t('A refusal should withdraw the other tasks.')
    : t('Lead every answer to one join and choose the way behind it, or use the Approvals pattern.');

export const designer = {
  'designer.sent-back-from-branch': (exits: Exits) =>
    t(
      'Work can be sent back from {steps} while the other paths from “{split}” go on, so a refused request could still be carried out. {advice}',
      { steps: steps(exits.steps), split: exits.split, advice: advice(exits) },
    ),
  'designer.no-ends-branch': (exits: Exits) =>
    t(
      'A No at {steps} ends only its own path. The other paths from “{split}” go on, so a refused request could still be carried out. {advice}',
      { steps: steps(exits.steps), split: exits.split, advice: advice(exits) },
    ),
  'designer.no-ends-branch-unmarked': (exits: Exits) =>
    t(
      'A No at {steps} ends only its own path. The other paths from “{split}” go on, so a refused request could still be carried out. {advice} If this No refuses nothing, open its end and set “Ending here is” to “A good result”.',
      { steps: steps(exits.steps), split: exits.split, advice: advice(exits) },
    ),
  'designer.takes-both-paths': ({ step, target, next }: { step: string; target: string; next: string }) =>
    t('When “{step}” takes the path to “{target}”, it also goes on to “{next}”. It should take only one of the two.', {
      step,
      target,
      next,
    }),
  'designer.way-back-never-taken': ({ step, target, next }: { step: string; target: string; next: string }) =>
    t(
      'The path from “{step}” to “{target}” is never taken, because the path to “{next}” always applies. Open that path and say when it applies.',
      { step, target, next },
    ),
  'designer.path-ignores-refusal': ({ step, target }: { step: string; target: string }) =>
    t(
      'The path from “{step}” to “{target}” does not test what was decided, so a refused request could take it and be carried out.',
      { step, target },
    ),
  'designer.answer-decides-nothing': ({ step, question, twin }: { step: string; question: string; twin: string }) =>
    t(
      'No path depends on “{step}: {question}”, though the same question decides the way for “{twin}”. A No here would be passed over. Test it on a path, or reword the question if it is only for the record.',
      { step, question, twin },
    ),
  'designer.vote-decides-nothing': ({ step }: { step: string }) =>
    t(
      'Nothing depends on how “{step}” goes, so the work also goes on when too few say yes. Test “{step}: Result” on a path.',
      { step },
    ),
  'designer.answer-replaced': (params: { step: string; question: string; earlier: string; earlierQuestion: string }) =>
    t(
      'The answer to “{step}: {question}” replaces the answer to “{earlier}: {earlierQuestion}”, because both are saved under one name. Give it an answer of its own or, if it is meant as a correction, set its “Prefill with” to the earlier answer.',
      {
        step: params.step,
        question: params.question,
        earlier: params.earlier,
        earlierQuestion: params.earlierQuestion,
      },
    ),
};
