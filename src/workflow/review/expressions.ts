// Whether each expression can be read, and whether the answers that it reads exist and suit it.
import { keysRead, rootsRead, syntaxOf } from '../../expression/index.js';
import { readTemplate } from '../../expression/template.js';
import { answersByKey, keysReadBy } from '../answers.js';
import { quote, type Report } from '../checks/report.js';
import type { Survey } from '../checks/survey.js';
import { reach } from '../collections.js';
import { type ExpressionSite, expressionsOf, type Place } from '../expressions.js';
import type { WorkflowNode } from '../format.js';
import { declaredFields, hasText } from '../reading.js';
import { surroundingsOf } from '../references.js';
import { isEvaluated, placeInWords, reportAt } from './places.js';
import { findMisuses } from './uses.js';

/** Every other place has a code of its own for a syntax error. */
const OTHERWISE_UNCHECKED: ReadonlySet<Place> = new Set(['input', 'body', 'match']);

export function checkExpressions(survey: Survey, isStrict: boolean): void {
  const { workflow } = survey;
  const answers = answersByKey(workflow);
  const open = workflow.nodes.filter(savesUndeclaredKeys).map(({ id }) => id);
  const behindOpen = reach(open, (id) => survey.outgoing(id).map(({ target }) => target));
  // Where no field has a label, a program gives the values, and need not declare them.
  const isForPeople = workflow.nodes.flatMap(declaredFields).some(({ label }) => hasText(label));

  for (const site of expressionsOf(workflow).filter(isEvaluated)) {
    const report = reportAt(survey, site);
    const term = syntaxOf(site.text);
    if (isStrict) checkSpelling(site, report);
    if (!term) continue;

    const mayBeUndeclared = behindOpen.has(site.node?.id ?? site.edge?.source ?? '');
    for (const key of new Set(keysReadBy(site))) {
      if (answers.has(key) || (!isStrict && (mayBeUndeclared || !isForPeople))) continue;
      const message = `uses the answer ${quote(key)} under ${placeInWords(site)}, but no step asks for it. Choose another answer there, or add the field.`;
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

/** Such a step hands on whatever it is given, so nothing can be said of the keys behind it. */
function savesUndeclaredKeys(node: WorkflowNode): boolean {
  switch (node.type) {
    case 'start':
      return !node.config?.inputs;
    case 'human-task':
      return !node.config?.outputs;
    case 'action':
      return !node.config?.outputs?.length && !['set', 'notify'].includes(node.config?.actionType ?? '');
    case 'receive-event':
      return !node.config?.outputs?.length;
    default:
      return false;
  }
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
