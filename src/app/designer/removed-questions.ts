// Names a question that was removed as its author knew it, from the workflow's earlier states.
import { keysRead } from '../../expression/index.js';
import type { About, Spot } from '../../messages/en/problems/parts.js';
import { fact } from '../../messages/fact.js';
import { isFact } from '../../messages/message.js';
import { t } from '../../messages/t.js';
import { answerName, answersByKey, keysReadIn } from '../../workflow/answers.js';
import { expressionsOf } from '../../workflow/expressions.js';
import { atEveryDepth } from '../../workflow/fields/every-depth.js';
import { labelOf } from '../../workflow/fields/field.js';
import type { Workflow } from '../../workflow/format.js';
import { declaredFields } from '../../workflow/reading.js';
import { referenceOf } from '../../workflow/references.js';
import { clip } from '../../workflow/report.js';
import { writePath } from '../../workflow/source.js';
import { everyStep } from '../diagram/every-step.js';
import type { RemovedAnswer } from '../diagram/removed-answers.js';
import { namer } from './edits/create.js';
import type { DesignProblem } from './mends.js';

export interface History {
  /** The states that Undo leads back to, the latest first. */
  readonly edited: readonly Workflow[];
  readonly opened: Workflow;
  readonly published: Workflow | undefined;
}

interface Missing {
  readonly key: string;
  /** The roots that the key is read from. The entry of a group in a lambda has no fixed one. */
  readonly roots: readonly string[];
  readonly formOf?: string | undefined;
  readonly params: About & { spot: Spot };
}

function missingIn({ code, message, nodeId }: DesignProblem): Missing | undefined {
  if (code !== 'ANSWER_NOT_FOUND' || !isFact(message)) return undefined;
  const { answer: key, ...params } = message.params as Missing['params'] & { answer: string };
  if (message.code === 'use.notInForm') return { key, params, roots: ['form', 'item', 'parent'], formOf: nodeId };
  return { key, params, roots: message.code === 'use.notInGroup' ? [] : ['context', 'branch'] };
}

function nameIn(workflow: Workflow, { key, roots, formOf }: Missing): string | undefined {
  if (roots.includes('context')) {
    const savers = answersByKey(workflow).get(key);
    return savers && referenceOf(savers).name;
  }
  for (const node of workflow.nodes.filter(({ id }) => formOf === undefined || id === formOf)) {
    const field = atEveryDepth(declaredFields(node)).find(({ name }) => name === key);
    if (field) return answerName(labelOf(field), [{ node }]);
  }
  return undefined;
}

function formerName(missing: Missing, { edited, opened, published }: History): string | undefined {
  for (const workflow of [...edited, opened, published]) {
    const name = workflow && nameIn(everyStep(workflow), missing);
    if (name !== undefined) return name;
  }
  return undefined;
}

/** A key that was typed since the draft was opened, or that came in a published file, is the name that its author knows. */
function wasLostBeforeOpening({ key, roots, formOf }: Missing, { opened, published }: History): boolean {
  const reads = (workflow: Workflow) => {
    if (roots.includes('context')) return keysReadIn(workflow).has(key);
    const sites = expressionsOf(workflow).filter(({ node }) => node?.id === formOf);
    return sites.some(({ text }) => roots.some((root) => keysRead(text, root).includes(key)));
  };
  return reads(everyStep(opened)) && !(published && reads(everyStep(published)));
}

/** The same problems with questions in place of keys, and the removed answers that they are about. */
export function withQuestionsNamed(found: readonly DesignProblem[], history: History) {
  const removed = new Map<string, RemovedAnswer[]>();
  const unique = namer([], ' ');
  const problems = found.map((problem): DesignProblem => {
    const missing = missingIn(problem);
    if (!missing) return problem;
    const { key, roots, formOf, params } = missing;
    const known = formerName(missing, history);
    if (known === undefined && !(problem.severity === 'error' && wasLostBeforeOpening(missing, history)))
      return problem;
    const id = JSON.stringify([key, roots, formOf]);
    if (!removed.has(id)) {
      // A title is read back by its answers' names, so no two of those may be alike.
      const distinct = formOf === undefined ? unique : String;
      const name = distinct(
        known === undefined ? t('A question that was removed') : t('{question} (removed)', { question: known }),
      );
      removed.set(
        id,
        roots.map((root) => ({ path: writePath(root, key), name, formOf })),
      );
    }
    const message =
      known === undefined
        ? fact('use.removedUnknown', params)
        : fact('use.removed', { ...params, answer: clip(known) });
    return { ...problem, message };
  });
  return { problems, removed: [...removed.values()].flat() };
}
