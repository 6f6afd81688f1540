import type { Problem } from '../format.js';
import type { Checker } from './checker.js';

/** Each note is a problem until it is removed. One whose step or path has gone stands for the whole workflow. */
export function checkImportNotes({ workflow, nodes, edges, problems }: Checker): void {
  if (!workflow.importNotes?.length) return;
  const edgeIds = new Set(edges.map(({ id }) => id));
  for (const { severity, message, nodeId, edgeId } of workflow.importNotes) {
    const place: Partial<Problem> =
      edgeId && edgeIds.has(edgeId) ? { edgeId } : nodeId && nodes.has(nodeId) ? { nodeId } : {};
    problems.push({ severity, code: 'IMPORT_NOTE', message, ...place });
  }
}
