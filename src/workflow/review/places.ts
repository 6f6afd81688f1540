// Where an expression stands, for the problems that are found in it.
import type { Spot } from '../../messages/en/problems/parts.js';
import type { Checker } from '../checks/checker.js';
import type { ExpressionSite } from '../expressions.js';
import { labelOf } from '../fields/field.js';
import { isFlow } from '../reading.js';
import { clip, type Report } from '../report.js';

export function spotOf({ place, node, field }: ExpressionSite): Spot {
  return { place, inTask: node?.type === 'human-task', ...(field && { field: clip(labelOf(field)) }) };
}

export function reportAt(checker: Checker, { node, edge }: ExpressionSite): Report {
  if (edge) return checker.edge(edge);
  return node ? checker.node(node) : checker.whole;
}

/** A default, timer, timeout or catch edge ignores its condition, and has a warning for that. */
export function isEvaluated({ edge, place }: ExpressionSite): boolean {
  return !edge || place !== 'condition' || (isFlow(edge) && !edge.isDefault);
}
