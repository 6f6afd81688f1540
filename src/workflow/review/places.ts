// Where an expression stands, in the words of the control that holds it.
import { quote, type Report } from '../checks/report.js';
import type { Survey } from '../checks/survey.js';
import type { ExpressionSite, Place } from '../expressions.js';
import { labelOf } from '../fields/field.js';
import { RULE_NAMES } from '../names.js';

const CONTROLS: Readonly<Record<Place, string>> = {
  condition: 'Applies if',
  vote: 'What counts as a yes',
  collect: 'Collect from every path',
  title: 'Title in the inbox',
  body: 'Formatted instructions',
  input: 'Inputs',
  assignee: 'Person',
  candidateGroups: 'Groups',
  priority: 'Priority',
  due: 'Due',
  match: 'Which events count',
  eventOutput: 'What to save',
  subscriptionKey: 'The instance’s key',
  eventKey: 'The event’s key',
  ...RULE_NAMES,
};

/** `“Show only if” of the field “Cost”`. */
export function placeInWords({ place, node, field }: ExpressionSite): string {
  const control = quote(place === 'input' && node?.type === 'human-task' ? 'Values to show' : CONTROLS[place]);
  return field ? `${control} of the field ${quote(labelOf(field))}` : control;
}

export function reportAt(survey: Survey, { node, edge }: ExpressionSite): Report {
  if (edge) return survey.edge(edge);
  return node ? survey.node(node) : survey.whole;
}

/** A default, timer or timeout edge ignores its condition, and has a warning for that. */
export function isEvaluated({ edge }: ExpressionSite): boolean {
  return !(edge?.isDefault || edge?.isTimeout || edge?.timer);
}
