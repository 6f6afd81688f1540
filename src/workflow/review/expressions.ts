// Whether each expression can be read, and whether the answers that it reads exist and suit it.
import { keysRead, rootsRead, syntaxOf } from '../../expression/index.js';
import { readTemplate } from '../../expression/template.js';
import { answersByKey, keysReadBy } from '../answers.js';
import { quote, type Report } from '../checks/report.js';
import type { Survey } from '../checks/survey.js';
import { reach } from '../collections.js';
import { type ExpressionSite, expressionsOf, type Place } from '../expressions.js';
import type { WorkflowNode } from '../format.js';
import { hasText } from '../optional.js';
import { declaredFields } from '../reading.js';
import { surroundingsOf } from '../references.js';
import { isEvaluated, placeInWords, reportAt } from './places.js';
import { findMisuses } from './uses.js';

/** Every other place has a code of its own for a syntax error. */
const OTHERWISE_UNCHECKED: ReadonlySet<Place> = new Set(['input', 'body', 'match']);

export function checkExpressions(survey: Survey, isStrict: boolean): void {
  const { workflow } = survey;
  const answers = answersByKey(workflow);
  // Where no field has a label, a program gives the values, and need not declare them.
  const isForPeople = workflow.nodes.flatMap(declaredFields).some(({ label }) => hasText(label));
  const isOpen = (node: WorkflowNode) => lacksFieldList(node) || (savesWhatComes(node) && !(isStrict && isForPeople));
  const onward = (id: string) => survey.outgoing(id).map(({ target }) => target);
  const behindOpen = reach(
    workflow.nodes.filter(isOpen).map(({ id }) => id),
    onward,
  );
  const wayOut = workflow.nodes.some(savesWhatComes)
    ? 'Choose another answer there, add the field, or list the value at the event or action that brings it.'
    : 'Choose another answer there, or add the field.';

  for (const site of expressionsOf(workflow).filter(isEvaluated)) {
    const report = reportAt(survey, site);
    const term = syntaxOf(site.text);
    if (isStrict) checkSpelling(site, report);
    if (!term) continue;

    const mayBeUndeclared = behindOpen.has(site.node?.id ?? site.edge?.source ?? '');
    for (const key of new Set(keysReadBy(site))) {
      if (answers.has(key) || (!isStrict && (mayBeUndeclared || !isForPeople))) continue;
      const message = `uses the answer ${quote(key)} under ${placeInWords(site)}, but no step asks for it. ${wayOut}`;
      report[isStrict && !mayBeUndeclared ? 'error' : 'warning']('ANSWER_NOT_FOUND', message);
    }

    const surroundings = surroundingsOf(answers, site);
    for (const [root, fields] of surroundings.forms) {
      for (const name of keysRead(site.text, root).filter((read) => !fields.some((field) => field.name === read))) {
        const message = `uses the answer ${quote(name)} under ${placeInWords(site)}, but its form has no such field. Choose another answer there, or add the field.`;
        report[isStrict ? 'error' : 'warning']('ANSWER_NOT_FOUND', message);
      }
    }
    for (const { code, fault, wayOut } of findMisuses(term, site, surroundings, isStrict)) {
      report.error(code, `${fault}. Under ${placeInWords(site)}, ${wayOut}.`);
    }
  }
  if (isStrict) for (const node of workflow.nodes) checkHoles(node, survey);
}

/** Such a step says nothing of what it is given, so nothing can be said of the keys behind it. */
function lacksFieldList(node: WorkflowNode): boolean {
  if (node.type === 'start') return !node.config?.inputs;
  return node.type === 'human-task' && !node.config?.outputs;
}

/** With nothing listed, a receiver saves the whole event, and a program's own action whatever it gives back. */
function savesWhatComes(node: WorkflowNode): boolean {
  if (node.type === 'receive-event') return !node.config?.outputs?.length;
  if (node.type !== 'action' || node.config?.outputs?.length) return false;
  return !['set', 'notify'].includes(node.config?.actionType ?? '');
}

function checkSpelling(site: ExpressionSite, report: Report): void {
  const where = placeInWords(site);
  if (OTHERWISE_UNCHECKED.has(site.place)) report.syntax('error', 'INVALID_EXPRESSION', where, site.text);
  const stranger = rootsRead(site.text).find((name) => !site.roots.includes(name));
  if (stranger === undefined) return;
  const message = `has the word ${quote(stranger)} under ${where}, where it means nothing. Insert an answer in its place or, if it is text, put it in quotes.`;
  report.error('INVALID_EXPRESSION', message);
}

function checkHoles(node: WorkflowNode, survey: Survey): void {
  if (node.type !== 'human-task' || readTemplate(node.config?.body ?? '')) return;
  const message = 'has an unfinished ${ under “Formatted instructions”. Give it an answer and a closing }.';
  survey.node(node).error('INVALID_EXPRESSION', message);
}
