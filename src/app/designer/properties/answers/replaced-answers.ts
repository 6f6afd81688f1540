// The designer gives each step answers of its own, but a file or an older draft may save two under one key.
import { fact } from '../../../../messages/fact.js';
import { answersByKey, type Saved } from '../../../../workflow/answers.js';
import { labelOf } from '../../../../workflow/fields/field.js';
import type { Problem, Workflow } from '../../../../workflow/format.js';
import { nameOf } from '../../../../workflow/reading.js';
import { type Links, linksOf } from '../../../diagram/links.js';
import { goesOn } from '../../approvals/branches.js';
import { isMeantToBeShared } from './questions.js';

/** A warning for each key under which a later step replaces an earlier step's answer, with no sign that this is meant. */
export function replacedAnswersIn(workflow: Workflow): Problem[] {
  return [...answersByKey(workflow)].flatMap(([key, savers]) => {
    const asked = savers.filter(({ source }) => source === 'field');
    if (asked.length < 2 || isMeantToBeShared(workflow, key)) return [];
    const [earlier, later] = firstReplacement(linksOf(workflow), asked) ?? [];
    if (!earlier?.field || !later?.field) return [];
    const message = fact('designer.answer-replaced', {
      step: nameOf(later.node),
      question: labelOf(later.field),
      earlier: nameOf(earlier.node),
      earlierQuestion: labelOf(earlier.field),
    });
    return { severity: 'warning', code: 'ANSWER_REPLACED', message, nodeId: later.node.id };
  });
}

/**
 * The first answer that follows another on the way forward. A step behind a timer or a timeout stands in for the
 * earlier one, and a step that only leads back corrects it, so neither counts.
 */
function firstReplacement(links: Links, savers: readonly Saved[]): [earlier: Saved, later: Saved] | undefined {
  const byNode = new Map(savers.map((saved) => [saved.node.id, saved]));
  const arriving = new Map<string, Saved>();
  for (const [id, { flows }] of links.nodes) {
    const [earlier, own] = [arriving.get(id), byNode.get(id)];
    if (earlier && own && flows.some((edge) => goesOn(links, edge))) return [earlier, own];
    const leaving = own ?? earlier;
    if (leaving) for (const { target } of flows) arriving.set(target, leaving);
  }
  return undefined;
}
