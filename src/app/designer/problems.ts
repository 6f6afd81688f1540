import { wordProblem } from '../../messages/word-problem.js';
import { checkShape } from '../../workflow/checks/index.js';
import type { Problem, Workflow } from '../../workflow/format.js';
import { oncePer } from '../../workflow/once.js';
import { validateDesign } from '../../workflow/validate.js';
import { everyStep } from '../diagram/every-step.js';
import { levelsFrom } from '../diagram/levels.js';
import { linksOf } from '../diagram/links.js';
import { holderOf } from '../diagram/opened.js';
import type { Look, Mark, Overlay } from '../diagram/overlay.js';
import { noteRemovedAnswers } from '../diagram/removed-answers.js';
import { misroutesIn } from './approvals/misroutes.js';
import { unheededVotesIn } from './approvals/unheeded-votes.js';
import type { DesignProblem } from './mends.js';
import { replacedAnswersIn } from './properties/answers/replaced-answers.js';
import { type History, withQuestionsNamed } from './removed-questions.js';
import { placeOf, subjectOf } from './selection.js';

const rank = ({ severity }: Problem) => (severity === 'error' ? 0 : 1);

/** What the general checks say of a drawing in which a refusal goes astray. */
const SYMPTOMS = new Set(['BRANCH_LEADS_BACK', 'WAIT_ALL_MAY_STALL', 'JOIN_NOT_DECLARED', 'PATH_NEVER_TAKEN']);

/** A definition's problems, errors first. Each definition is checked once, so undo and redo cost nothing. */
const findProblems = oncePer((workflow: Workflow): readonly DesignProblem[] => {
  // The designer's own checks rely on every member having its type.
  const isWellFormed = checkShape(workflow).length === 0;
  const misroutes = isWellFormed ? levelsFrom(workflow).flatMap(misroutesIn) : [];
  const explained = new Set(misroutes.flatMap(({ replaces = [] }) => replaces));
  const general = validateDesign(workflow).filter(
    ({ code, nodeId = '', edgeId = '' }) => !(SYMPTOMS.has(code) && (explained.has(nodeId) || explained.has(edgeId))),
  );
  const warnings = isWellFormed
    ? [...replacedAnswersIn(everyStep(workflow)), ...levelsFrom(workflow).flatMap(unheededVotesIn)]
    : [];
  return [...misroutes.map((problem) => ({ ...problem, runs: true })), ...general, ...warnings].toSorted(
    (a, b) => rank(a) - rank(b),
  );
});

const named = new WeakMap<Workflow, readonly DesignProblem[]>();

/** From now on, the definition's problems, its drawing and its controls name a removed question as it was known. */
export function nameRemovedQuestions(workflow: Workflow, history: History): void {
  if (named.has(workflow)) return;
  const { problems, removed } = withQuestionsNamed(findProblems(workflow), history);
  named.set(workflow, problems);
  noteRemovedAnswers(workflow, removed);
}

export function problemsOf(workflow: Workflow): readonly DesignProblem[] {
  return named.get(workflow) ?? findProblems(workflow);
}

/** The errors that keep a draft from being tried or explored. */
export function obstaclesTo(workflow: Workflow): DesignProblem[] {
  return problemsOf(workflow).filter(({ severity, runs }) => severity === 'error' && !runs);
}

/** Problems as marks on the drawing. A group shows those inside it, and an error outranks a warning. */
export function marksOf(level: Workflow, problems: readonly Problem[]): Overlay {
  const nodes = new Map<string, Mark>();
  const edges = new Map<string, Look>();
  for (const problem of problems.toReversed()) {
    const { nodeId, edgeId } = subjectOf(placeOf(level, problem));
    if (edgeId !== undefined) edges.set(edgeId, problem.severity);
    const isElsewhere = edgeId !== undefined && !linksOf(level).edges.has(edgeId);
    const stepId = isElsewhere ? linksOf(everyStep(level)).edges.get(edgeId)?.source : nodeId;
    const holder = stepId === undefined ? undefined : holderOf({ level, prefix: '' }, stepId);
    if (holder) nodes.set(holder.id, { look: problem.severity, text: wordProblem(problem.message) });
  }
  return { nodes, edges };
}
