// A workflow keeps only the key of a question that was removed. The designer notes here what it was called.
import type { Workflow } from '../../workflow/format.js';
import { wholeOf } from './levels.js';
import type { Links } from './links.js';

export interface RemovedAnswer {
  /** How an expression reads it: `context.supplier`. */
  readonly path: string;
  /** "Start: Supplier (removed)". */
  readonly name: string;
  /** The step whose form had the field, for a path that means something only in that form. */
  readonly formOf?: string | undefined;
}

const noted = new WeakMap<Workflow, readonly RemovedAnswer[]>();

export function noteRemovedAnswers(whole: Workflow, answers: readonly RemovedAnswer[]): void {
  noted.set(whole, answers);
}

/** The removed answers that are still read, with those of one step's own form if a step is given. */
export function removedAnswersIn(links: Links, nodeId?: string): RemovedAnswer[] {
  return (noted.get(wholeOf(links.workflow)) ?? []).filter(({ formOf }) => formOf === undefined || formOf === nodeId);
}
