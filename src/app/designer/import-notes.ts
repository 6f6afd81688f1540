// The notes that an import left in a draft. Only the person can tell that one has been dealt with.
import { t } from '../../messages/t.js';
import type { Problem, Workflow } from '../../workflow/format.js';
import { sameJson } from '../../workflow/json.js';

/** The edit that takes a note away. `workflow` may be the inside of a group. */
export function settling(workflow: Workflow, { severity, message, nodeId, edgeId }: Problem) {
  const notes = workflow.importNotes ?? [];
  const alike = notes.filter((note) => note.severity === severity && sameJson(note.message, message));
  const settled = alike.find((note) => (note.edgeId ?? note.nodeId) === (edgeId ?? nodeId)) ?? alike[0];
  if (!settled) return undefined;
  const left = notes.filter((note) => note !== settled);
  return {
    label: severity === 'error' ? t('Mark as settled') : t('Dismiss'),
    apply: (): Workflow => ({ ...workflow, importNotes: left.length > 0 ? left : undefined }),
  };
}

/** Warnings are shown before publishing, and are no part of the version. */
export function withoutWarningNotes(workflow: Workflow): Workflow {
  const { importNotes, ...rest } = workflow;
  return importNotes?.some(({ severity }) => severity === 'error') ? workflow : rest;
}
