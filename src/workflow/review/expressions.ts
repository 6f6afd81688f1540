// Whether each expression can be read, and whether the answers that it reads exist and suit it.
import { keysRead, rootsRead, syntaxOf } from '../../expression/index.js';
import { readTemplate } from '../../expression/template.js';
import { answersByKey, keysReadBy } from '../answers.js';
import type { Checker } from '../checks/checker.js';
import { reach } from '../collections.js';
import { type ExpressionSite, expressionsOf, type Place } from '../expressions.js';
import type { WorkflowNode } from '../format.js';
import { configOf, descriptorOf } from '../node-types/index.js';
import { hasText } from '../optional.js';
import { declaredFields } from '../reading.js';
import { surroundingsOf } from '../references.js';
import { clip, type Report } from '../report.js';
import { isEvaluated, reportAt, spotOf } from './places.js';
import { findMisuses } from './uses.js';

/** A syntax error in these places is reported under a code of its own, by the checks on a step, a join or a path. */
const CHECKED_ALREADY: ReadonlySet<Place> = new Set([
  ...(['condition', 'vote', 'collect', 'title', 'assignee', 'candidateGroups', 'priority', 'due'] as const),
  ...(['eventOutput', 'subscriptionKey', 'eventKey', 'defaultFrom', 'showIf', 'requiredIf', 'validIf'] as const),
]);

export function checkExpressions(checker: Checker, isStrict: boolean): void {
  const { workflow } = checker;
  const answers = answersByKey(workflow);
  // Where no field has a label, a program gives the values, and need not declare them.
  const isForPeople = workflow.nodes.flatMap(declaredFields).some(({ label }) => hasText(label));
  // Behind a step that can save keys which it does not list, a key that nothing declares may still have a value.
  const isOpen = (node: WorkflowNode) => {
    const source = unlistedKeysFrom(node);
    return source === 'form' || (source === 'program' && !(isStrict && isForPeople));
  };
  const onward = (id: string) => checker.outgoing(id).map(({ target }) => target);
  const behindOpen = reach(
    workflow.nodes.filter(isOpen).map(({ id }) => id),
    onward,
  );
  const notAsked = workflow.nodes.some((node) => unlistedKeysFrom(node) === 'program')
    ? 'use.notAskedOrListed'
    : 'use.notAsked';

  for (const site of expressionsOf(workflow).filter(isEvaluated)) {
    const report = reportAt(checker, site);
    const spot = spotOf(site);
    const term = syntaxOf(site.text);
    if (isStrict) checkSpelling(site, report);
    if (!term) continue;

    const mayBeUndeclared = behindOpen.has(site.node?.id ?? site.edge?.source ?? '');
    for (const key of new Set(keysReadBy(site))) {
      if (answers.has(key) || (!isStrict && (mayBeUndeclared || !isForPeople))) continue;
      const severity = isStrict && !mayBeUndeclared ? 'error' : 'warning';
      report.add(severity, 'ANSWER_NOT_FOUND', notAsked, { answer: clip(key), spot });
    }

    const surroundings = surroundingsOf(answers, site);
    for (const [root, fields] of surroundings.forms) {
      for (const name of keysRead(site.text, root).filter((read) => !fields.some((field) => field.name === read))) {
        report.add(isStrict ? 'error' : 'warning', 'ANSWER_NOT_FOUND', 'use.notInForm', { answer: clip(name), spot });
      }
    }
    for (const { code, finding } of findMisuses(term, site, surroundings, isStrict)) report.error(code, ...finding);
  }
  if (isStrict) for (const node of workflow.nodes) checkHoles(node, checker);
}

function unlistedKeysFrom(node: WorkflowNode) {
  return descriptorOf(node).unlistedKeysFrom?.(configOf(node));
}

function checkSpelling(site: ExpressionSite, report: Report): void {
  const spot = spotOf(site);
  if (!CHECKED_ALREADY.has(site.place)) report.syntax('error', 'INVALID_EXPRESSION', spot, site.text);
  const unknown = rootsRead(site.text).find((name) => !site.roots.includes(name));
  if (unknown !== undefined) report.error('INVALID_EXPRESSION', 'use.unknownWord', { word: clip(unknown), spot });
}

function checkHoles(node: WorkflowNode, checker: Checker): void {
  if (node.type !== 'human-task' || readTemplate(node.config?.body ?? '')) return;
  checker.node(node).error('INVALID_EXPRESSION', 'task.unfinishedHole');
}
